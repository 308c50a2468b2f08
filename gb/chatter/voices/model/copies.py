"""A Bloom filter that knows a long training line, or a long run of one, without holding the text."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from gb.chatter.voices.arrays import Array
from gb.language.letters import ALPHANUMERIC

LONG_LINE = 6
LONG_RUN = 8
_BITS_EACH = 12
_PROBES = 6


def _pieces(text: str) -> Iterator[int]:
    words = ALPHANUMERIC.findall(text.lower().replace("'", "").replace("’", ""))
    if len(words) >= LONG_LINE:
        for start in range(max(len(words) - LONG_RUN, 0) + 1):
            yield zlib.crc32(" ".join(words[start : start + LONG_RUN]).encode())


def _probes(hashes: Array, bits: int) -> Iterator[Array]:
    for _ in range(_PROBES):
        hashes = hashes * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        yield (hashes >> np.uint64(32)) % np.uint64(bits)


def remember(texts: Iterable[str]) -> Array:
    hashes = np.unique(np.fromiter((piece for text in texts for piece in _pieces(text)), np.uint64))
    bits = np.zeros(8 * (len(hashes) * _BITS_EACH // 8 + 64), bool)
    for places in _probes(hashes, len(bits)):
        bits[places] = True
    return np.packbits(bits, bitorder="little")


def is_copy(memory: Array, text: str) -> bool:
    probes = _probes(np.fromiter(_pieces(text), np.uint64), 8 * len(memory))
    return bool(np.all([memory[places // 8] >> places % 8 & 1 for places in probes], axis=0).any())
