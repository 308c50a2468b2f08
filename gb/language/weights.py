"""The tables of log odds in data/languages, keyed by words and by runs of letters."""

from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

import marisa_trie

from gb.shipped import DATA

FOLDER = DATA / "languages"
#: Steps to one unit of log odds; a weight is a signed byte.
SCALE = 16
#: Starts the key of a run of letters. Other keys are a word, or two words with a space between.
LETTERS = "#"


def letter_runs(word: str, longest: int = 5) -> Iterator[str]:
    """The keys of every run of up to `longest` letters in `word`, its two ends included."""
    marked = f"^{word}$"
    for size in range(1, longest + 1):
        for start in range(len(marked) - size + 1):
            yield LETTERS + marked[start : start + size]


class Weights:
    """A read-only table of log odds: a trie of keys, and a byte for each."""

    def __init__(self, keys: Path, steps: Path) -> None:
        self._index = marisa_trie.Trie().mmap(str(keys)).get
        self._steps = array("b", steps.read_bytes())

    def get(self, key: str) -> float | None:
        index: int | None = self._index(key)
        return None if index is None else self._steps[index] / SCALE

    def total(self, keys: Iterable[str]) -> float:
        """The sum of their weights; an absent key weighs nothing."""
        steps = self._steps
        return sum([steps[index] for index in map(self._index, keys) if index is not None]) / SCALE
