"""Tells a voice's in-world remarks from general chat: naive Bayes on the TF-IDF of words and word pairs.

Naive Bayes needs only counts of the other side, so it can be fitted with no general chat at hand.

A word that the voice uses 20 times, where as much general chat would use it twice, adds about log(10).
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gb.chatter.voices.general import EDGE, LANGUAGES, Counts, bare_words, counts

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# These were tuned on the benchmark's tuning half.
#: With no evidence either way, a remark is general.
_DOUBT = 0.1
_WORD_PRIOR = 0.1
_PAIR_PRIOR = 0.5
_PAIR_WEIGHT = 0.9
_IDF_POWER = 0.25
#: The weight of a word that neither side has used: mostly slang, a typo or a name from elsewhere.
_UNKNOWN = -1.0
#: The uses assumed in general chat for a word, and at most for a pair, that its counts leave out.
_UNLISTED = 2.5
_LEAST_SHARE = 0.05
_MOST_TERMS = 90_000
#: Weights are stored as whole multiples of this.
_STEP = 1 / 12
_WIDE = 1 << 32


class _TermCounts(NamedTuple):
    """Uses of each word, and of the pairs whose codes (first * _WIDE + second) are listed in order."""

    uses: Floats
    pairs: Integers
    pair_uses: Floats


def _look_up(
    keys: NDArray[Any], values: NDArray[Any], wanted: NDArray[Any], default: Floats | float = 0.0
) -> Floats:
    """The value of each wanted key. `keys` are in order."""
    if not len(keys):
        return np.zeros(len(wanted)) + default
    at = keys.searchsorted(wanted) % len(keys)
    return np.where(keys[at] == wanted, values[at], default)


def _count(texts: Iterable[str], place: dict[str, int]) -> _TermCounts:
    """Count the words and word pairs of texts. Each new word is added to `place`."""
    stream = array("q", [0])
    for text in texts:
        if words := bare_words(text):
            stream.extend(place.setdefault(word, len(place)) for word in [*words, EDGE])
    steps = np.frombuffer(stream, np.int64)
    pairs, pair_uses = np.unique(steps[:-1] * _WIDE + steps[1:], return_counts=True)
    return _TermCounts(
        np.bincount(steps[1:], minlength=len(place)).astype(float), pairs, pair_uses.astype(float)
    )


def _renumber(table: Counts, place: Mapping[str, int]) -> _TermCounts:
    places = np.array([place[word] for word in table.words])
    pairs = places[table.first] * _WIDE + places[table.second]
    order = pairs.argsort()
    uses = np.bincount(places, table.uses, len(place)).astype(float)
    return _TermCounts(uses, pairs[order], table.pair_uses[order].astype(float))


def _pair_uses(terms: _TermCounts, pairs: Integers) -> Floats:
    """Estimate each pair's uses. An unlisted one gets its share of what its two words have left over."""
    listed = _look_up(terms.pairs, terms.pair_uses, pairs)
    size = len(terms.uses)
    leaving = terms.uses - np.bincount(terms.pairs // _WIDE, terms.pair_uses, size)
    arriving = terms.uses - np.bincount(terms.pairs % _WIDE, terms.pair_uses, size)
    guess = leaving[pairs // _WIDE] * arriving[pairs % _WIDE] / arriving.sum()
    return np.where(listed > 0, listed, np.minimum(guess, _UNLISTED))


def _scales(own: _TermCounts, english: _TermCounts, hinglish: _TermCounts) -> tuple[float, float]:
    """What to multiply each language's counts by, to get general chat of the voice's length and languages."""
    in_english, in_hinglish = ((terms.uses + 0.1) / terms.uses.sum() for terms in (english, hinglish))
    length, share = max(own.uses.sum(), 1), 0.5
    for _ in range(10):
        share = own.uses @ (share * in_hinglish / (share * in_hinglish + (1 - share) * in_english)) / length
    share = min(max(share, _LEAST_SHARE), 1 - _LEAST_SHARE)
    return length * (1 - share) / english.uses.sum(), length * share / hinglish.uses.sum()


def _weigh(own: _TermCounts, english: _TermCounts, hinglish: _TermCounts) -> tuple[Integers, Floats, Floats]:
    """The pairs; then, for every word and after them every pair, its weight and how much it matters."""
    scales = _scales(own, english, hinglish)
    pairs = np.concatenate([own.pairs, english.pairs, hinglish.pairs])
    # A word that the voice never uses has said all there is to say against its pairs.
    pairs = np.unique(pairs[(own.uses[pairs // _WIDE] > 0) & (own.uses[pairs % _WIDE] > 0)])
    general = list(zip(scales, (english, hinglish), strict=True))
    words_due = np.maximum(sum(scale * terms.uses for scale, terms in general), _UNLISTED * sum(scales))
    pairs_due = sum(scale * _pair_uses(terms, pairs) for scale, terms in general) + 0.3 * sum(scales)
    pair_uses = _look_up(own.pairs, own.pair_uses, pairs)
    ratios = (own.uses + _WORD_PRIOR) / (words_due + _WORD_PRIOR)
    # A pair counts only for what its two words have not already told, or the evidence would count twice.
    foretold = pairs_due * ratios[pairs // _WIDE] * ratios[pairs % _WIDE]
    pair_ratios = (pair_uses + _PAIR_PRIOR) / (foretold + _PAIR_PRIOR)
    evidence = np.concatenate([np.log(ratios), _PAIR_WEIGHT * np.log(pair_ratios)])
    # Uses stand in for the number of lines that hold a term, which general chat's counts do not give.
    uses = np.concatenate([own.uses + words_due, pair_uses + pairs_due])
    idf = np.log(2 + (own.uses[0] + words_due[0]) / (1 + uses))
    weights = evidence * (idf / np.average(idf, weights=uses)) ** _IDF_POWER
    return pairs, weights, np.abs(weights) * uses


def fit(texts: Sequence[str]) -> dict[str, Any]:
    """The tables of a `TopicClassifier`. Terms are stored as hashes."""
    tables = [counts(language) for language in LANGUAGES]
    place = {word: at for at, word in enumerate(dict.fromkeys(w for table in tables for w in table.words))}
    own = _count(texts, place)
    english, hinglish = (_renumber(table, place) for table in tables)
    del tables
    pairs, weights, worth = _weigh(own, english, hinglish)
    words = list(place)

    def term(at: int) -> str:
        if at < len(words):
            return words[at]
        first, second = divmod(int(pairs[at - len(words)]), _WIDE)
        return f"{words[first]} {words[second]}"

    worth[np.abs(weights) < _STEP] = 0
    worth[: len(words)] = np.inf
    kept = np.argsort(-worth, kind="stable")[: min(_MOST_TERMS, np.count_nonzero(worth))]
    keys, at = np.unique(_hashes(map(term, kept)), return_index=True)
    return {"keys": keys, "weights": np.round(weights[kept[at]] / _STEP).clip(-127, 127).astype(np.int8)}


def _hashes(terms: Iterable[str]) -> NDArray[np.uint32]:
    return np.fromiter((crc32(term.encode()) for term in terms), np.uint32)


class TopicClassifier:
    """A classifier of remarks as a voice's own or as general chat, over the tables from `fit`."""

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self._keys, self._weights = tables["keys"], tables["weights"]

    def in_world(self, text: str) -> float:
        words = bare_words(text)
        if not words:
            return 0.0
        terms = Counter([*words, *map(" ".join, pairwise([EDGE, *words, EDGE]))])
        unlisted = np.array([0 if " " in term else _UNKNOWN / _STEP for term in terms])
        weights = _STEP * _look_up(self._keys, self._weights, _hashes(terms), unlisted)
        evidence = float(weights @ (1 + np.log(list(terms.values()))))
        # Naive Bayes is too sure of a long line. Dividing by the root of its length moves no verdict.
        return 0.5 + 0.5 * math.tanh((evidence - _DOUBT) / math.sqrt(len(words)) / 2)
