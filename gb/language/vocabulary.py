"""The base words and their counts, the same for every chat."""

import contextlib
import gzip
import hashlib
import io
import pickle
from collections import Counter
from pathlib import Path

from gb.shipped import DATA

WORDS = DATA / "spelling" / "words.tsv.gz"
_FORMAT = b"vocabulary 1"
_SEAL_BYTES = 32


class Vocabulary:
    """Valid English and Hindi words in lower case. `counts` is per billion words, in the file's order."""

    def __init__(self, cache_dir: Path | None) -> None:
        source = WORDS.read_bytes()
        cache = cache_dir / "vocabulary.pickle" if cache_dir else None
        counts = _load(cache, source) if cache else None
        if counts is None:
            counts = _parse(source)
            if cache:
                # Only a cache: a full or read-only disk costs a slower start and nothing else.
                with contextlib.suppress(OSError):
                    _save(cache, source, counts)
        self.counts: Counter[str] = counts

    def __contains__(self, word: str) -> bool:
        return word in self.counts


def _parse(source: bytes) -> Counter[str]:
    counts: Counter[str] = Counter()
    with gzip.open(io.BytesIO(source), "rt", encoding="ascii") as lines:
        for line in lines:
            word, count = line.split("\t")
            counts[word] = int(count)
    return _shared(counts)


def _seal(source: bytes, pickled: bytes) -> bytes:
    """Return a checksum that changes when the shipped words do, and when the pickle is damaged."""
    digest = hashlib.blake2b(source, digest_size=_SEAL_BYTES, person=_FORMAT)
    digest.update(pickled)
    return digest.digest()


def _load(cache: Path, source: bytes) -> Counter[str] | None:
    try:
        with cache.open("rb") as file:
            seal, pickled = file.read(_SEAL_BYTES), file.read()
    except OSError:
        return None
    return _shared(pickle.loads(pickled)) if seal == _seal(source, pickled) else None


def _shared(counts: Counter[str]) -> Counter[str]:
    """Make equal counts share one object. A number of its own for each word would take 6 MB."""
    numbers: dict[int, int] = {}
    for word, count in counts.items():
        counts[word] = numbers.setdefault(count, count)
    return counts


def _save(cache: Path, source: bytes, counts: Counter[str]) -> None:
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, protocol=5)
    # No word occurs twice, and a memo of them all would cost megabytes at each start.
    pickler.fast = True
    pickler.dump(counts)
    pickled = buffer.getvalue()
    cache.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    cache.touch(mode=0o600)
    # No need to replace it atomically: a half-written file fails its seal, and is made again.
    cache.write_bytes(_seal(source, pickled) + pickled)
