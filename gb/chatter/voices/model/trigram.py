"""A trigram model with interpolated, modified Kneser-Ney smoothing (three discounts for each order).

If "chai pe" was followed by "charcha" 3 times and "chalo" once, and each discount is 0.5, they keep 2.5 / 4
and 0.5 / 4. The other 1 / 4 goes to all units, by their chances after "pe" alone, which are made likewise.
"""

import numpy as np

from gb.chatter.voices.arrays import Array, Arrays
from gb.chatter.voices.model.units import END


def contexts(stream: Array, places: Array, size: int) -> Array:
    """The two units before each place, as one number. No context reaches past the start of a line."""
    last = stream[places - 1].astype(np.int64)
    both: Array = np.where(last == END, END, stream[places - 2]).astype(np.int64) * size + last
    return both


def count(stream: Array, size: int) -> Arrays:
    """The tables of a stream of lines, which starts with END and has END after each line."""
    places = np.arange(1, len(stream), dtype=np.int32)
    triples, triple_counts = np.unique(contexts(stream, places, size) * size + stream[1:], return_counts=True)
    # Lower orders count the different units that came before, not occurrences.
    pairs, pair_counts = np.unique(triples % size**2, return_counts=True)
    singles, single_counts = np.unique(pairs % size, return_counts=True)
    tables: Arrays = {}
    orders = [(singles, single_counts), (pairs, pair_counts), (triples, triple_counts)]
    for order, (keys, counts) in enumerate(orders, 1):
        context, units = np.divmod(keys, size)
        seen, lengths = np.unique(context, return_counts=True)
        tables |= {
            f"gaps{order}": np.diff(seen, prepend=0).astype(np.uint32),
            f"lengths{order}": lengths.astype(np.uint16),
            f"units{order}": units.astype(np.uint16),
            f"counts{order}": counts.astype(np.min_scalar_type(counts.max())),
            f"discounts{order}": _discounts(counts),
        }
    return tables


def _discounts(counts: Array) -> Array:
    """Chen and Goodman's estimates for counts of 0, 1, 2 and more, kept in range for tiny texts."""
    n = np.maximum(np.bincount(np.minimum(counts, 5), minlength=6)[1:5], 1)
    ranks = np.arange(1, 4)
    estimates = ranks - (ranks + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:3]
    return np.array([0, *np.clip(estimates, 0.1, ranks - 0.05)], np.float32)


class _NgramTable:
    def __init__(self, tables: Arrays, order: int) -> None:
        self._contexts = np.cumsum(tables[f"gaps{order}"], dtype=np.uint32)
        self._ends = np.cumsum(tables[f"lengths{order}"], dtype=np.uint32)
        self._units, self._counts = tables[f"units{order}"], tables[f"counts{order}"]
        self._discounts = tables[f"discounts{order}"]

    def refine(self, shorter: Array, context: int) -> None:
        """Turns the next lower order's probabilities into this order's, in place."""
        at = int(self._contexts.searchsorted(np.uint32(context)))
        if at == len(self._contexts) or self._contexts[at] != context:
            return
        row = slice(self._ends[at - 1] if at else 0, self._ends[at])
        counts = self._counts[row]
        taken = self._discounts[np.minimum(counts, 3)]
        total = float(counts.sum())
        shorter *= taken.sum() / total
        shorter[self._units[row]] += (counts - taken) / total


class Trigram:
    """A model of the next unit given the two before it, over the tables from `count`."""

    def __init__(self, tables: Arrays, size: int) -> None:
        self._size = size
        self._pairs, self._triples = _NgramTable(tables, 2), _NgramTable(tables, 3)
        self._singles = np.full(size, 1 / size, np.float32)
        _NgramTable(tables, 1).refine(self._singles, 0)

    def predict(self, context: int) -> Array:
        """The probability of every unit after one of `contexts`."""
        chances = self._singles.copy()
        self._pairs.refine(chances, context % self._size)
        self._triples.refine(chances, context)
        return chances

    def likelihoods(self, stream: Array, places: Array) -> Array:
        before = contexts(stream, places, self._size).tolist()
        return np.array([self.predict(c)[unit] for c, unit in zip(before, stream[places], strict=True)])
