"""Puts a reply into a voice's style. It only inserts: every word of the reply stays, in its order.

"That is good." has slots before, within and after it. Drafts fill them with the voice's own phrases, as in
"That is quite good.", and the first that surprises the voice no more than the original does is taken.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from gb.chatter.voices.style.wordgraph import WordGraph, classes
from gb.language.languages import Tagger
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, Token, tokenise

#: A longer reply is a list or an article, and is left alone.
LONGEST = 400
_DRAFTS = 10
_FINALISTS = 4
_tagger = cache(Tagger)
_WORDS = (Kind.LATIN, Kind.DEVANAGARI)
#: Words in quotation marks or brackets: `"chai"`, `(chai)`.
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|\([^)]*\)')
#: What parts two sentences: `. `, `?” `, or a line break.
_BREAK = re.compile(r"[.!?।…]\S*\s|\n")
#: What follows a sentence's last word: `. `, `?!`, or the end of the text.
_CLOSE = re.compile(r"(?:[.।]|[!?]+)(?:\s|$)|\s*$")
#: Before any other word, an adjective may be part of something else: `is right here`, `is free time`.
_AFTER_ADJECTIVE = ("", "to", "for", "of", "at", "about", "with", "and", "but", "that", "today")


class _Slot(NamedTuple):
    """A place where one of `choices` may go. It replaces text[start:end] by `form`, with the choice in it."""

    where: str
    start: int
    end: int
    form: str
    choices: dict[str, float]
    #: A form of address fits anywhere, and would crowd out the rest if all weighed the same.
    boost: float = 1


def shift(text: str, graph: WordGraph, random: Random, perplexity: Callable[[str], float]) -> str:
    slots = [slot for slot in _slots(text, graph) if slot.choices] if len(text) <= LONGEST else []
    if not slots:
        return text
    drafts = list(dict.fromkeys(_draft(text, slots, random) for _ in range(_DRAFTS)))
    # Both models only veto. Taking their favourite would give every reply the same opening.
    limit = graph.surprise(text)
    finalists = [draft for draft in drafts if graph.surprise(draft) <= limit][:_FINALISTS]
    if not finalists:
        return text
    limit = perplexity(text)
    return next((draft for draft in finalists if perplexity(draft) <= limit), text)


def _draft(text: str, slots: list[_Slot], random: Random) -> str:
    """Make one random insertion, or two in a longer reply. No two are of a kind or share a word."""
    said = {token.word for token in tokenise(text)}
    room = 1 if len(said) < 5 else random.choice((1, 2))
    edits = []
    for _ in range(room):
        options = [
            (slot, phrase, weight / sum(slot.choices.values()) ** 0.5 * slot.boost)
            for slot in slots
            for phrase, weight in slot.choices.items()
            if max(phrase.split(), key=len) not in said
        ]
        if not options:
            break
        slot, phrase, _weight = random.choices(options, [weight for *_, weight in options])[0]
        said.update(phrase.split())
        slots = [other for other in slots if (other.where == "within") != (slot.where == "within")]
        phrase = " ".join(
            word.capitalize() if word.partition("'")[0] == "i" else word for word in phrase.split()
        )
        if slot.where == "before":
            phrase = phrase[0].upper() + phrase[1:]
        edits.append((slot.start, slot.end, slot.form.format(phrase)))
    for start, end, words in sorted(edits, reverse=True):
        text = text[:start] + words + text[end:]
    return text


def _is_abbreviation(text: str, token: Token) -> bool:
    is_short = len(token.word) == 1 or token.word in classes("context")["abbreviation"]
    return is_short and token.kind is Kind.LATIN and text.startswith(".", token.end)


def _sentences(text: str) -> list[list[Token]]:
    sentences: list[list[Token]] = []
    last = None
    for token in tokenise(text):
        if token.kind is Kind.EMOJI:
            continue
        if last is None or (_BREAK.search(text, last.end, token.start) and not _is_abbreviation(text, last)):
            sentences.append([])
        sentences[-1].append(token)
        last = token
    return sentences


def _slots(text: str, graph: WordGraph) -> Iterator[_Slot]:
    quoted = [match.span() for match in _QUOTED.finditer(text)]
    for number, sentence in enumerate(_sentences(text)):
        # What follows a command may be its arguments, which the reader will copy.
        if any(token.kind is Kind.HANDLE and token.text.startswith("/") for token in sentence):
            continue
        asks = text[sentence[-1].end :].lstrip("\"”')").startswith("?")
        slots = [*_after(text, sentence, asks, graph), *_within(text, sentence, asks, graph)]
        if number == 0:
            slots += _before(text, sentence, asks, graph)
        yield from (slot for slot in slots if not any(start < slot.start < end for start, end in quoted))


def _states(sentence: list[Token], asks: bool) -> bool:
    """Whether it is plainly a statement. `Of course` suits no order, question or greeting."""
    context = classes("context")
    if asks or len(sentence) < 3:
        return False
    # In Hinglish, `is` means "this".
    english = [t.word for t, tag in zip(sentence, _tagger().tag(sentence), strict=True) if tag == "en"]
    return (
        sentence[0].word.partition("'")[0] in context["subject"]
        or sentence[-1].word in context["hindi_copula"] - {"ho"}
        or not context["copula"].isdisjoint(english[1:])
    )


def _before(text: str, sentence: list[Token], asks: bool, graph: WordGraph) -> Iterator[_Slot]:
    first, context, insert = sentence[0], classes("context"), classes("insert")
    if first.start or first.kind not in _WORDS or first.word in context["opening"]:
        return
    if any(text.lower().startswith(phrase) for name in ("aside", "asking") for phrase in insert[name]):
        return
    names = ["cry", *(["asking"] if asks else ["aside"] if _states(sentence, asks) else [])]
    if not _addresses(text):
        names.append("address")
    opening = _continued(sentence)
    for name in names:
        choices = {
            p: k for p, k in graph.phrases[f"{name} before"].items() if p not in context["never_first"]
        }
        if opening:
            yield _Slot("before", 0, first.end, "{}, " + opening, choices, 1 if name == "address" else 2)
        else:
            exclaimed = {p: k for p, k in choices.items() if p in context["exclaimed"]}
            yield _Slot("before", 0, 0, "{}! ", exclaimed)


def _continued(sentence: list[Token]) -> str | None:
    """The first word as it would be written after a comma, or None if its capital may be a name's."""
    first = sentence[0]
    if first.word.partition("'")[0] == "i" or first.text == first.text.lower():
        return first.text
    in_title = any(token.text[0].isupper() and token.word != "i" for token in sentence[1:2])
    is_plain = len(first.word) > 1 or first.word == "a"
    if is_plain and is_stop_word(first.word) and first.text == first.text.capitalize() and not in_title:
        return first.text.lower()
    return None


