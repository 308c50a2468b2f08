"""Finds the passwords, codes and account numbers in a text.

Some show by their shape alone (`shapes.py`). The rest need a cue, in the text (`cues.py`) or in one that it
answers (`answers.py`), or else a login before them (`logins.py`).
"""

import re
from collections.abc import Sequence

from gb.language.secrets.answers import asked_for, by_question
from gb.language.secrets.cues import NEEDED, by_cue, company_products
from gb.language.secrets.logins import by_login
from gb.language.secrets.shapes import by_shape
from gb.language.secrets.words import PLAIN_WORD, Odd, Span, fold, lists, oddness, split
from gb.language.stopwords import is_stop_word

__all__ = ["Span", "find", "of_note"]

#: The `_` of `home_wifi`.
_SEPARATORS = re.compile(r"[\W_]+")
#: As a note's whole value, this is a password under any name: `mango123`, but not `goa2025`.
_WORD_AND_DIGITS = re.compile(r"[a-z]{4,}[@#_]?(?!20\d\d$)\d{3,}")


def find(text: str, before: Sequence[str] = ()) -> list[Span]:
    """Where the secrets are, in order. `before` is what the text may answer, the likeliest first."""
    folded = fold(text)
    words = split(folded)
    announced = set(by_cue(words))
    spans = list(announced - company_products(words)) if announced else []
    spans += by_login(folded, words, split(fold(before[0])) if before else ())
    referenced = False
    if before and any(word.digits or word.cue or oddness(word.text) for word in words):
        earlier = [split(fold(question)) for question in before]
        cues = {word.cue for word in earlier[0] if word.cue and word.text not in lists().words["links"]}
        referenced = cues == {"reference"}
        for at, question in enumerate(earlier):
            for kind, is_open in asked_for(question):
                told = any(len(reply) == 1 and oddness(reply[0].text) >= Odd.RARE for reply in earlier[:at])
                spans += by_question(words, kind, expected=is_open and at == 0, is_open=is_open and not told)
    # A password may end in what is otherwise punctuation.
    spans = [(start, len(folded) - len(folded[end:].lstrip("!"))) for start, end in spans]
    # A bare number that answers `pnr bhej` has its label in the question.
    if not (referenced and folded.strip().isdigit()):
        spans += by_shape(text, folded, words)
    return _merged(spans)


def of_note(name: str, value: str) -> list[str]:
    """The pieces of a note's value that are secrets."""
    label = _SEPARATORS.sub(" ", name) if name.isascii() else name.replace("_", " ")
    kinds = _kinds_named(label.lower())
    words = split(fold(value))
    spans = [(start - len(label) - 1, end - len(label) - 1) for start, end in find(f"{label} {value}")]
    spans = [(max(start, 0), end) for start, end in spans if end > 0]
    for kind in kinds & NEEDED.keys():
        spans += by_question(words, kind, expected=True, is_open=True)
    if len(words) == 1 and not kinds and _WORD_AND_DIGITS.fullmatch(words[0].text):
        spans.append((words[0].start, words[0].end))
    pieces = (value[start:end] for start, end in _merged(spans))
    unusual = (piece for piece in pieces if not (PLAIN_WORD.fullmatch(piece.lower()) and is_stop_word(piece)))
    return list(dict.fromkeys(piece for piece in unusual if len(piece) > 2))


def _kinds_named(label: str) -> set[str]:
    """Return the kinds of cue in a note's name, whose words may be run together: `homewifi`."""
    kinds = {word.cue for word in split(fold(label))} - {""}
    if "public" in kinds:
        return kinds
    if "wifi" in label:
        kinds.add("password" if "pass" in label else "network")
    elif any(part in label for part in ("pasw", "passw", "pwd")) or label[1:].endswith("pass"):
        kinds.add("password")
    if not lists().words["locked"].isdisjoint(label.split()):
        kinds.add("lock")
    return kinds


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
