"""Search terms: one key for all the spellings of a word, so that `nhi` finds `nahi` and `नहीं`."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

from unidecode import unidecode

from gb.language.sounds import search_sound
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, Token, tokenise
from gb.language.translit import Transliterator
from gb.shipped import read_lines

_LONGEST = 60
#: `youtube` and `watch` in `youtube.com/watch?v`.
_LINK_WORD = re.compile(r"[^\W_]{2,60}")
_NOT_PROSE = frozenset({Kind.CODE, Kind.EMAIL, Kind.LINK})


class Terms:
    def __init__(self, transliterator: Transliterator) -> None:
        self._romanise = transliterator.romanise
        rows = map(str.split, read_lines("search/variants.txt"))
        self._usual = {variant: row[0] for row in rows for variant in row}
        self.roman = lru_cache(2_000)(self._roman)
        self.key = lru_cache(8_000)(self._key)

    def of(self, tokens: Iterable[Token]) -> list[str]:
        """Return the search terms of a message's tokens. A link gives the words of its address."""
        terms: list[str] = []
        for _, _, kind, _, word in tokens:
            if kind not in _NOT_PROSE and len(word) <= _LONGEST:
                terms.append(self.key(word))
            elif kind is Kind.LINK:
                terms += map(self.key, _LINK_WORD.findall(word)[:12])
        return terms

    def telling(self, text: str, *, but: Container[str] = ()) -> set[str]:
        """The terms that say what a text is about: those of all but its stop words and the words in `but`."""
        return set(self.of(t for t in tokenise(text) if not is_stop_word(t.word) and t.word not in but))

    def _roman(self, word: str) -> str:
        plain = word if word.isascii() else unidecode(self._romanise(word)).lower()
        return plain if plain.replace("'", "").isalnum() else word

    def _key(self, word: str) -> str:
        word = word.lstrip("#@")
        word = word if word.isascii() else self.roman(word)
        # Digits are exact: 100 is not 10.
        return search_sound(self._usual.get(word, word)) if word.replace("'", "").isalpha() else word