def _addresses(text: str) -> bool:
    return any(token.word in classes("insert")["address"] for token in tokenise(text))


def _after(text: str, sentence: list[Token], asks: bool, graph: WordGraph) -> Iterator[_Slot]:
    last = sentence[-1]
    if last.kind not in _WORDS or _is_abbreviation(text, last) or not _CLOSE.match(text, last.end):
        return
    if not _addresses(text):
        yield _Slot("after", last.end, last.end, ", {}", graph.phrases["address after"])
    if _states(sentence, asks) and "," not in text[sentence[0].start : last.end]:
        yield _Slot("after", last.end, last.end, ", {}", graph.phrases["aside after"], 3)


def _within(text: str, sentence: list[Token], asks: bool, graph: WordGraph) -> Iterator[_Slot]:
    context, insert = classes("context"), classes("insert")
    # `Not quite sure` and `not really` say less than `not sure` and `not`.
    if asks or any(token.word in context["negation"] or token.word.endswith("n't") for token in sentence):
        return
    strong = insert["degree"] | insert["stress"] | insert["hindi_degree"] | context["graded"]
    for at, (left, right) in enumerate(pairwise(sentence)):
        adjacent = text[left.end : right.start] == " "
        if not adjacent or not right.text.islower() or {left.word, right.word} & strong:
            continue
        following = sentence[at + 2].word if at + 2 < len(sentence) else ""
        if left.word in context["copula"] and right.word in graph.gradable and following in _AFTER_ADJECTIVE:
            name = "degree"
        elif right.word in context["hindi_adjective"] and following in context["hindi_copula"]:
            name = "hindi_degree"
        elif sentence[0].word.partition("'")[0] in context["subject"] and (
            (at == 0 and right.word in context["verb"]) or (at < 2 and left.word in context["auxiliary"])
        ):
            name = "stress"
        else:
            continue
        choices = {
            word: weight
            for word, weight in graph.phrases[name].items()
            if word in context["grades_any"]
            or (graph.edge(word, right.word) and (name != "stress" or graph.edge(left.word, word)))
        }
        yield _Slot("within", right.start, right.start, "{} ", choices, 12)
