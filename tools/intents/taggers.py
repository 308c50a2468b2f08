"""Trains the tagger of one intent, and measures it on examples that it has not seen."""

import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import pycrfsuite

from gb.core.requests import fields_of
from gb.language.intents.features import Unit, units
from gb.language.terms import Terms
from gb.language.translit import Transliterator
from gb.language.vocabulary import Vocabulary
from gb.registry import REGISTRY
from gb.understanding.tagger import IGNORE, NO_ROLE, Tagger, spans_from, word_features
from tools.intents.examples import Example
from tools.intents.typist import Typed, Typist

#: Each example is typed this often, or more if the intent has few.
_TYPINGS, _LEAST_ROWS = 12, 6000
_SETTINGS = {
    "c1": 1.2,
    "c2": 0.6,
    "max_iterations": 70,
    "feature.minfreq": 2,
    "feature.possible_transitions": True,
}


@cache
def terms() -> Terms:
    return Terms(Transliterator())


@cache
def _rare_words() -> list[str]:
    return [word for word, _ in Vocabulary(None).counts.most_common(60_000)[5_000:]]


def is_held_out(example: Example) -> bool:
    return crc32(example.line.encode()) % 8 == 0


def wrong_roles(example: Example) -> list[str]:
    """The roles that an example marks, but its request has no field for."""
    kind = REGISTRY.intents.get(example.intent)
    known = {IGNORE, *(fields_of(kind) if kind else ["subject"])}
    return [role for role in example.roles if role.partition(" ")[0] not in known]


def typist_for(examples: Sequence[Example]) -> Typist:
    def is_text(intent: str, role: str) -> bool:
        field = fields_of(REGISTRY.intents[intent]).get(role) if intent in REGISTRY.intents else None
        # An amendment's words are read later, as any kind of value.
        return role == "subject" or bool(field and field.type is str and intent != "amend")

    free_text = [
        (example, role)
        for example in examples
        for role in dict.fromkeys(example.roles)
        if is_text(example.intent, role)
    ]
    return Typist(_rare_words(), free_text)


def _labelled(typed: Typed) -> tuple[list[Unit], list[str]]:
    words = units(typed.text, typed.names, terms())
    return words, [
        next((role for start, end, role in typed.roles if start <= w.start < end), NO_ROLE) for w in words
    ]


def train(examples: Sequence[Example]) -> bytes:
    trainer, typist = pycrfsuite.Trainer(params=_SETTINGS, verbose=False), typist_for(examples)
    for example in examples:
        for time in range(max(_TYPINGS, min(60, _LEAST_ROWS // len(examples))) if example.own else 1):
            typed = typist.type(example, time)
            words, labels = _labelled(typed)
            if words:
                # The classifier may name another variant, so the tagger must also do without.
                trainer.append(
                    word_features(typed.text, words, "?" if time % 4 == 3 else example.variant), labels
                )
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder, "model")))
        return path.read_bytes()


def mistakes(examples: Sequence[Example]) -> Iterator[tuple[Example, str]]:
    """Train without the held-out examples, and yield each of them with its wrong tagging, or with nothing."""
    tagger = Tagger(train([each for each in examples if not is_held_out(each)]))
    typist = typist_for(examples)
    for example in filter(is_held_out, examples):
        typed = typist.type(example)
        words, labels = _labelled(typed)
        spans = spans_from(tagger, typed.text, words, example.variant)
        got = [
            next(f"{s.role} {s.qualifier}".strip() for s in spans if s.start <= w.start < s.end)
            for w in words
        ]
        shown = (
            typed.text[s.start : s.end]
            if s.role == NO_ROLE
            else f"[{typed.text[s.start : s.end]}]({s.role} {s.qualifier})"
            for s in spans
        )
        yield example, "" if got == labels else " ".join(shown).replace(" )", ")")
