"""Finds which listed gaali a word is, however it was typed: `sh1t` and `shiiit` are `shit`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from jellyfish import damerau_levenshtein_distance
from unidecode import unidecode

from gb.language.gaali.lexicon import GaaliEntry, Lexicon
from gb.language.gaali.normalisers import LEET, is_devanagari, normalise
from gb.language.sounds import gaali_sound
from gb.language.stretching import is_stretch_of, squeeze, unstretch
from gb.language.translit import indic

#: Longer words are not cached, nor searched for slips and masks.
LONGEST = 32
MASKS = "*#%_-.?×•"
_STARS = re.compile(r"\*+")  # Stars in place of letters: the `**` of `f**k`.
_SHORT_VOWELS = str.maketrans("ूीऊई", "ुिउइ")
_NOT_IN_SKELETON = str.maketrans("wzq", "vjk", "aeiouyhn'")
_VOWELS = str.maketrans("", "", "aeiouy")
# With fewer consonants, shorthand for a gaali is shorthand for much else.
_SHORTHAND_LENGTH = 5
# Below this length a gaali is one slip from too many names and shorthands.
_SLIP_LENGTH = 7
_TELLING_INITIALS = "abcfms"


class WordReading(NamedTuple):
    #: The lexicon's spelling if there is one, else the word in plain letters.
    word: str
    entry: GaaliEntry | None = None
    disguises: tuple[str, ...] = ()

    def through(self, *disguises: str) -> "WordReading":
        return self._replace(disguises=tuple(dict.fromkeys(disguises + self.disguises)))


class WordReader:
    def __init__(
        self, lexicon: Lexicon, spellings: Callable[[str], Sequence[str]], is_word: Callable[[str], bool]
    ) -> None:
        self._lexicon = lexicon
        self._spellings = spellings
        self._is_word = is_word
        self._cached = lru_cache(maxsize=8_000)(self._read)
        # A gaali that no innocent word contains: the `fuck` of `abfuckinglutely`.
        self._cores = re.compile("|".join(sorted(lexicon.cores, key=len, reverse=True)))
        self._squeezed: dict[str, list[str]] = {}
        for form in [*lexicon.forms, *sorted(lexicon.phrase_words.difference(lexicon.forms))]:
            self._squeezed.setdefault(squeeze(form), []).append(form)
        roman = {form: entry for form, entry in lexicon.forms.items() if form.isascii()}
        by_ear = [form for form, entry in roman.items() if entry.word in lexicon.by_ear]
        self._sounds = {gaali_sound(form): form for form in reversed(by_ear)}
        self._skeletons = {_skeleton(form) for form in by_ear}
        self._by_consonants: dict[str, list[str]] = {}
        for form in by_ear:
            consonants = form.translate(_VOWELS)
            # A form that is already clipped has too little left: "phnch" is pahunch, not "pehncho".
            if len(consonants) >= _SHORTHAND_LENGTH and not roman[form].sense and consonants[-2:] != "ch":
                self._by_consonants.setdefault(consonants, []).append(form)
        devanagari = [
            form for form, entry in lexicon.forms.items() if is_devanagari(form) and not entry.sense
        ]
        self._short_vowelled = {form.translate(_SHORT_VOWELS): form for form in devanagari if len(form) >= 5}
        # Canonical words go first, so that a mask with many answers gets the likeliest.
        self._by_length: dict[int, list[str]] = {}
        self._by_start: dict[tuple[str, int], list[str]] = {}
        for form in sorted(roman, key=lambda form: form != roman[form].word) + devanagari:
            word, _, _, sense = lexicon.forms[form]
            if form not in lexicon.everyday:
                self._by_length.setdefault(len(form), []).append(form)
            # Only the best-known forms are worth a guess at a slip: "Murthal" is no "mutthal".
            if form in (word, f"{word}s", f"{word}ing") or (word in lexicon.by_ear and not sense):
                self._by_start.setdefault((form[:2], len(form)), []).append(form)

    def read(self, word: str) -> WordReading:
        """Find which gaali a lower-case word is, if any."""
        return self._cached(word) if len(word) <= LONGEST else self._read(word)

    def read_exactly(self, word: str) -> WordReading | None:
        """The gaali that `word` is, plain or stretched, with no guess at misspellings."""
        entry = self._lexicon.forms.get(word)
        reading = WordReading(word, entry) if entry else self._stretched(word)
        return reading if reading and reading.entry else None

    def _read(self, typed: str) -> WordReading:
        word, disguises = normalise(typed)
        word = word.removesuffix("'s")
        if not word.isascii() and len(word) <= LONGEST and (script := indic.script_of(word)):
            return self._in_other_script(word, script).through(*disguises)
        lexicon = self._lexicon
        if word in lexicon.forms or word in lexicon.phrase_words or word in lexicon.innocent:
            return WordReading(word, lexicon.forms.get(word), disguises)
        reading = self._stretched(word) or self._run_together(word)
        if not reading and len(word) <= LONGEST:
            if is_devanagari(word):
                reading = self._respelt_devanagari(word)
            elif word.isascii():
                reading = self._misspelt(word) if word.isalpha() else self._unmasked(word)
                reading = reading or self._joined(word)
        reading = reading or WordReading(word)
        return reading.through(*disguises) if disguises else reading

    def _in_other_script(self, word: str, script: str) -> WordReading:
        """Read a word in Gurmukhi, Tamil or the like as Devanagari, or failing that by its Roman spelling."""
        lexicon = self._lexicon
        if script not in indic.SOUTHERN:
            reading = self._read(indic.to_devanagari(word, script))
            # A guess by ear is a guess at Hindi: Gujarati's ભરવી (to fill) is no `bhadwi`.
            is_listed = reading.entry or reading.word in lexicon.phrase_words
            if is_listed and is_devanagari(reading.word):
                return reading
        roman = next(iter(self._spellings(word)), word)
        if not (entry := lexicon.forms.get(roman)):
            return WordReading(roman)
        # A short Hindi or English gaali is an everyday word in some other language.
        shortest = _SLIP_LENGTH - (roman == entry.word and script not in indic.SOUTHERN)
        return WordReading(roman, entry if entry.word in lexicon.regional or len(roman) >= shortest else None)

    def _as(self, form: str, disguise: str) -> WordReading:
        return WordReading(form, self._lexicon.forms.get(form), (disguise,))

    def _stretched(self, word: str) -> WordReading | None:
        forms = [form for form in self._squeezed.get(squeeze(word), ()) if is_stretch_of(word, form)]
        if not forms:
            return None
        form = max(forms, key=len)
        doubled = unstretch(word, 2)
        if doubled in self._lexicon.innocent:
            return None
        reading = self._as(form, "stretched")
        by_ear = reading.entry is not None and reading.entry.word in self._lexicon.by_ear
        # One doubled letter often makes another word: "mcc", "assess", "chhutiya".
        if doubled == word and (len(form) < 3 or _is_aspirated(word) or (not by_ear and self._is_word(word))):
            return None
        # "assss" may as well be a long "as".
        if reading.entry and squeeze(word) in self._lexicon.short_words:
            return reading._replace(entry=reading.entry._replace(sense="unsure"))
        return reading

    def _run_together(self, word: str) -> WordReading | None:
        core = self._cores.search(word)
        return WordReading(word, self._lexicon.cores[core[0]]) if core else None

    def _joined(self, word: str) -> WordReading | None:
        """Read a gaali that has a common word or an ending attached: `kyabc`, `lavdyasarkha`."""
        if self._is_word(word):
            return None
        lexicon = self._lexicon
        for start in (at for at in range(len(word) - 1) if word[:at] in lexicon.before):
            for end in range(len(word), start + 1, -1):
                stem, rest = word[start:end], word[end:]
                # Two letters and an ending are shorthand for something else: "bccha" is a child.
                endings = lexicon.after if len(stem) > 2 else lexicon.before
                if stem in lexicon.stems and (rest in endings or rest in lexicon.stems):
                    return WordReading(word, lexicon.forms[stem], ("joined",))
        return None

    def _romanised(self, word: str) -> WordReading | None:
        # छ and ट are lost in Roman letters, where छुट्टियां (holidays) becomes "chutiya".
        if "छ" in word or "ट" in word or _skeleton(unidecode(word).lower()) not in self._skeletons:
            return None
        spellings = self._spellings(word)
        for spelling in spellings:
            entry = self._lexicon.forms.get(spelling)
            exact = entry and entry.word == spelling == spellings[0]
            if entry and (exact or len(spelling) >= _SLIP_LENGTH - 1) and entry.word in self._lexicon.by_ear:
                return WordReading(spelling, entry)
            if self._is_word(spelling):
                break
        return None

    def _respelt_devanagari(self, word: str) -> WordReading | None:
        if "*" in word:
            return self._starred(word)
        # Long and short vowels are often swapped.
        form = self._short_vowelled.get(word.translate(_SHORT_VOWELS))
        return self._as(form, "misspelt") if form else self._romanised(word)

    def _starred(self, word: str) -> WordReading | None:
        """Read a word whose stars hide more or fewer letters than their number: `m*****chod`, `चू*या`."""
        shown = _STARS.split(word)
        letters, open_ended = len("".join(shown)), not shown[-1]
        # Stars after a short word close bold text, or mark a correction.
        if len(shown) > 3 or letters < 3 + (open_ended or word.isascii()) or (open_ended and word[-2] != "*"):
            return None
        # Each star may hide a syllable: `चू*या` becomes `चू.{1,3}या`.
        gaps = [f".{{1,{2 * len(stars) + 1}}}" for stars in _STARS.findall(word)]
        fits = re.compile("".join(map(str.__add__, map(re.escape, shown), [*gaps, ""]))).fullmatch
        for extra in (0, -1, 1, -2, 2, 3, 4):
            for form in filter(fits, self._by_length.get(len(word) + extra, ())):
                if not open_ended or self._lexicon.forms[form].severity == 3:
                    return self._as(form, "masked")
        return None

    def _misspelt(self, word: str) -> WordReading | None:
        if _is_aspirated(word):
            return None
        form = self._sounds.get(gaali_sound(word))
        if form and (len(form) >= _SLIP_LENGTH or not self._is_word(word)):
            return self._as(form, "misspelt")
        if len(word) < 4 or self._is_word(word):
            return None
        for form in self._by_consonants.get(word.translate(_VOWELS), ()):
            if _is_shortened(word, form):
                return self._as(form, "misspelt")
        form = next(self._one_slip_from(word), None)
        if not form:
            return None
        # The slip may as well have been made in an innocent word: "shutting", "mustard".
        rivals = _slips(word) if len(form) >= _SLIP_LENGTH else [*_swaps(word), word + word[-1]]
        if len(form) < 9 and any(self._is_innocent(rival) for rival in rivals):
            return None
        return self._as(form, "misspelt")

    def _is_innocent(self, word: str) -> bool:
        return self._is_word(word) and not (
            self.read_exactly(word) or self._cores.search(word) or gaali_sound(word) in self._sounds
        )

    def _one_slip_from(self, word: str) -> Iterator[str]:
        forms = self._lexicon.forms
        for form in _swaps(word):
            entry = forms.get(form)
            if entry and entry.word == form and form[0] == word[0] and (len(form) > 4 or not entry.sense):
                yield form
        for length in range(max(len(word) - 1, _SLIP_LENGTH), len(word) + 2):
            for form in self._by_start.get((word[:2], length), ()):
                # One slip leaves the start or the end as it was, which is quicker to test.
                is_near = word[:4] == form[:4] or word[-2:] == form[-2:]
                if is_near and damerau_levenshtein_distance(word, form) <= 1:
                    yield form

    def _unmasked(self, word: str) -> WordReading | None:
        """Read a word with digits or signs in place of letters: `sh1t`, `f**k`."""
        letters = sum(char.isalpha() for char in word)
        masks = sum(char in MASKS for char in word)
        if not letters or word[0] in MASKS or sum(char.isdigit() for char in word) > letters:
            return None
        # Stars after a word mark it as the mending of a typo: `Gn**`.
        may_be_masked = word.startswith(("sh", "ch", "bh")) or word[1:2] in "aeiou"
        if letters == 2 and word.rstrip("*").isalpha() and not may_be_masked:
            return None
        # One letter is enough for f***, but p**** is a password.
        if letters == 1 and masks and (word[0] not in _TELLING_INITIALS or word.count("*") < 2):
            return None
        if not all(char.isalpha() or char in LEET or char in MASKS for char in word):
            return None
        options = [ascii_lowercase if char in MASKS else LEET.get(char, char) for char in word]
        for form in self._by_length.get(len(word), ()):
            fits = form[0] in options[0] and all(map(str.__contains__, options, form))
            # b*c is arithmetic and mk8 a model, not a gaali hidden twice.
            if fits and (len(form) > 3 or form == "ass"):
                return self._as(form, "masked" if masks else "leet")
        if masks:
            return self._starred(word) if "**" in word and word[-1] != "*" else None
        reading = self.read_exactly("".join(option[0] for option in options))
        return reading.through("leet") if reading and letters > 2 and len(reading.word) > 3 else None


def _is_aspirated(word: str) -> bool:
    """Whether a doubled letter marks an innocent word: chhod is to leave, and chuttiyon are holidays."""
    return word.startswith(("chh", "chutti"))


def _is_shortened(word: str, form: str) -> bool:
    """Whether `word` is `form` with letters left out: `hrmkhor`."""
    letters = iter(form)
    return all(letter in letters for letter in word)


def _skeleton(word: str) -> str:
    return squeeze(word.translate(_NOT_IN_SKELETON).replace("r", "d"))


def _swaps(word: str) -> list[str]:
    return [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)]


def _slips(word: str) -> Iterator[str]:
    yield from _swaps(word)
    for i in range(len(word) + 1):
        for letter in ("", *ascii_lowercase):
            yield word[:i] + letter + word[i + 1 :]
            yield word[:i] + letter + word[i:]
