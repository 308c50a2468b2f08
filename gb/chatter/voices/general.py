"""How general chat runs: counts of words and word pairs, in English and in Hinglish."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gb.language.tokens import Kind, tokenise
from gb.shipped import DATA

TABLES = DATA / "voices" / "general.npz"
LANGUAGES = ("english", "hinglish")
#: The first two words of every vocabulary: either end of a line, and any word too rare to list.
EDGE, RARE = "|", "?"
_WORDS = (Kind.LATIN, Kind.DEVANAGARI, Kind.FOREIGN)


class Counts(NamedTuple):
    """The uses of words and word pairs in one language's general chat."""

    words: list[str]
    uses: NDArray[np.int64]
    #: Pairs, as places in `words`, in order.
    first: NDArray[np.int64]
    second: NDArray[np.int64]
    pair_uses: NDArray[np.int64]


def bare_words(text: str) -> list[str]:
    """Return a text's words with no case, punctuation or apostrophe, as people type them to a bot."""
    return [
        token.word.replace("'", "") if token.kind in _WORDS else "0"
        for token in tokenise(text)
        if token.kind in _WORDS or token.kind is Kind.NUMERIC
    ]


def pack(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n") if packed.size else []


def counts(language: str) -> Counts:
    with np.load(TABLES) as tables:
        numbers = (tables[f"{language}_{name}"].astype(np.int64) for name in Counts._fields[1:])
        return Counts(unpack(tables[f"{language}_words"]), *numbers)
