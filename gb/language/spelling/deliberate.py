"""Recognises words that are in no list but were typed on purpose."""

import math
import re
from bisect import bisect_left
from collections import Counter

from rapidfuzz.distance import OSA, Indel

from gb.language.sounds import consonants
from gb.language.spelling import candidates
from gb.language.spelling.index import Index
from gb.language.spelling.model import TABLES, SpellingModel
from gb.language.spelling.ranking import Context
from gb.language.stretching import is_playful, squeeze

_VOWEL = re.compile("[aeiouy]")
_CLITICS = ("'s", "'ll", "'d", "'ve", "'re")
_PREFIXES = ("un", "re", "de", "non", "pre", "mis", "anti", "over", "under", "sub", "super", "semi", "multi")
_SUFFIXES = ("ish", "ness", "less", "like", "wala", "wali", "wale", "giri", "baaz", "baazi", "panti", "ji")
_HINDI_ENDINGS = (
    *("a", "e", "i", "o", "on", "en", "ein", "iyan", "iyon", "na", "ne", "ni", "ta", "te", "ti", "kar", "ke"),
    *("ga", "ge", "gi", "ega", "egi", "enge", "oge", "ogi", "unga", "ungi", "ya", "ye", "yi", "iye", "iyega"),
)
_VERB_ENDINGS = {
    *(ending for ending in _HINDI_ENDINGS if len(ending) > 1),
    *("da", "di", "de", "do", "lo", "le", "li", "ja", "jao", "be", "bo", "iyo", "un"),
    *("diya", "liya", "dena", "lena"),
    *("gaya", "gayi", "gaye", "gya", "gyi", "gye", "raha", "rahi", "rahe", "rha", "rhi", "rhe"),
    *("ra", "ri", "re", "rela", "reli", "ria", "rya"),
}
# The nasal dot is written as either letter: `sanbandh`, `sambandh`.
_NASAL = re.compile("m(?=[bp])|(?<=[eou])m$")
#: A poor speller writes what can be said, so these leave a vowel out on purpose: `aftr`, `txting`.
_UNSAYABLE = re.compile("[^aeiouyrlh][lmnr]$|lm$|^[^aeiouy]{3}")
#: Friends say these too often to say them plainly.
_PLAYED_WITH = re.compile(
    "thank(s|you)?|sorry|please|hello|welcome|congrats|okay|night|morning|love|cute|nice"
)
_SHORT = 5
# The log probability of a letter, on average, in a string that could be a word.
_PLAUSIBLE = -3.5
_SOME_HINDI = 0.15
# Counts, per billion words.
_STEM, _PART, _EVERYDAY = 300, 3_000, 10_000


def _is_shorthand(word: str, fix: str) -> bool:
    """Whether `word` is `fix` with vowels left out in a way that is no accident."""
    if consonants(word) != consonants(fix):
        return False
    kept = len(_VOWEL.findall(word))
    return not kept or len(_VOWEL.findall(fix)) - kept > 1


