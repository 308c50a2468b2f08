"""Reads a Devanagari word as sounds, with its unwritten vowels: कमला is क a म ə ल ा, said `kamla`."""

import unicodedata

import regex

from gb.language.letters import visible

#: The vowel that every bare consonant carries: where speech keeps it, drops it, and at the end of a word.
KEPT, DROPPED, FINAL = "a", "ə", "_"
_NUKTA = "\u093c"
_CONSONANTS, _DOTTED = frozenset("कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसहळ"), frozenset("कखगजडढफ")
_MARKS = frozenset("ािीुूृॄॢॣॆेैॊोौॅॉ")
_VOWELS = frozenset("अआइईउऊऋॠऌॡऎएऐऒओऔऍऑ" + KEPT) | _MARKS
_SIGNS, _VIRAMA = frozenset("ंःँ"), "\u094d"
#: A sign typed twice, as in `हाा`.
_REPEATED_SIGN = regex.compile(r"(\p{M})\1+")
# Letters typed as two keys that draw the same shape, and rare letters with an everyday twin.
_SAME = {
    "अा": "आ", "अो": "ओ", "अौ": "औ", "अॉ": "ऑ", "ाे": "ो", "ाै": "ौ", "आे": "ओ", "आै": "औ", "एे": "ऐ",
    "ाॅ": "ॉ", "ॅं": "ँ", "ँं": "ँ", "ंँ": "ँ", "ॐ": "ओम", "ऎ": "ए", "ऒ": "ओ", "ॆ": "े", "ॊ": "ो",
    "ळ": "ल", "ऍ": "ऐ", "ॲ": "ऐ", "ॅ": "ै", "ॠ": "ऋ", "ॄ": "ृ", "ऌ": "लृ", "ॡ": "लृ", "ॢ": "्लृ",
}  # fmt: skip
#: Any of those: the `अा` of `अाप`.
_VARIANT = regex.compile("|".join(_SAME))


def normalise(word: str) -> str:
    """Return one form for all the ways of typing the same word. Joiners and other invisibles go."""
    word = unicodedata.normalize("NFD", visible(word))
    return _VARIANT.sub(lambda match: _SAME[match[0]], _REPEATED_SIGN.sub(r"\1", word))


def sounds_of(word: str) -> list[str]:
    """The sounds of a normalised word. Whatever has no sound is left out."""
    sounds: list[str] = []
    for letter in word:
        bare = sounds[-1:] == [KEPT]
        if letter in _CONSONANTS:
            sounds += letter, KEPT
        elif letter == _NUKTA:
            if bare and sounds[-2] in _DOTTED:
                sounds[-2] += _NUKTA
        elif letter == _VIRAMA:
            if bare:
                sounds.pop()
        elif letter in _MARKS and bare:
            sounds[-1] = letter
        elif letter != KEPT and (letter in _VOWELS or letter in _SIGNS):
            sounds.append(letter)
    _drop_vowels(sounds)
    return sounds


def _drop_vowels(sounds: list[str]) -> None:
    """Mark each `a` that speech drops: from the right, those between vowel-consonant and consonant-vowel."""
    if len(sounds) > 2 and sounds[-1] == KEPT:
        sounds[-1] = FINAL
    for at in range(len(sounds) - 3, 1, -1):
        if (
            sounds[at] == KEPT
            and (sounds[at - 2] in _VOWELS or sounds[at - 2] in _SIGNS)
            and sounds[at + 1][0] in _CONSONANTS
            and sounds[at + 2] in _VOWELS
        ):
            sounds[at] = DROPPED
