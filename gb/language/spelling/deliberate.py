"""Recognises words that are in no list but were typed on purpose: slang, shorthand, play and coinages.

Other spellings of Hindi words are not listed here. The trees of `decision` learn those from examples.
"""

import re
from bisect import bisect_left
from collections import Counter

from rapidfuzz.distance import Indel

from gb.language.sounds import consonants
from gb.language.spelling import candidates
from gb.language.spelling.index import Index
from gb.language.spelling.model import UNSEEN, SpellingModel
from gb.language.spelling.ranking import Context
from gb.language.spelling.verbs import Verbs
from gb.language.stretching import is_playful
from gb.shipped import read_lines

_VOWELS = frozenset("aeiouy")
_CLITICS = ("'s", "'ll", "'d", "'ve", "'re")
_PREFIXES = ("un", "re", "de", "non", "pre", "mis", "anti", "over", "under", "sub", "super", "semi", "multi")
_SUFFIXES = ("ish", "ness", "less", "like", "wala", "wali", "wale", "giri", "baaz", "baazi", "panti", "ji")
#: The nasal dot, which is written as either letter: `sanbandh`, `sambandh`.
_NASAL = re.compile("m(?=[bp])|(?<=[eou])m$")
#: A poor speller writes what can be said, so these leave a vowel out on purpose: `aftr`, `txting`.
_UNSAYABLE = re.compile("[^aeiouyrlh][lmnr]$|lm$|^[^aeiouy]{3}")
#: The `edi` of `vedio`.
_E_THEN_I = re.compile("e([^aeiou]+)i")
#: Friends say these too often to say them plainly.
_PLAYED_WITH = frozenset(
    [
        "thank",
        "thanks",
        "thankyou",
        "sorry",
        "please",
        "hello",
        "welcome",
        "congrats",
        "okay",
        "night",
        "morning",
        "love",
        "cute",
        "nice",
    ]
)
_SOME_HINDI = 0.15
#: In log odds, by a word's letters.
_LOOKS_HINDI = 2.0
# Counts, per billion words.
_STEM, _PART, _EVERYDAY = 300, 3_000, 10_000


def _without_vowels(word: str) -> str:
    return "".join(letter for letter in word if letter not in _VOWELS)


def _only_drops_vowels(word: str, fix: str) -> bool:
    return consonants(word) == consonants(fix) and Indel.distance(word, fix) == len(fix) - len(word)


