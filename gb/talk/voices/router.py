"""Tells a voice's in-world remarks from general chat."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

import numpy as np

from gb.talk.voices.general import LANGUAGES, bare_words, counts


def fit(texts: Sequence[str]) -> dict[str, Any]:
    own = Counter(word for text in texts for word in bare_words(text))
    general: dict[str, float] = {}
    for table in map(counts, LANGUAGES):
        for word, share in zip(table.words, table.uses / table.uses.sum(), strict=True):
            general[word] = max(general.get(word, 0), share)
    total = own.total() + 1
    weights = {
        crc32(word.encode()): math.log(0.1 + 0.9 * own[word] / total / general.get(word, 1e-6))
        for word in [*own, *general]
    }
    keys = sorted(weights)
    return {"keys": np.array(keys, np.uint32), "weights": np.array([weights[k] for k in keys], np.float16)}


class Router:
    def __init__(self, tables: Mapping[str, Any]) -> None:
        self._keys, self._weights = tables["keys"], tables["weights"]

    def in_world(self, text: str) -> float:
        keys = np.array([crc32(word.encode()) for word in bare_words(text)], np.uint32)
        at = np.searchsorted(self._keys, keys) % len(self._keys)
        return 0.5 + 0.5 * math.tanh(float(self._weights[at][self._keys[at] == keys].sum()) / 2 - 0.5)
