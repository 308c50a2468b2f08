"""The shipped language model: how likely a word is alone, beside another, or as a new coinage."""

import gzip
import json
import math
from functools import lru_cache
from typing import Any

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


def _mapped(name: str, layout: str) -> Any:
    return marisa_trie.RecordTrie(layout).mmap(str(TABLES / f"{name}.marisa"))


class Model:
    def __init__(self) -> None:
        self.rules: Rules = json.loads(gzip.decompress((TABLES / "edits.json.gz").read_bytes()))
        self._frequencies = _mapped("frequencies", "BB")
        self._pairs = _mapped("pairs", "B")
        self._letters = _mapped("letters", "BB")
        self._count = lru_cache(4096)(self._read_count)
        self._total = self._count("")

    def frequencies(self, word: str) -> tuple[float, float]:
        """Log probabilities in English and in Hinglish text. Typos that were seen have them too."""
        found = self._frequencies.get(word)
        return (-found[0][0] / STEPS, -found[0][1] / STEPS) if found else (UNSEEN, UNSEEN)

    def frequency(self, word: str, hindi: float) -> float:
        """Log probability in text that is Hinglish with probability `hindi`."""
        english, hinglish = self.frequencies(word)
        return math.log((1 - hindi) * math.exp(english) + hindi * math.exp(hinglish))

    def lift(self, first: str, second: str) -> float:
        """Log of how much more often the two come together than by chance; near 0 when data is thin."""
        expected = self._count(first) * self._count(second) / self._total
        if not expected:
            return 0.0
        # Pairs seen once are not stored.
        seen = self._read_count(f"{first} {second}") or min(0.3, expected)
        return math.log(0.02 + 0.98 * (seen + 0.4) / (expected + 0.4))

    def novelty(self, word: str) -> float:
        """Log probability of these letters as a word or name that no list holds."""
        padded = f"^{word}$"
        total = 0
        for end in range(2, len(padded) + 1):
            for start in range(max(0, end - ORDER), end):
                if found := self._letters.get(padded[start:end]):
                    total += found[0][0]
                    break
                if context := self._letters.get(padded[start : end - 1]):
                    total += context[0][1]
        return -total / STEPS

    def _read_count(self, key: str) -> float:
        found = self._pairs.get(key)
        return math.exp(found[0][0] / STEPS) if found else 0.0
