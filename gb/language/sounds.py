"""Keys that are equal for words that sound alike.

`zaroor` is respelt `jarur`, and each key then drops what its job can spare: search keeps `jrur`.
The search index stores `search_sound`, and data/spelling is keyed by the last two, so they are formats.
"""

import re
from functools import lru_cache

import jellyfish

from gb.language.stretching import squeeze, unstretch

#: Writers swap the two nasal signs, and leave out the nukta and the joiners.
PLAIN_SIGNS = str.maketrans("ँ", "ं", "़\u200c\u200d")
_SPELLINGS = {"ee": "i", "oo": "u", "w": "v", "z": "j", "ph": "f", "q": "k", "ck": "k", "chh": "ch"}
#: Any of those: the `oo` of `zaroor`.
_SPELLING = re.compile("|".join(_SPELLINGS))
# A final nasal and the short a, which people write or leave out as they like: `nahin`, `karana`.
_OPTIONAL = re.compile("(?<=..[iuo])n$|(?<=.[aoe]e)n$|(?<=.)a(?=[^iu])")
# Silent letters that Metaphone keeps: receipt, debt, column, psalm, listen, walk.
_SILENT = re.compile("(?<=cei)p(?=t)|(?<=[eu])b(?=t)|(?<=m)n$|^p(?=s)|(?<=s)t(?=en$|le)|(?<=[ao])l(?=k)|'")
_WITHOUT_VOWELS = str.maketrans("", "", "aeiou")


def respell(word: str, but: tuple[str, ...] = ()) -> str:
    """Return the word with one spelling for each sound, except for the spellings in `but`."""
    return _SPELLING.sub(lambda match: match[0] if match[0] in but else _SPELLINGS[match[0]], word)


def search_sound(word: str) -> str:
    return _OPTIONAL.sub("", squeeze(respell(unstretch(word.removesuffix("'s").replace("'", ""), 2))))


def gaali_sound(word: str) -> str:
    return squeeze(respell(word, but=("ck", "chh")).replace("iy", "y"))


@lru_cache(4096)
def english_sound(word: str) -> str:
    return squeeze(jellyfish.metaphone(_SILENT.sub("", word)))


def without_later_vowels(word: str) -> str:
    return word[:1] + word[1:].translate(_WITHOUT_VOWELS)


@lru_cache(1024)
def consonants(word: str) -> str:
    """What shorthand keeps of a word: `tmrw` for `tomorrow`."""
    return squeeze(without_later_vowels(word))
