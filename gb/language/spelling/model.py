"""The shipped language model: how likely a word is alone, beside another, or as a new coinage."""

import gzip
import json
import math
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import marisa_trie

from gb.language.spelling.channel import Rules
from gb.shipped import DATA

TABLES = DATA / "spelling"
#: Logs are stored in one byte, as this many steps to a nat.
STEPS = 10
#: The log probability of a word that was never seen.
UNSEEN = -22.0
#: Letters in the longest n-gram of the letter model.
ORDER = 5
#: Stands for the start or the end of a sentence in a pair.
EDGE = "."

_Table: TypeAlias = Callable[[str], list[bytes]]


def _mapped(name: str) -> _Table:
    # Every field is one byte, so the records need no unpacking.
    table: _Table = marisa_trie.BytesTrie().mmap(str(TABLES / f"{name}.marisa")).get_value
    return table


class SpellingModel:
    def __init__(self) -> None:
        edits = gzip.decompress((TABLES / "edits.json.gz").read_bytes())
        # There are few distinct costs, so the rules share them.
        self.rules: Rules = json.loads(edits, parse_float=lru_cache(256)(float))
        self._frequencies = _mapped("frequencies")
        self._pairs = _mapped("pairs")
        self._letters = _mapped("english_letters"), _mapped("hindi_letters")
        self._count = lru_cache(4096)(self._read_count)
        #: Log probabilities in English and in Hinglish text. Typos that were seen have them too.
        self.frequencies = lru_cache(256)(self._read_frequencies)
        #: Log probabilities of the letters as a new English word, and as a new Hindi word or name.
        self.novelty = lru_cache(256)(self._read_novelty)
        self._total = self._count("")

    def frequency(self, word: str, hindi: float) -> float:
        """Log probability in text that is Hinglish with probability `hindi`."""
        english, hinglish = self.frequencies(word)
        return math.log((1 - hindi) * math.exp(english) + hindi * math.exp(hinglish))

    def is_hindi(self, word: str) -> bool:
        english, hinglish = self.frequencies(word)
        return hinglish > english + 1.1

    def lift(self, first: str, second: str) -> float:
        """Log of how much more often the two come together than by chance; near 0 when data is thin."""
        expected = self._count(first) * self._count(second) / self._total
        if not expected:
            return 0.0
        # Pairs seen once are not stored.
        seen = self._read_count(f"{first} {second}") or min(0.3, expected)
        return math.log(0.02 + 0.98 * (seen + 0.4) / (expected + 0.4))

    def _read_novelty(self, word: str) -> tuple[float, float]:
        english, hindi = self._letters
        return _spelt(english, word), _spelt(hindi, word)

    def _read_frequencies(self, word: str) -> tuple[float, float]:
        found = self._frequencies(word)
        return (-found[0][0] / STEPS, -found[0][1] / STEPS) if found else (UNSEEN, UNSEEN)

    def _read_count(self, key: str) -> float:
        found = self._pairs(key)
        return math.exp(found[0][0] / STEPS) if found else 0.0


def _spelt(letters: _Table, word: str) -> float:
    padded = f"^{word}$"
    total = 0
    start = 0
    for end in range(2, len(padded) + 1):
        start = max(start, end - ORDER)
        # Back off to shorter contexts. One that is missing now cannot begin a longer sequence later.
        while start < end and not (found := letters(padded[start:end])):
            if context := letters(padded[start : end - 1]):
                total += context[0][1]
            start += 1
        total += found[0][0] if found else 255
    return -total / STEPS
