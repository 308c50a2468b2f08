"""Compact stand-ins for a dict and a list. A hundred thousand rules as Python objects take 140 MB."""

import pickle
from array import array
from bisect import bisect_left
from typing import Any

_BUCKETS = 256


class IntMap:
    """A map from 64-bit numbers to 32-bit ones, in 12 bytes each."""

    def __init__(self) -> None:
        self._buckets = [(array("q"), array("i")) for _ in range(_BUCKETS)]

    def get(self, key: int) -> int | None:
        keys, values = self._buckets[key % _BUCKETS]
        at = bisect_left(keys, key)
        return values[at] if at < len(keys) and keys[at] == key else None

    def set(self, key: int, value: int) -> None:
        keys, values = self._buckets[key % _BUCKETS]
        at = bisect_left(keys, key)
        if at < len(keys) and keys[at] == key:
            values[at] = value
        else:
            keys.insert(at, key)
            values.insert(at, value)


class PickledList:
    """A list of objects, kept pickled. A record's place is never 0."""

    def __init__(self) -> None:
        self._bytes = bytearray(1)

    def add(self, record: object) -> int:
        place = len(self._bytes)
        self._bytes += pickle.dumps(record)
        return place

    def get(self, place: int) -> Any:
        return pickle.loads(memoryview(self._bytes)[place:])
