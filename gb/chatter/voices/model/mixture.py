"""What a voice speaks with: the network, the trigram, and an echo of the uncommon words just said.

With shares of 0.6, 0.3 and 0.1, a word that gets 0.02 from the network and 0.01 from the trigram, and is
one of four uncommon words just said, has the chance 0.6 * 0.02 + 0.3 * 0.01 + 0.1 / 4 = 0.04.
"""

from typing import NamedTuple

import numpy as np

from gb.chatter.voices.arrays import Array
from gb.chatter.voices.model.network import Network
from gb.chatter.voices.model.passages import Passages
from gb.chatter.voices.model.trigram import Trigram

# Units are numbered commonest first. Those below this say little about the topic.
TOPICAL = 60


class Perplexities(NamedTuple):
    """The perplexity of one text under the mixture, and under two of its parts."""

    mixture: float
    network: float
    trigram: float


def likelihoods(network: Network, trigram: Trigram, passages: Passages) -> Array:
    """Three rows: what the network, the trigram and the echo give each unit of the passages."""
    columns = []
    for spans in passages.buckets(np.random.default_rng(0)):
        neural = network.likelihoods(passages.batch(spans))
        places = np.concatenate([np.arange(start, stop) for _, start, stop, _ in spans])
        echo = np.concatenate([_echo(passages.stream[p:stop], start - p) for p, start, stop, _ in spans])
        # With nothing to echo, the network takes that share too.
        echo = np.where(np.isnan(echo), neural, echo)
        columns.append([neural, trigram.likelihoods(passages.stream, places), echo])
    return np.concatenate(columns, axis=1)


def _echo(units: Array, start: int) -> Array:
    """For each unit from `start` on, its share of the topical units before it."""
    heard = np.tri(len(units), k=-1, dtype=bool)[start:] & (units >= TOPICAL)
    totals = heard.sum(1)
    shares: Array = (heard & (units == units[start:, None])).sum(1) / np.where(totals, totals, np.nan)
    return shares


def fit(parts: Array) -> Array:
    """The shares that make these likelihoods greatest, by expectation-maximisation."""
    shares = np.full(len(parts), 1 / len(parts))
    for _ in range(40):
        shares *= (parts / (shares @ parts)).mean(1)
    return shares


def perplexities(parts: Array, shares: Array) -> Perplexities:
    rows = np.maximum([shares @ parts, parts[0], parts[1]], 1e-30)
    return Perplexities(*np.exp(-np.log(rows).mean(1)).tolist())
