"""One small function for each way to disguise letters. Each works inside one word, so spans never move."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby

import regex
from unidecode import unidecode

from gb.language.gaali.lexicon import read_table

_LETTERS = read_table("letters")
LEET: dict[str, str] = _LETTERS["leet"]
_LOOKALIKES = {ord(twin): letter for letter, twins in _LETTERS["lookalikes"].items() for twin in twins}
# Black circles, black squares and flag letters, which Unicode does not decompose.
_BOXED = {first + i: chr(ord("a") + i) for first in (0x1F150, 0x1F170, 0x1F1E6) for i in range(26)}
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}+")
_ACCENTED = regex.compile(r"[[\p{Latin}\p{Inherited}]--\p{ASCII}]+", regex.V1)
_PILED_MARKS = regex.compile(r"(\p{M}{4})\p{M}+")
_DRAWN_OUT = re.compile("(?<=ा)[आअ]{2,}|(?<=[िी])[इई]{2,}|(?<=[ुू])[उऊ]{2,}|(?<=े)ए{2,}|(?<=ो)ओ{2,}")
_REPEATS = re.compile(r"(.)\1+")
# The nukta is optional in chat, and the two nasal marks are used for each other.
_DEVANAGARI = {0x093C: None, 0x0901: "\u0902", 0x0929: "न", 0x0931: "र"}
_SOUNDS = (("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("ph", "f"), ("q", "k"), ("iy", "y"))


def drop_invisible(word: str) -> str:
    return _INVISIBLE.sub("", word)


def plain_font(word: str) -> str:
    if is_devanagari(word):
        return word
    composed = unicodedata.normalize("NFC", word)
    plain = unicodedata.normalize("NFKC", composed).translate(_BOXED).lower()
    return word if plain == composed else plain


def swap_lookalikes(word: str) -> str:
    return word.translate(_LOOKALIKES)


def strip_accents(word: str) -> str:
    return _ACCENTED.sub(lambda match: unidecode(match[0]).lower(), word)


def shorten_vowels(word: str) -> str:
    """Devanagari draws a vowel out by writing it again in full: चूऊऊ."""
    return _DRAWN_OUT.sub("", word)


_NORMALISERS: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("invisible characters", drop_invisible),
    ("fancy font", plain_font),
    ("look-alike letters", swap_lookalikes),
    ("accents", strip_accents),
    ("stretched", shorten_vowels),
)


def normalise(word: str) -> tuple[str, tuple[str, ...]]:
    """A lower-case word in plain letters, and the names of the disguises taken off it."""
    if word.isascii():
        return word, ()
    # Unicode normalisation is quadratic in a pile of marks.
    word = _PILED_MARKS.sub(r"\1", word)
    disguises = []
    for name, normaliser in _NORMALISERS:
        plain = normaliser(word)
        if plain != word:
            word = plain
            disguises.append(name)
    return unicodedata.normalize("NFC", word).translate(_DEVANAGARI), tuple(disguises)


def is_devanagari(word: str) -> bool:
    return "\u0900" <= word[:1] <= "\u097f"


def squeeze(word: str) -> str:
    return _REPEATS.sub(_first, word)


def _first(match: re.Match[str]) -> str:
    return match[1]


def is_stretch_of(typed: str, form: str) -> bool:
    """Whether `typed` is `form` with letters repeated. "asss" is a stretch of "ass"; "aaas" is not."""
    return squeeze(typed) == squeeze(form) and all(
        len(list(long)) >= len(list(short))
        for (_, long), (_, short) in zip(groupby(typed), groupby(form), strict=True)
    )


def sound(word: str) -> str:
    """One key for the many Roman spellings of a Hindi word."""
    for spelling, plain in _SOUNDS:
        word = word.replace(spelling, plain)
    return squeeze(word)
