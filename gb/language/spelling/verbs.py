"""Recognises forms of Hindi verbs that the vocabulary lacks, by analogy with those that it has.

`sochra` is in no list. But `soch` is a verb's stem, and `bolra` and `dekhra` show that verbs take `ra`.
"""

from collections import Counter
from functools import lru_cache

from gb.language.spelling.model import SpellingModel

#: Per billion words.
_KNOWN, _COMMON = 300, 10_000


class Verbs:
    def __init__(self, counts: Counter[str], model: SpellingModel) -> None:
        self._counts = counts
        self._stems = {
            word[:-2]
            for word, count in counts.items()
            if count >= _KNOWN and word.endswith("na") and word[:-2] + "ne" in counts and model.is_hindi(word)
        }
        self._common = [stem for stem in self._stems if len(stem) > 2 and counts[stem + "na"] >= _COMMON]
        self._takers = lru_cache(1024)(self._count_takers)

    def analogies(self, word: str) -> int:
        """If the word is a verb's stem and an ending, how many common verbs are known with that ending."""
        splits = range(2, len(word) - 1)
        return max((self._takers(word[at:]) for at in splits if word[:at] in self._stems), default=0)

    def _count_takers(self, ending: str) -> int:
        return sum(stem + ending in self._counts for stem in self._common)
