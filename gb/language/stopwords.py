"""Words that say nothing about what a chat is about: grammar, fillers and laughter."""

import unicodedata
from functools import cache

from gb.language.sounds import PLAIN_SIGNS
from gb.language.stretching import LAUGHTER, is_stretched, squeeze
from gb.shipped import DATA, read_lines

_LONGEST = 64


def is_stop_word(word: str) -> bool:
    """Whether `word` is a Hinglish, Hindi or English stop word, in any case, stretched or not."""
    if len(word) > _LONGEST:
        return True
    word = _fold(word)
    listed, squeezed = _lists()
    if len(word) < 2 or word in listed or LAUGHTER.fullmatch(word):
        return True
    # South Indian writers spell the soft t as th: `kartha`, `sakthe`.
    if len(word) > 4 and word.endswith(("tha", "thi", "the")) and word[:-2] + word[-1] in listed:
        return True
    if is_stretched(word):
        return len(bare := squeeze(word)) < 2 or bare in squeezed
    # A double letter counts as stretching only at the end (`haii`): `meet` is not `met`.
    return len(word) > 3 and word[-1] not in "els" and word.rstrip(word[-1]) + word[-1] in listed


def listed_in(language: str) -> list[str]:
    """Return the stop words of one file in data/stopwords."""
    return " ".join(read_lines(f"stopwords/{language}.txt")).split()


def _fold(word: str) -> str:
    return unicodedata.normalize("NFKD", word).lower().translate(PLAIN_SIGNS).replace("’", "'")


@cache
def _lists() -> tuple[frozenset[str], frozenset[str]]:
    """The listed words, and the same with every run of a letter cut to one."""
    words = {_fold(word) for path in (DATA / "stopwords").glob("*.txt") for word in listed_in(path.stem)}
    return frozenset(words), frozenset(map(squeeze, words))
