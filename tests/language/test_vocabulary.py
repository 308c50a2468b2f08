import gzip
import pickle
from collections import Counter

import pytest

from gb.language import vocabulary
from gb.language.vocabulary import Vocabulary


@pytest.fixture
def words(tmp_path, monkeypatch):
    path = tmp_path / "words.tsv.gz"
    path.write_bytes(gzip.compress(b"chai\t7\ntea\t3\n"))
    monkeypatch.setattr(vocabulary, "WORDS", path)
    return path


def test_shipped_words_are_valid_ones_only():
    shipped = Vocabulary(None)
    assert [
        w for w in ("the", "nahi", "nhi", "colour", "color", "doesn't", "linux") if w not in shipped
    ] == []
    assert [w for w in ("teh", "recieve", "familly", "adress", "definately") if w in shipped] == []
    assert shipped.counts["the"] > shipped.counts["family"] > shipped.counts["phonetics"] > 0


def test_second_start_reads_the_cache(words, tmp_path, monkeypatch):
    Vocabulary(tmp_path / "cache")
    monkeypatch.setattr(vocabulary, "_parse", None)
    counts = Vocabulary(tmp_path / "cache").counts
    assert isinstance(counts, Counter)
    assert counts == {"chai": 7, "tea": 3}
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["vocabulary.pickle"]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda good: good[:-5], lambda good: good[:32] + pickle.dumps(Counter(other=1))]
)
def test_damaged_cache_is_rebuilt(words, tmp_path, damage):
    Vocabulary(tmp_path)
    cache = tmp_path / "vocabulary.pickle"
    good = cache.read_bytes()
    cache.write_bytes(damage(good))
    assert Vocabulary(tmp_path).counts == {"chai": 7, "tea": 3}
    assert cache.read_bytes() == good


def test_outdated_cache_is_rebuilt(words, tmp_path):
    Vocabulary(tmp_path)
    words.write_bytes(gzip.compress(b"lassi\t2\n"))
    assert Vocabulary(tmp_path).counts == {"lassi": 2}


def test_works_when_the_cache_cannot_be_written(words):
    assert "chai" in Vocabulary(words / "not a folder")