class Deliberate:
    def __init__(self, counts: Counter[str], model: SpellingModel, index: Index) -> None:
        self._counts = counts
        self._model = model
        self._index = index
        self._long_words = sorted(word for word, count in counts.items() if count >= _PART and len(word) > 7)
        lines = (TABLES / "slang.txt").read_text(encoding="utf-8").splitlines()
        self._slang = {word for line in lines if not line.startswith("#") for word in line.split()}

    def is_meant(self, word: str, context: Context) -> bool:
        """Whether the word explains itself, so that no fix need be looked for."""
        if word in self._slang:
            return True
        # The stem of a possessive may be any name.
        if is_playful(word) or word.endswith(_CLITICS) or self._is_run_together(word):
            return True
        if not _VOWEL.search(word) and candidates.same_consonants(word, self._index):
            return True
        alone = not (context.before or context.after)
        if (alone or context.hindi >= _SOME_HINDI) and len(word) > 4 and self.is_verb_form(word):
            return True
        if context.hindi < _SOME_HINDI or not self.is_hindi_variant(word):
            return False
        as_english, as_hindi = self._model.novelty(word)
        return as_hindi > as_english + 1

    def is_choice(self, word: str, fix: str) -> bool:
        """Whether the difference is of a kind that is never worth a correction."""
        respelt = word + "g", word.replace("'", ""), re.sub("z+$", "s", word), word.replace("oi", "oy")
        # By ear, in English and in Hindi: `gurl`, `mazaal`.
        is_long_vowel = fix != (short := word.replace("aa", "a")) != word and short in self._counts
        if is_long_vowel or (len(word) <= 5 and word.replace("ur", "ir") == fix):
            return True
        # Not `untill`, which is a real mistake.
        drawn_out = word == fix + fix[-1] and word[-1] != "l"
        if fix in respelt or drawn_out or self._is_glued(word, fix):
            return True
        if _PLAYED_WITH.fullmatch(fix) and _VOWEL.sub("", word) == _VOWEL.sub("", fix):
            return True
        if self.is_shorthand(word, fix) and _UNSAYABLE.search(word) and not _UNSAYABLE.search(fix):
            return True
        if self._model.is_hindi(fix):
            return _NASAL.sub("n", word) in (_NASAL.sub("n", fix), fix + "h")
        return not fix.startswith(word) and self._is_clipping(word)

    def _is_clipping(self, word: str) -> bool:
        """The start of a long word: `algo`, `merch`."""
        if len(word) < (4 if word[-1] in "oi" else 5):
            return False
        at = bisect_left(self._long_words, word)
        return any(len(o) > len(word) + 3 and o.startswith(word) for o in self._long_words[at : at + 5])

    def is_shorthand(self, word: str, fix: str) -> bool:
        """Whether only vowels were left out."""
        return consonants(word) == consonants(fix) and Indel.distance(word, fix) == len(fix) - len(word)

    def joined(self, word: str) -> float:
        """If it is a word with a Hindi one joined on, such as `kabki`, the log count of the rarer."""
        pairs = ((word[:at], word[at:]) for at in range(2, len(word) - 1))
        counts = (
            min(self._counts[first], self._counts[second])
            for first, second in pairs
            if first in self._counts and second in self._counts and self._model.is_hindi(second)
        )
        return math.log1p(max(counts, default=0))

    def as_two_words(self, word: str) -> str | None:
        """`of course` for `offcourse`: a set phrase, run together with a letter doubled."""
        for at in range(2, len(word) - 3):
            first, second = word[:at], word[at + 1 :]
            common = min(self._counts[first], self._counts[second]) >= _EVERYDAY
            if word[at] == first[-1] and common and self._model.lift(first, second) > 2.5:
                return f"{first} {second}"
        return None

    def is_by_ear(self, word: str, fix: str) -> bool:
        """An everyday English word with an e and an i exchanged, which makes it look Hindi: `vedio`."""
        exchanged = re.sub("e([^aeiou]+)i", r"i\1e", word, count=1) == fix
        return exchanged and self._counts[fix] >= _EVERYDAY and not self._model.is_hindi(fix)

    def is_style(self, word: str, fix: str) -> bool:
        """Whether the difference is of a kind that people often choose."""
        if _is_shorthand(word, fix) or self.is_choice(word, fix):
            return True
        # One shorthand is no better than another.
        if not _VOWEL.search(fix):
            return True
        if (len(fix) < 6 and word == fix + fix[-1]) or (word == fix + "s" and self.is_derived(word)):
            return True
        # Hindi has no one spelling: only one slip of the finger can be wrong, and vowels prove none.
        return self._model.is_hindi(fix) and (
            consonants(word) == consonants(fix) or OSA.distance(word, fix) > 1 or self.is_hindi_variant(word)
        )

    def is_own_hindi(self, word: str, fix: str) -> bool:
        """Whether a word that is tagged Hindi is likelier a word of its own than `fix` mistyped."""
        # One vowel short of an everyday word: `thda`.
        fuller = [other for other in candidates.same_consonants(word, self._index) if len(other) > len(word)]
        if any(self._is_everyday(other) and Indel.distance(word, other) == 1 for other in fuller):
            return True
        if self._model.is_hindi(fix):
            if self.is_verb_form(word):
                return True
            # With no vowel it is shorthand or initials, such as `wfh`.
            return not _VOWEL.search(word)
        # Nearly every short Hindi word or name is close to some English word.
        if len(word) <= _SHORT and sorted(word) != sorted(fix):
            as_english, as_hindi = self._model.novelty(word)
            if as_hindi > max(as_english + 2, _PLAUSIBLE * (len(word) + 1)):
                return True
        return any(
            self._is_everyday(other) and OSA.distance(form, other) <= 2
            for form in {word, squeeze(word)}
            for other in candidates.hindi_variants(form, self._index)
        )

    def _is_everyday(self, word: str) -> bool:
        return self._counts[word] >= _EVERYDAY and self._model.is_hindi(word)

    def is_verb_form(self, word: str) -> bool:
        """A common verb's stem with an ending, a dialect's too, or with a helping verb joined on."""
        infinitives = (word[:at] + "na" for at in range(2, len(word) - 1) if word[at:] in _VERB_ENDINGS)
        return any(self._counts[verb] >= _STEM and self._model.is_hindi(verb) for verb in infinitives)

    def _is_glued(self, word: str, fix: str) -> bool:
        """Whether the fix would drop a word that is joined on: `alittle`, `woulda`."""
        pairs = (word.removesuffix(fix), fix), (fix, word.removeprefix(fix))
        return any(
            first + second == word
            and (min(len(first), len(second)) > 1 or "a" in (first, second))
            and self._model.lift(first, second) > 0.3
            for first, second in pairs
        )

    def is_hindi_variant(self, word: str) -> bool:
        return any(map(self._model.is_hindi, candidates.hindi_variants(word, self._index)))

    def is_hindi_inflection(self, word: str) -> bool:
        """A Hindi ending on a Hindi stem, or the Hindi plural of an English word."""
        for ending in _HINDI_ENDINGS:
            stem = word.removesuffix(ending)
            if stem != word and len(stem) > 2:
                if any(
                    self._counts[form] >= _STEM and self._model.is_hindi(form) for form in (stem, stem + "na")
                ):
                    return True
                if ending in ("on", "ein") and self._counts[stem] >= _PART:
                    return True
        return False

    def is_derived(self, word: str) -> bool:
        """A known word with an affix that people add freely."""
        if not (word.startswith(_PREFIXES) or word.endswith(_SUFFIXES) or word[-1] == "s"):
            return False
        stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
        stems += [word.removesuffix(suffix) for suffix in _SUFFIXES if word.endswith(suffix)]
        # After these letters the plural is spelt otherwise, so a bare s is a mistake.
        if word[-1] == "s" and word[-2:-1] not in "syxh":
            stems.append(word[:-1])
        return any(len(stem) > 3 and self._counts[stem] >= _STEM for stem in stems)

    def _is_run_together(self, word: str) -> bool:
        """Two words that people do write side by side, with no space."""
        for at in range(2, len(word) - 1):
            parts = word[:at], word[at:]
            if all(self._counts[part] >= _PART for part in parts) and self._model.lift(*parts) > 1.5:
                return True
        return False
