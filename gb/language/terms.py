"""Search terms: one key for all the spellings of a word, so that `nhi` finds `nahi` and `नहीं`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from unidecode import unidecode

from gb.language.tokens import Kind, Token
from gb.language.translit import Transliterator
from gb.shipped import DATA

_LONGEST = 60
_SPELLINGS = {"ee": "i", "oo": "u", "ph": "f", "w": "v", "z": "j", "q": "k", "ck": "k", "chh": "ch"}
_SPELLING = re.compile("|".join(_SPELLINGS))
# A doubled letter, a final nasal, and the short a, which people write or leave out as they like.
_OPTIONAL = re.compile(r"(.)(?=\1)|(?<=..[iuo])n$|(?<=.[aoe]e)n$|(?<=.)a(?=[^iu])")
_NOT_PROSE = frozenset({Kind.CODE, Kind.EMAIL, Kind.LINK})
_STRETCH, _DOUBLE = re.compile(r"(.)\1{2,}"), re.compile(r"(.)(?=\1)")


def _sound(word: str) -> str:
    word = _STRETCH.sub(lambda match: match[0][:2], word.removesuffix("'s").replace("'", ""))
    word = _SPELLING.sub(lambda match: _SPELLINGS[match[0]], word)
    return _OPTIONAL.sub("", _DOUBLE.sub("", word))


class Terms:
    def __init__(self, transliterator: Transliterator) -> None:
        self._romanise = transliterator.romanise
        lines = (DATA / "search" / "variants.txt").read_text(encoding="utf-8").splitlines()
        rows = [line.split() for line in lines if not line.startswith("#")]
        self._usual = {variant: row[0] for row in rows for variant in row}
        self.key = lru_cache(20_000)(self._key)

    def of(self, tokens: Iterable[Token]) -> list[str]:
        """A link gives the words of its address."""
        terms: list[str] = []
        for _, _, kind, _, word in tokens:
            if kind not in _NOT_PROSE and len(word) <= _LONGEST:
                terms.append(self.key(word))
            elif kind is Kind.LINK:
                terms += map(self.key, re.findall(r"[^\W_]{2,60}", word)[:12])
        return terms

    def _key(self, word: str) -> str:
        word = word.lstrip("#@")
        if not word.isascii():
            plain = unidecode(self._romanise(word)).lower()
            word = plain if plain.replace("'", "").isalnum() else word
        # Digits are exact: 100 is not 10.
        return _sound(self._usual.get(word, word)) if word.replace("'", "").isalpha() else word
