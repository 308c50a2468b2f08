"""Words that say nothing about what a chat is about: grammar, fillers and laughter."""

import unicodedata
from functools import cache

import regex

from gb.shipped import DATA

_LAUGHTER = regex.compile(
    r"""(?:a|e|b[uw]a|m[uw]a)?(?:h+[aeiou]+){2,}h*|[ah]{4,}|[eh]{4,}|(?:l+o+)+l+[zs]?|l+m+f*a+o+|r+o+t?f+l+
    |x+d+|(?:ह[ािीेैोू]?){2,}""",
    regex.VERBOSE,
)
_LONGEST = 64
_RUN = regex.compile(r"(.)\1+")
_LONG_RUN = regex.compile(r"(.)\1{2,}")
_LAST_RUN = regex.compile(r"(.)\1+$")
# South Indian writers spell the soft t as th: `kartha`, `sakthe`.
_SOUTHERN_T = regex.compile(r"(?<=..)th(?=[aie]$)")
# Writers swap the two nasal signs, and leave out the nukta and the joiners.
_FOLD = str.maketrans({"’": "'", "ँ": "ं", "़": None, "\u200c": None, "\u200d": None})


def is_stop_word(word: str) -> bool:
    """Whether `word` is a Hinglish, Hindi or English stop word, in any case, stretched or not."""
    if len(word) > _LONGEST:
        return True
    word = _fold(word)
    listed, squeezed = _lists()
    if len(word) < 2 or word in listed or _LAUGHTER.fullmatch(word):
        return True
    if _SOUTHERN_T.sub("t", word) in listed:
        return True
    if _LONG_RUN.search(word):
        return _is_stretched(word, squeezed)
    # A double letter counts as stretching only at the end (`haii`): `meet` is not `met`.
    return len(word) > 3 and word[-1] not in "els" and _LAST_RUN.sub(r"\1", word) in listed


def _is_stretched(word: str, squeezed: frozenset[str]) -> bool:
    bare = _RUN.sub(r"\1", word)
    return len(bare) < 2 or bare in squeezed


def _fold(word: str) -> str:
    return unicodedata.normalize("NFKD", word).lower().translate(_FOLD)


@cache
def _lists() -> tuple[frozenset[str], frozenset[str]]:
    """The listed words, and the same with every run of a letter cut to one."""
    words = {
        _fold(word)
        for path in (DATA / "stopwords").glob("*.txt")
        for line in path.read_text(encoding="utf-8").splitlines()
        for word in line.partition("#")[0].split()
    }
    return frozenset(words), frozenset(_RUN.sub(r"\1", word) for word in words)
