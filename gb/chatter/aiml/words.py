"""Turns text into the words that patterns match, and matched words back into safe text."""

import re
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gb.language.stretching import HAHA, is_stretched, unstretch
from gb.language.terms import Terms
from gb.language.tokens import Kind, tokenise
from gb.shipped import read_lines

HIDDEN = "[…]"
_PRIVATE = frozenset({Kind.LINK, Kind.EMAIL, Kind.HANDLE, Kind.CODE})
# Five digits or more, however they are grouped: `98765 43210`.
_LONG_NUMBER = re.compile(r"\+?\d(?:[\W_]{0,3}\d){4,}")
# The dot of `chai.shop`. Telegram makes links of more endings than the tokeniser knows.
_DOTTED = re.compile(r"(?<=\w)\.(?=[^\W\d]{2})")
#: The space of `Hi. Bye`, or a line break.
_SENTENCE_END = re.compile(r"(?<=[.!?।])\s+|\n+")


class InputWord(NamedTuple):
    """A word of the input: the key that patterns match, its usual spelling, and how it was typed."""

    key: str
    spelling: str
    typed: str
    #: What stood between it and the word before.
    gap: str


@cache
def table(name: str, separator: str = ",") -> dict[str, list[str]]:
    """Read a file of `head: item, item` lines from data/talk."""
    rows: dict[str, list[str]] = {}
    for head, _, items in (line.partition(":") for line in read_lines(f"talk/{name}")):
        rows.setdefault(head, []).extend(item.strip() for item in items.split(separator))
    return rows


def masked(text: str) -> str:
    """Hide a text's links, addresses, @names and long numbers."""
    for token in reversed(tokenise(text)):
        if token.kind in _PRIVATE:
            text = text[: token.start] + HIDDEN + text[token.end :]
    return _DOTTED.sub(". ", _LONG_NUMBER.sub(HIDDEN, text.replace("@", "")))


def sentences(text: str) -> list[str]:
    parts = [part for part in _SENTENCE_END.split(text) if any(map(str.isalnum, part))]
    return parts or [text]


def as_typed(words: Sequence[InputWord]) -> str:
    return "".join(word.gap + word.typed if at else word.typed for at, word in enumerate(words)).strip()


class Speller:
    """A normaliser that gives the spellings of one word the same key."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._usual = {form: usual for usual, forms in table("spellings.txt").items() for form in forms}
        self._exact = frozenset(table("words.txt")["exact"])
        self.spell = lru_cache(4_000)(self._spell)
        self.fillers = frozenset(self.key(word) for word in table("words.txt")["filler"])

    def key(self, word: str) -> str:
        # Emoji are kept from the transliterator, which is slow to load.
        return f"={word}" if word in self._exact or not word[0].isalpha() else self._terms.key(word)

    def _spell(self, word: str) -> tuple[tuple[str, str], ...]:
        """The key and spelling of each word that `word` stands for: `i'm` is two."""
        word = "haha" if HAHA.fullmatch(word) else word.rstrip("\ufe0f")
        return tuple((self.key(part), part) for part in self._usual.get(word, word).split())

    def words(self, text: str, known: Container[str]) -> list[InputWord]:
        """Cut a text into words. Emoji count only alone, and `known` settles what a stretched word was."""
        # What was hidden is still a word: 0.
        tokens = tokenise(text.replace(HIDDEN, " 0 "))
        tokens = [token for token in tokens if token.kind is not Kind.EMOJI] or tokens[:1]
        words: list[InputWord] = []
        end = 0
        for token in tokens:
            parts = self.spell(unstretch(token.word[:40], 2))
            if is_stretched(token.word):
                single = self.spell(unstretch(token.word[:40], 1))
                if single[0][0] in known:
                    parts = single
            gap, end = text[end : token.start], token.end
            if len(parts) == 1:
                words.append(InputWord(*parts[0], text[token.start : end], gap))
            else:
                words += [InputWord(*part, part[1], " " if at else gap) for at, part in enumerate(parts)]
        return words
