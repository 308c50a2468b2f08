"""Reads one message for the signs that it matters: its cue words, its figures, and whom it names."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from gb.language.engine import Engine
from gb.language.names import NameIndex
from gb.language.stopwords import is_stop_word
from gb.language.terms import Terms
from gb.language.tokens import Kind, Token, tokenise
from gb.shipped import word_sets

_LONGEST_CUE = 3
#: A shorter word matches only as spelt, since too many others sound like it.
_SOUNDED = 5
_FIGURES = {
    # `8 pm`, `6:30`, `15th` but not `2nd year`, and `12 ko`.
    "time": re.compile(
        r"\d\s?[ap]m\b|\b\d\d?:\d\d\b|\b\d\d?(?:st|nd|rd|th)\b(?! (?:year|yr|sem|floor|class|lec|round|ke))"
        r"|\b\d\d? (?:ko|se|tak|jan|mar|may)\b"
    ),
    # `₹500`, `2k` and `1,250`.
    "amount": re.compile(r"[₹$]\s?\d|\d(?:k|rs|/-)(?!\w)|\b\d[\d,]+[05]0\b|\b\d[05]0\b"),
}
#: Hindi's way to tell what someone has just done: `landlord ne khali karne ko bol diya hai`.
_SOMEONE_HAS_DONE = re.compile(r"\w ne .{8,80} (?:diya|di|diye|liya|li|bola|kaha) (?:hai|h|he)\b")
_TEASING = frozenset("😂🤣😆😹😜😝🤪🤭💀🤡👀")
_WORDS = (Kind.LATIN, Kind.DEVANAGARI, Kind.FOREIGN, Kind.HASHTAG)
#: Uses in a billion words, from which a name is mostly a word.
_MOSTLY_A_WORD = 200_000
_AFTER_A_NAME = frozenset({"ko", "ne", "tu", "tum", "tera", "teri", "tere", "bhai", "you", "को", "ने"})


class Signs(NamedTuple):
    """What one message holds."""

    #: The lists of data/talk/catch_up.toml that it draws on, and `link` and `joke`.
    cues: frozenset[str]
    #: The words that say what it is about, by their terms.
    words: dict[str, str]
    figures: frozenset[str]
    links: frozenset[str]
    named: frozenset[int]
    #: Where its first link, figure or strong cue is.
    focus: int
    #: Where its first date or time is, or else its first link.
    deadline: int


def _key(terms: Terms, word: str) -> str:
    return terms.key(word) if len(word) >= _SOUNDED else word


@cache
def _cues(terms: Terms) -> dict[tuple[str, ...], str]:
    return {
        tuple(_key(terms, word) if "_" not in cue else terms.key(word) for word in cue.split("_")): name
        for name, cues in word_sets("talk/catch_up.toml").items()
        for cue in cues
    }


class SignReader:
    """Reads one chat's messages. Make one for each request: it keeps what it has found of each word."""

    def __init__(self, engine: Engine, names: NameIndex) -> None:
        self._engine, self._terms, self._cues = engine, engine.terms, _cues(engine.terms)
        self._name = cache(lambda word: names.find(word.removesuffix("'s"), engine))
        self._is_stop_word = cache(is_stop_word)

    def read(self, text: str) -> Signs:
        tokens = tokenise(text)
        found = list(self._cued(tokens))
        prose = " ".join(word for word in text.lower().split() if "://" not in word)
        cues = {name for name, _ in found} | {name for name, shape in _FIGURES.items() if shape.search(prose)}
        if len({tokens[at].word for name, at in found if name == "advert"}) < 2:
            cues.discard("advert")
        if "?" in prose:
            cues.add("question")
        if not _TEASING.isdisjoint(text):
            cues.add("joke")
        if _SOMEONE_HAS_DONE.search(prose):
            cues.add("news")
        links = [token for token in tokens if token.kind is Kind.LINK]
        figures = [token for token in tokens if token.kind is Kind.NUMERIC]
        names = dict(self._named(tokens))
        # A capital in mid-sentence mostly marks a place.
        if any(
            token.text.istitle() and at not in names and text[token.start - 2 : token.start - 1].islower()
            for at, token in enumerate(tokens)
            if at and len(token.word) > 3
        ):
            cues.add("place")
        empty = {*names, *(at for name, at in found if name in ("filler", "response", "everyone"))}
        words = {
            self._terms.key(token.word): token.word
            for at, token in enumerate(tokens)
            if token.kind in _WORDS and at not in empty and not self._is_stop_word(token.word)
        }
        strong = [tokens[at] for name, at in found if name in ("changed", "decided", "news")]
        dated = (token for token in figures if _FIGURES["time"].match(text[token.start :].lower()))
        return Signs(
            frozenset(cues | {"link"} if links else cues),
            words,
            frozenset(token.word for token in figures),
            frozenset(token.word for token in links),
            frozenset(key for keys in names.values() for key in keys),
            next((token.start for token in (*links, *strong, *figures)), 0),
            next((token.start for token in (*dated, *links)), 0),
        )

    def is_cue(self, word: str) -> bool:
        """Whether a word only marks a time, an amount, a change or a decision, and so is no topic."""
        return self._cues.get((_key(self._terms, word),)) in ("changed", "decided", "time", "amount")

    def _cued(self, tokens: Sequence[Token]) -> Iterator[tuple[str, int]]:
        keys = [self._terms.key(token.word) if token.kind in _WORDS else "" for token in tokens]
        for at, token in enumerate(tokens):
            if not keys[at]:
                continue
            phrases = (
                tuple(keys[at : at + size]) for size in range(2, min(_LONGEST_CUE, len(keys) - at) + 1)
            )
            for phrase in ((_key(self._terms, token.word),), *phrases):
                if name := self._cues.get(phrase):
                    yield from ((name, at + each) for each in range(len(phrase)))

    def _named(self, tokens: Sequence[Token]) -> Iterator[tuple[int, tuple[int, ...]]]:
        for at, token in enumerate(tokens):
            if token.kind not in (*_WORDS, Kind.HANDLE) or not (match := self._name(token.word)):
                continue
            uses = self._engine.vocabulary.counts[self._terms.roman(token.word)]
            if token.kind is not Kind.HANDLE and (uses >= _MOSTLY_A_WORD or self._is_stop_word(token.word)):
                after = tokens[at + 1].word if at + 1 < len(tokens) else ""
                if after not in _AFTER_A_NAME and not (at and token.text.istitle()):
                    continue
            yield at, match.keys
