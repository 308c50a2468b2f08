"""A mapped hash table from keys to common words. Keys may collide, so callers check what they get.

A key is a word less a letter or two: the typo `freind` and the word `friend` meet at `frend`.
"""

import mmap
from array import array
from collections.abc import Iterable, Mapping
from itertools import combinations, islice
from pathlib import Path
from zlib import crc32

#: The file is BUCKETS + 1 offsets of 32 bits, then word numbers of 16 bits, little-endian.
BUCKETS = 1 << 19
#: How many words, from the start of the vocabulary, are in the index.
INDEXED = 1 << 16
_PREFIX = 7


def bucket(key: str) -> int:
    return crc32(key.encode()) % BUCKETS


def near_keys(word: str) -> set[str]:
    """Those of `deletes` that are enough to find every word one edit away."""
    head = word[:_PREFIX]
    return {head, *map("".join, combinations(head, max(0, len(head) - 1)))}


def far_keys(word: str) -> set[str]:
    head = word[:_PREFIX]
    return set(map("".join, combinations(head, len(head) - 2))) if len(head) > 4 else set()


def deletes(word: str) -> set[str]:
    """Keys of which two words within two edits share at least one (one edit, for the shortest)."""
    return near_keys(word) | far_keys(word)


class Index:
    def __init__(self, path: Path, counts: Mapping[str, int]) -> None:
        with path.open("rb") as file:
            view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        self._offsets = view[: 4 * (BUCKETS + 1)].cast("I")
        self._numbers = view[4 * (BUCKETS + 1) :].cast("H")
        self._words = list(islice(counts, INDEXED))
        self._counts = array("I", islice(counts.values(), INDEXED))

    def find(self, keys: Iterable[str], least: int = 0) -> list[str]:
        """Words with a count of `least` or more. One may come twice: that is cheaper than weeding it out."""
        offsets, numbers, words, counts = self._offsets, self._numbers, self._words, self._counts
        found = b"".join([numbers[offsets[at] : offsets[at + 1]] for at in map(bucket, keys)])
        return [words[number] for number in memoryview(found).cast("H") if counts[number] >= least]
