"""Puts a reply into a voice's style. It only inserts: every word of the reply stays, in its order."""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, Token, tokenise
from gb.talk.voices.wordgraph import WordGraph, classes

#: A longer reply is a list or an article, and is left alone.
LONGEST = 400
_DRAFTS = 10
_FINALISTS = 4
_WORDS = (Kind.LATIN, Kind.DEVANAGARI)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|\([^)]*\)')
_BREAK = re.compile(r"[.!?।…]\S*\s|\n")
_TITLES = ("mr", "mrs", "ms", "dr", "st")


class _Slot(NamedTuple):
    """A place where one of `choices` may go. It replaces text[start:end] by `form`, with the choice in it."""

    where: str
    start: int
    end: int
    form: str
    choices: dict[str, float]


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
    """One insertion, or two in a longer reply. No two are of a kind or share a word."""
    said = {token.word for token in tokenise(text)}
    room = 1 if len(said) < 5 else random.choice((1, 2))
    edits = []
    for _ in range(room):
        options = [
            (
                slot,
                phrase,
                keenness / sum(slot.choices.values()) ** 0.5 * (3 if slot.where == "within" else 1),
            )
            for slot in slots
            for phrase, keenness in slot.choices.items()
            if max(phrase.split(), key=len) not in said
        ]
        if not options:
            break
        slot, phrase, _weight = random.choices(options, [weight for *_, weight in options])[0]
        said.update(phrase.split())
        slots = [other for other in slots if (other.where == "within") != (slot.where == "within")]
        phrase = re.sub(r"\bi\b", "I", phrase)
        if slot.where == "before":
            phrase = phrase[0].upper() + phrase[1:]
        edits.append((slot.start, slot.end, slot.form.format(phrase)))
    for start, end, words in sorted(edits, reverse=True):
        text = text[:start] + words + text[end:]
    return text


def _sentences(text: str) -> list[list[Token]]:
    sentences: list[list[Token]] = []
    last = None
    for token in tokenise(text):
        if token.kind is Kind.EMOJI:
            continue
        if last is None or (_BREAK.search(text, last.end, token.start) and last.word not in _TITLES):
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
    context, words = classes("context"), [token.word for token in sentence]
    return (
        not asks
        and len(words) > 2
        and (words[0] in context["subject"] or not context["copula"].isdisjoint(words))
    )


def _before(text: str, sentence: list[Token], asks: bool, graph: WordGraph) -> Iterator[_Slot]:
    first = sentence[0]
    if first.start or first.kind not in _WORDS or first.word in classes("context")["opening"]:
        return
    if any(first.word in classes("insert")[name] for name in ("cry", "aside", "address")):
        return
    # A capital may mark a name. Unless the word is surely none, it keeps it and the phrase stands alone.
    if first.word.partition("'")[0] == "i" or first.kind is Kind.DEVANAGARI or first.text.islower():
        form = "{}, " + first.text
    elif is_stop_word(first.word) and first.text[1:] == first.text[1:].lower():
        form = "{}, " + first.text.lower()
    else:
        yield _Slot(
            "before",
            0,
            0,
            "{}! ",
            {p: k for p, k in graph.stock["cry before"].items() if p in ("ah", "oh", "arre")},
        )
        return
    names = ["cry", "address", *(["asking"] if asks else ["aside"] if _states(sentence, asks) else [])]
    for name in names:
        yield _Slot("before", 0, first.end, form, graph.stock[f"{name} before"])


def _after(text: str, sentence: list[Token], asks: bool, graph: WordGraph) -> Iterator[_Slot]:
    last = sentence[-1]
    if last.kind not in _WORDS or not re.match(r"[.!?।]+(\s|$)|\s*$", text[last.end :]):
        return
    if any(token.word in classes("insert")["address"] for token in sentence):
        return
    for name in ["address", *(["aside"] if _states(sentence, asks) else [])]:
        yield _Slot("after", last.end, last.end, ", {}", graph.stock[f"{name} after"])


def _within(text: str, sentence: list[Token], asks: bool, graph: WordGraph) -> Iterator[_Slot]:
    context, insert = classes("context"), classes("insert")
    # `Not quite sure` and `not really` say less than `not sure` and `not`.
    if asks or any(token.word in context["negation"] or token.word.endswith("n't") for token in sentence):
        return
    for at in range(1, len(sentence)):
        left, right = sentence[at - 1], sentence[at]
        if text[left.end : right.start] != " " or not right.text.islower():
            continue
        if any({left.word, right.word} & insert[name] for name in ("degree", "stress", "hindi_degree")):
            continue
        if left.word in context["copula"] and right.word in graph.gradable:
            name, fits = "degree", lambda word: graph.edge(word, right.word) or word == "very"
        elif at == 1 and left.word in context["subject"] and right.word in context["verb"]:
            name, fits = "stress", lambda word: graph.edge(left.word, word) and graph.edge(word, right.word)
        else:
            continue
        yield _Slot(
            "within", right.start, right.start, "{} ", {w: k for w, k in graph.stock[name].items() if fits(w)}
        )