class Deliberate:
    """Tells a writer's choice from a mistake."""

    def __init__(self, counts: Counter[str], model: SpellingModel, index: Index) -> None:
        self._counts = counts
        self._model = model
        self._index = index
        self.verbs = Verbs(counts, model)
        self._long_words = sorted(word for word, count in counts.items() if count >= _PART and len(word) > 7)
        self._slang = {word for line in read_lines("spelling/slang.txt") for word in line.split()}

    def is_meant(self, word: str, context: Context) -> bool:
        """Whether the word explains itself, so that no fix need be looked for."""
        # The stem of a possessive may be any name.
        if word in self._slang or is_playful(word) or word.endswith(_CLITICS) or self._is_run_together(word):
            return True
        may_be_hindi = context.hindi >= _SOME_HINDI or not (context.before or context.after)
        if may_be_hindi and len(word) > 4 and self.verbs.analogies(word):
            return True
        if _VOWELS.isdisjoint(word) and candidates.same_consonants(word, self._index):
            return True
        # A Hindi word or name that is two edits from any known one is no slip of the thumb.
        as_english, as_hindi = self._model.novelty(word)
        return as_hindi > as_english + _LOOKS_HINDI and 1 not in candidates.close(word, self._index).values()

    def is_choice(self, word: str, fix: str) -> bool:
        """Whether the difference is of a kind that is never worth a correction."""
        if self._is_by_ear(word, fix) or self._is_glued(word, fix):
            return True
        # Not `untill`, which is a real mistake.
        if word == fix + fix[-1] and word[-1] != "l":
            return True
        if fix in _PLAYED_WITH and _without_vowels(word) == _without_vowels(fix):
            return True
        is_unsayable = _UNSAYABLE.search(word) and not _UNSAYABLE.search(fix)
        # Nobody misses two vowels by accident: `alrdy`.
        if _only_drops_vowels(word, fix) and (is_unsayable or len(fix) - len(word) > 1):
            return True
        if self._model.is_hindi(fix):
            return _NASAL.sub("n", word) in (_NASAL.sub("n", fix), fix + "h")
        # The vocabulary has `hackathon` but not its plural, and `microservices` but not its singular.
        if fix == word + "s" or (word == fix + "s" and self.is_derived(word)):
            return True
        return not fix.startswith(word) and self._is_clipping(word)

    def _is_by_ear(self, word: str, fix: str) -> bool:
        """Whether it is spelt as it is said: `goin`, `guyz`, `boi`, `gurl`, `mazaal`."""
        respelt = [word + "g", word.replace("'", ""), word.replace("oi", "oy")]
        if word.endswith("z"):
            respelt.append(word.rstrip("z") + "s")
        if len(word) <= 5:
            respelt.append(word.replace("ur", "ir"))
        short_vowel = word.replace("aa", "a")
        return fix in respelt or (short_vowel not in (word, fix) and short_vowel in self._counts)

    def _is_clipping(self, word: str) -> bool:
        """Whether it is the start of a long word: `algo`, `merch`."""
        if len(word) < (4 if word[-1] in "oi" else 5):
            return False
        at = bisect_left(self._long_words, word)
        return any(len(o) > len(word) + 3 and o.startswith(word) for o in self._long_words[at : at + 5])

    def as_two_words(self, word: str) -> str | None:
        """The set phrase that was run together with a letter doubled: `of course` for `offcourse`."""
        for at in range(2, len(word) - 3):
            if word[at] == word[at - 1]:
                first, second = word[:at], word[at + 1 :]
                common = min(self._counts[first], self._counts[second]) >= _EVERYDAY
                if common and self._model.lift(first, second) > 2.5:
                    return f"{first} {second}"
        return None

    def exchanges_e_and_i(self, word: str, fix: str) -> bool:
        """Whether it is an everyday English word as Hindi speakers say it, which looks Hindi: `vedio`."""
        exchanged = _E_THEN_I.sub(r"i\1e", word, count=1) == fix
        return exchanged and self._counts[fix] >= _EVERYDAY and not self._model.is_hindi(fix)

    def fuller_hindi(self, word: str) -> float:
        """The log probability of the likeliest Hindi word that has one vowel more."""
        alike = candidates.same_consonants(word, self._index)
        fuller = [other for other in alike if len(other) == len(word) + 1 and _only_drops_vowels(word, other)]
        hindi = filter(self._model.is_hindi, fuller)
        return max((self._model.frequency(other, hindi=1) for other in hindi), default=UNSEEN)

    def may_be_style(self, word: str, fix: str) -> bool:
        """Whether a valid word may well be a way of writing `fix`: shorthand, or another Hindi spelling."""
        is_shorthand = _VOWELS.isdisjoint(fix) or (_VOWELS.isdisjoint(word) and _only_drops_vowels(word, fix))
        return is_shorthand or self._model.is_hindi(fix)

    def _is_glued(self, word: str, fix: str) -> bool:
        """Whether the fix would drop a word that is joined on: `alittle`, `woulda`."""
        pairs = (word.removesuffix(fix), fix), (fix, word.removeprefix(fix))
        return any(
            first + second == word
            and (min(len(first), len(second)) > 1 or "a" in (first, second))
            and self._model.lift(first, second) > 0.3
            for first, second in pairs
        )

    def is_derived(self, word: str) -> bool:
        """Whether it is a known word with an affix that people add freely: `unfunny`, `chaiwala`."""
        if not (word.startswith(_PREFIXES) or word.endswith(_SUFFIXES) or word[-1] == "s"):
            return False
        stems = [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
        stems += [word.removesuffix(suffix) for suffix in _SUFFIXES if word.endswith(suffix)]
        # After these letters the plural is spelt otherwise, so a bare s is a mistake.
        if word[-1] == "s" and word[-2:-1] not in "syxh":
            stems.append(word[:-1])
        return any(len(stem) > 3 and self._counts[stem] >= _STEM for stem in stems)

    def _is_run_together(self, word: str) -> bool:
        """Whether it is two words that people do write side by side, with no space: `thankgod`."""
        count = self._counts.get
        for at in range(2, len(word) - 1):
            first, second = word[:at], word[at:]
            if (
                count(first, 0) >= _PART
                and count(second, 0) >= _PART
                and self._model.lift(first, second) > 1.5
            ):
                return True
        return False
