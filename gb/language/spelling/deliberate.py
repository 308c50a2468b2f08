"""Recognises words that are in no list but were typed on purpose."""

import re
from collections import Counter

from gb.language.spelling import candidates
from gb.language.spelling.index import Index
from gb.language.spelling.model import Model
from gb.language.spelling.sounds import consonants

_PLAYFUL = re.compile(r"(.)\1\1|(..)\2\2|^[abm]?(?:h+[aeiu]+){2,}h*$|^[ah]+$|^[lo]+$")
_VOWEL = re.compile("[aeiouy]")
_CLITICS = ("'s", "'ll", "'d", "'ve", "'re")
_PREFIXES = ("un", "re", "de", "non", "pre", "mis", "anti", "over", "under", "sub", "super", "semi", "multi")
_SUFFIXES = ("ish", "ness", "less", "like", "wala", "wali", "wale", "giri", "baaz", "baazi", "panti", "ji")
_HINDI_ENDINGS = (
    *("a", "e", "i", "o", "on", "en", "ein", "iyan", "iyon", "na", "ne", "ni", "ta", "te", "ti", "kar", "ke"),
    *("ga", "ge", "gi", "ega", "egi", "enge", "oge", "ogi", "unga", "ungi", "ya", "ye", "yi", "iye", "iyega"),
)
# Counts, per billion words.
_STEM, _PART, _SHORT_PART = 300, 3_000, 500_000


def is_playful(word: str) -> bool:
    """Stretched, or laughter."""
    return _PLAYFUL.search(word) is not None


def is_shorthand(word: str, fix: str) -> bool:
    """Whether `word` is `fix` with so many vowels left out that it cannot be an accident."""
    if consonants(word) != consonants(fix):
        return False
    kept = len(_VOWEL.findall(word))
    return not kept or len(_VOWEL.findall(fix)) - kept > 1


class Deliberate:
    def __init__(self, counts: Counter[str], model: Model, index: Index) -> None:
        self._counts = counts
        self._model = model
        self._index = index

    def is_hindi(self, word: str) -> bool:
        english, hinglish = self._model.frequencies(word)
        return hinglish > english + 1.1

    def has_clitic(self, word: str) -> bool:
        """A possessive, or the like. The stem may be any name, so it need not be known."""
        return word.endswith(_CLITICS)

    def is_hindi_variant(self, word: str) -> bool:
        return any(map(self.is_hindi, candidates.hindi_variants(word, self._index)))

    def is_hindi_inflection(self, word: str) -> bool:
        """A Hindi ending on a Hindi stem, or the Hindi plural of an English word."""
        for ending in _HINDI_ENDINGS:
            stem = word.removesuffix(ending)
            if stem != word and len(stem) > 2:
                if any(self._counts[form] >= _STEM and self.is_hindi(form) for form in (stem, stem + "na")):
                    return True
                if ending in ("on", "ein") and self._counts[stem] >= _PART:
                    return True
        return False

    def is_derived(self, word: str) -> bool:
        """A known word with an affix that people add freely."""
        stems = [word.removeprefix(prefix) for prefix in _PREFIXES]
        stems += [word.removesuffix(suffix) for suffix in _SUFFIXES]
        # After these letters the plural is spelt otherwise, so a bare s is a mistake.
        if word[-1] == "s" and word[-2:-1] not in "syxh":
            stems.append(word[:-1])
        return any(len(stem) > 3 and self._counts[stem] >= _STEM for stem in stems)

    def run_together(self, word: str) -> float:
        """How well `word` reads as two words with no space: 0 not at all, 1 a pair that people write."""
        best = 0.0
        for at in range(2, len(word) - 1):
            parts = word[:at], word[at:]
            if all(self._counts.get(part, 0) >= (_PART if len(part) > 3 else _SHORT_PART) for part in parts):
                if self._model.lift(*parts) > 0.5:
                    return 1.0
                best = max(best, 0.5 if min(map(len, parts)) > 3 else 0.2)
        return best
