"""A mapped hash table from keys to common words. Keys may collide, so callers check what they get."""

import mmap
from collections.abc import Iterable, Sequence
from pathlib import Path
from zlib import crc32

#: The file is BUCKETS + 1 offsets of 32 bits, then word numbers of 16 bits, little-endian.
BUCKETS = 1 << 19
#: How many words, from the start of the vocabulary, are in the index.
INDEXED = 1 << 16
_PREFIX = 7


def bucket(key: str) -> int:
    return crc32(key.encode()) % BUCKETS


def deletes(word: str) -> set[str]:
    """Keys of which two words within two edits share at least one (one edit, for the shortest)."""
    head = word[:_PREFIX]
    once = {head[:i] + head[i + 1 :] for i in range(len(head))}
    if len(head) < 5:
        return {head, *once}
    return {head, *once, *(key[:i] + key[i + 1 :] for key in once for i in range(len(key)))}


class Index:
    def __init__(self, path: Path, words: Sequence[str]) -> None:
        with path.open("rb") as file:
            view = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        self._offsets = view[: 4 * (BUCKETS + 1)].cast("I")
        self._numbers = view[4 * (BUCKETS + 1) :].cast("H")
        self._words = words

    def find(self, keys: Iterable[str]) -> list[str]:
        numbers: set[int] = set()
        for at in map(bucket, keys):
            numbers.update(self._numbers[self._offsets[at] : self._offsets[at + 1]])
        return list(map(self._words.__getitem__, numbers))
