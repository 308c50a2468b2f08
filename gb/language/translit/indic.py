"""Reads a word in another Indian script: ਮੁੰਡਾ is मुंडा in Devanagari, and நன்றி is `nandri` in Roman letters.

indic-transliteration converts letter for letter. The rules in data/translit/scripts.toml add how each
language says those letters.
"""

import unicodedata
from functools import cache

import regex
from unidecode import unidecode

from gb.shipped import read_toml

# Unicode gives these a block each, in this order after Devanagari's, and a letter has one place in all.
_SCRIPTS = ("bengali", "gurmukhi", "gujarati", "oriya", "tamil", "telugu", "kannada", "malayalam")
_DEVANAGARI_BLOCK, _BLOCK_SIZE = 0x900, 0x80
#: Past this place in a block, each script has signs of its own.
_SHARED_PLACES = 0x70
BLOCKS = {
    script: range(_DEVANAGARI_BLOCK + at * _BLOCK_SIZE, _DEVANAGARI_BLOCK + (at + 1) * _BLOCK_SIZE)
    for at, script in enumerate(_SCRIPTS, 1)
}
#: Their languages share few short words with Hindi: `రండి` (randi) is Telugu for "please come".
SOUTHERN = _SCRIPTS[4:]
# In ISO 15919, where `kh` is one consonant.
_VOWEL, _CONSONANT = "[aāiīuūeēoō]", "(?:[^aāiīuūeēoō]h?)"


def script_of(word: str) -> str | None:
    """Return the script of a word's first letter, if it is one of these."""
    first = ord(word[0]) if word else 0
    return next((script for script, block in BLOCKS.items() if first in block), None)


def to_devanagari(word: str, script: str) -> str:
    typed = _respelt(unicodedata.normalize("NFC", word), script, "letters")
    return "".join(map(_devanagari_twin, _convert(typed, script, "devanagari")))


def has_own_spelling(script: str) -> bool:
    """Whether its words are spelt by `to_roman`, as the Hindi model would misread them."""
    return bool(_rules(script, "roman"))


def to_roman(word: str, script: str) -> str:
    iso = _convert(to_devanagari(word, script), "devanagari", "iso")
    spelt = _respelt(_respelt(unicodedata.normalize("NFC", iso), script, "roman"), "all", "roman")
    return "".join(filter(str.isalpha, unidecode(spelt).lower()))


def _convert(word: str, source: str, target: str) -> str:
    # Imported late, since most chats never need its memory.
    from indic_transliteration import sanscript

    return str(sanscript.transliterate(word, source, target))


def _devanagari_twin(letter: str) -> str:
    """The library knows Sanskrit's letters, and leaves newer ones, such as the nukta, as they were."""
    if not script_of(letter):
        return letter
    place = ord(letter) % _BLOCK_SIZE
    return chr(_DEVANAGARI_BLOCK + place) if place < _SHARED_PLACES else ""


def _respelt(word: str, script: str, stage: str) -> str:
    for pattern, replacement in _rules(script, stage):
        word = pattern.sub(replacement, word)
    return word


@cache
def _rules(script: str, stage: str) -> list[tuple[regex.Pattern[str], str]]:
    return [
        (regex.compile(pattern.format(V=_VOWEL, C=_CONSONANT)), replacement)
        for pattern, replacement in read_toml("translit/scripts.toml")[script].get(stage, ())
    ]
