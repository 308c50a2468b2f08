"""Turns a word's fancy, accented or look-alike letters into plain ones: `𝔰𝔥𝔦𝔱` is `shit`."""

import re
import unicodedata
from collections.abc import Callable

import regex
from unidecode import unidecode

from gb.shipped import read_toml

_LETTERS = read_toml("gaali/letters.toml")
LEET: dict[str, str] = _LETTERS["leet"]
_LOOKALIKES = {ord(twin): letter for letter, twins in _LETTERS["lookalikes"].items() for twin in twins}
# Black circles, black squares and flag letters, which Unicode does not decompose.
_BOXED = {first + i: chr(ord("a") + i) for first in (0x1F150, 0x1F170, 0x1F1E6) for i in range(26)}
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}+")  # A zero-width space, U+200B.
_ACCENTED = regex.compile(r"[[\p{Latin}\p{Inherited}]--\p{ASCII}]+", regex.V1)  # The `í` of `shít`.
_PILED_MARKS = regex.compile(r"(\p{M}{4})\p{M}+")  # Five or more accents on one letter, as in Zalgo text.
# Devanagari draws a vowel out by writing it again in full: चूऊऊ.
_DRAWN_OUT = re.compile("(?<=ा)[आअ]{2,}|(?<=[िी])[इई]{2,}|(?<=[ुू])[उऊ]{2,}|(?<=े)ए{2,}|(?<=ो)ओ{2,}")
# The nukta is optional in chat, and the two nasal marks are used for each other.
_DEVANAGARI = {0x093C: None, 0x0901: "\u0902", 0x0929: "न", 0x0931: "र"}


def plain_font(word: str) -> str:
    if is_devanagari(word):
        return word
    composed = unicodedata.normalize("NFC", word)
    plain = unicodedata.normalize("NFKC", composed).translate(_BOXED).lower()
    return word if plain == composed else plain


_NORMALISERS: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("invisible characters", lambda word: _INVISIBLE.sub("", word)),
    ("fancy font", plain_font),
    ("look-alike letters", lambda word: word.translate(_LOOKALIKES)),
    ("accents", lambda word: _ACCENTED.sub(lambda match: unidecode(match[0]).lower(), word)),
    ("stretched", lambda word: _DRAWN_OUT.sub("", word)),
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
