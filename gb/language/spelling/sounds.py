"""Keys that are equal for words that sound alike."""

import re
from functools import lru_cache

import jellyfish

_HINDI = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("ee|ie$", "i"),
        ("oo", "u"),
        ("ph", "f"),
        ("[vw]", "b"),
        ("z", "j"),
        ("q|ck|c(?!c?h)", "k"),
        ("x", "ks"),
        (r"(.)(?=\1)", ""),
        # Aspiration, glides and nasals are written or not, as the writer likes.
        ("(?<=[bcdfgjkprst])h|(?<=[aeiou])[hn]$", ""),
        ("(?<=[aeiou])(?:y(?=[aei])|n(?=g))", ""),
        ("a[iey]|e[iy]", "e"),
        ("[ao]u", "o"),
        ("y$", "i"),
        # So is the short a, anywhere but at the ends.
        ("(?<=.)a(?=.)", ""),
        (r"(.)(?=\1)", ""),
    )
]
# Silent letters that Metaphone keeps: receipt, debt, column, psalm, listen, walk.
_SILENT = re.compile("(?<=cei)p(?=t)|(?<=[eu])b(?=t)|(?<=m)n$|^p(?=s)|(?<=s)t(?=en$|le)|(?<=[ao])l(?=k)|'")
_VOWELS = re.compile("(?<=.)[aeiou]")
_REPEATS = re.compile(r"(.)(?=\1)")


@lru_cache(1024)
def undoubled(word: str) -> str:
    return _REPEATS.sub("", word)


@lru_cache(4096)
def english_sound(word: str) -> str:
    return undoubled(jellyfish.metaphone(_SILENT.sub("", word)))


@lru_cache(1024)
def hindi_sound(word: str) -> str:
    """The same for the usual Roman spellings of one Hindi word: `paagal`, `pagal`, `pagl`."""
    for pattern, replacement in _HINDI:
        word = pattern.sub(replacement, word)
    return word


@lru_cache(1024)
def consonants(word: str) -> str:
    """What shorthand keeps of a word: `tmrw` for `tomorrow`."""
    return undoubled(_VOWELS.sub("", word))
