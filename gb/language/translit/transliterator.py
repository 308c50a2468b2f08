"""Romanises words, and whatever a text has in Devanagari or another Indian script."""

import heapq
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

import regex
from unidecode import unidecode

from gb.language.translit import indic
from gb.language.translit.model import TranslitModel
from gb.language.translit.script import normalise

MOST = 10
#: No real word is longer. Past it, `spellings` gives none, and a text is spelt in pieces of this size.
LONGEST_WORD = 48

# The letters of each script: Devanagari, and then those of the other blocks.
_ALPHABETS = [
    r"[\u0900-\u0963\u0971-\u097f]",
    *(rf"[[{chr(block[0])}-{chr(block[-1])}]&&[\p{{L}}\p{{M}}]]" for block in indic.BLOCKS.values()),
]
_JOINERS = r"[\u00ad\u200b-\u200d\u2060]{0,3}"
_WORDS = "|".join(f"{letter}(?:{_JOINERS}{letter}){{0,{LONGEST_WORD - 1}}}" for letter in _ALPHABETS)
#: A word in one script (`घर`, `ਘਰ`), or else a stop or a digit (`।`, `১`).
_PIECE = regex.compile(rf"((?:{_WORDS})[\u200c\u200d]?)|[\u0964-\u0970]|[\d&&\u0980-\u0d7f]", regex.V1)

#: Spellings, best first, each with how far it falls behind the best.
_Ranked: TypeAlias = tuple[tuple[float, str], ...]


def has_indian_script(text: str) -> bool:
    """Whether a text has anything for `romanise` to change."""
    return _PIECE.search(text) is not None


class Transliterator:
    """Spells Indian scripts in Roman letters. Its tables load when the first word that needs them is met."""

    def __init__(self) -> None:
        # Room for every word of the longest message.
        self._ranked = lru_cache(maxsize=2048)(self._rank)

    @cached_property
    def _model(self) -> TranslitModel:
        return TranslitModel()

    def spellings(self, word: str) -> Sequence[str]:
        """Up to ten spellings, best first. Empty if `word` is overlong or has nothing to sound out."""
        if len(word) > LONGEST_WORD or not _PIECE.search(word):
            return []
        return [spelling for spelling in self.line_spellings(word) if spelling]

    def romanise(self, text: str) -> str:
        """`text` with the words, digits and stops of Indian scripts in Roman, and the rest untouched."""
        return _PIECE.sub(lambda piece: self._choices(piece)[0][1], text)

    def line_spellings(self, text: str) -> list[str]:
        """The ten best spellings of a whole line, best first."""
        parts: list[str] = []
        # The best ways to depart from the best line: a loss, and which parts are spelt otherwise.
        best: list[tuple[float, tuple[tuple[int, str], ...]]] = [(0.0, ())]
        at = 0
        for piece in _PIECE.finditer(text):
            first, *others = self._choices(piece)
            parts += text[at : piece.start()], first[1]
            at = piece.end()
            best += [
                (loss + extra, (*changes, (len(parts) - 1, spelling)))
                for loss, changes in best
                for extra, spelling in others
            ]
            best = heapq.nsmallest(MOST, best)
        parts.append(text[at:])
        lines = []
        for _, changes in best:
            changed = dict(changes)
            lines.append("".join([changed.get(place, part) for place, part in enumerate(parts)]))
        return list(dict.fromkeys(lines))

    def _choices(self, piece: regex.Match[str]) -> _Ranked:
        if piece[1]:
            return self._ranked(piece[1])
        return ((0.0, str(unicodedata.digit(piece[0], "."))),)

    def _rank(self, word: str) -> _Ranked:
        if script := indic.script_of(word):
            if indic.has_own_spelling(script):
                return ((0.0, indic.to_roman(word, script)),)
            word = indic.to_devanagari(word, script)
        scored = self._model.spell(normalise(word))[:MOST]
        if not scored:
            # A stray sign, or a letter that Hindi does not use.
            return ((0.0, "".join(filter(str.isalpha, unidecode(word).lower()))),)
        return tuple((scored[0][0] - score, spelling) for score, spelling in scored)
