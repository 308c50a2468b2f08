"""The transliterator's tables on disk, and a back-off n-gram model that reads one."""

from array import array
from pathlib import Path

import marisa_trie

START, END = "^", "$"
#: Steps to one nat; a stored figure is one byte.
SCALE = 12


class NgramTable:
    """Strings, each with a fixed number of small positive figures."""

    def __init__(self, path: Path) -> None:
        self.keys = marisa_trie.Trie().mmap(str(path.with_suffix(".marisa")))
        self.steps = array("B", path.with_suffix(".bin").read_bytes())

    def figure(self, key: str) -> float:
        """For a table with one figure a key: that figure, or 0."""
        index: int | None = self.keys.get(key)
        return 0.0 if index is None else self.steps[index] / SCALE


class Ngrams(NgramTable):
    """A model of characters. Each n-gram has a cost (minus its log probability) and a back-off cost."""

    def cost(self, history: str, symbol: str) -> int:
        """The cost, in steps, of `symbol` after `history`."""
        find, steps, total = self.keys.get, self.steps, 0
        while (index := find(history + symbol)) is None:
            if not history:
                return total + 255
            if (index := find(history)) is not None:
                total += steps[2 * index + 1]
            history = history[1:]
        return total + steps[2 * int(index)]
