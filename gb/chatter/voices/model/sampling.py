"""Draws several lines at once from a voice's mixture."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from gb.chatter.voices.arrays import Array
from gb.chatter.voices.model.mixture import TOPICAL
from gb.chatter.voices.model.network import Network
from gb.chatter.voices.model.passages import pad
from gb.chatter.voices.model.trigram import Trigram
from gb.chatter.voices.model.units import END, UNKNOWN, Units

ROWS = 10
# Units under this share of the likeliest one's probability are never drawn: the tail is mostly noise.
FLOOR = 0.01
# The trigram and the echo know no grammar, so the network may veto what it finds this much less likely.
VETO = 0.002


class SampleRequest(NamedTuple):
    """What to draw lines from. `lead` is what the decoder has read, from an END on; it may echo `heard`."""

    condition: Array
    lead: Sequence[int]
    heard: Sequence[int]
    temperature: float
    warming: float = 0
    shortest: int = 1


class Sampler:
    """A generator of lines, unit by unit, from a voice's mixture."""

    def __init__(self, network: Network, trigram: Trigram, shares: Array, units: Units) -> None:
        self._network, self._trigram, self._shares = network, trigram, shares.tolist()
        self._size = len(units.forms)
        self._stops = {number for mark in ".!?।" for number in units.encode(mark)} - {UNKNOWN}
        self._titles = {number for title in ("mr", "mrs", "dr", "st") for number in units.encode(title)[:1]}
        self._words = units.kind == "words"
        self._enough, self._longest = (12, 36) if self._words else (50, 160)

    def draw(self, request: SampleRequest, seeds: Random) -> list[list[int]]:
        """Draw `ROWS` lines, and return those that ended within the length limit."""
        random = np.random.default_rng(seeds.getrandbits(64))
        hidden, cells = self._after(request.lead, request.condition, ROWS)
        lines: list[list[int]] = [[] for _ in range(ROWS)]
        done = []
        for step in range(self._longest):
            temperature = max(request.temperature + request.warming * step / self._longest, 0.05)
            going = []
            for row, (line, neural) in enumerate(zip(lines, self._network.predict(hidden), strict=True)):
                line.append(_choose(self._chances(neural, line, request), temperature, random))
                if self._has_said_enough(line, request):
                    done.append(line)
                else:
                    going.append(row)
            if not going:
                break
            lines = [lines[row] for row in going]
            inputs = np.array([[line[-1] for line in lines]])
            trace = self._network.decode(inputs, request.condition, (hidden[going], cells[going]))
            hidden, cells = trace.hidden[-1], trace.cells[-1]
        return done

    def log_likelihoods(self, request: SampleRequest, lines: list[list[int]]) -> Array:
        """Return each whole line's log likelihood, by the network alone."""
        state = self._after(request.lead[:-1], request.condition, len(lines))
        inputs = pad([np.array([request.lead[-1], *line[:-1]]) for line in lines])
        trace = self._network.decode(inputs, request.condition, state)
        chances = self._network.read(trace, pad([np.array(line) for line in lines]))
        starts = np.cumsum([0, *map(len, lines[:-1])])
        totals: Array = np.add.reduceat(np.log(chances + 1e-30), starts)
        return totals

    def _after(self, units: Sequence[int], condition: Array, rows: int) -> tuple[Array, Array]:
        trace = self._network.decode(np.array(units, int)[:, None], condition)
        return np.repeat(trace.hidden[-1], rows, 0), np.repeat(trace.cells[-1], rows, 0)

    def _has_said_enough(self, line: list[int], request: SampleRequest) -> bool:
        if line[-1] == END:
            return len(line) > request.shortest
        long = len(line) >= max(self._enough, request.shortest)
        return long and line[-1] in self._stops and not (self._words and line[-2] in self._titles)

    def _chances(self, neural: Array, line: list[int], request: SampleRequest) -> Array:
        network_share, trigram_share, echo_share = self._shares
        before, last = [END, *request.lead[-2:], *line[-2:]][-2:]
        chances = self._trigram.predict((END if last == END else before) * self._size + last)
        chances *= trigram_share
        topical = [unit for unit in (*request.heard, *line) if unit >= TOPICAL]
        chances += neural * (network_share if topical else network_share + echo_share)
        if topical:
            np.add.at(chances, topical, echo_share / len(topical))
        chances[neural < VETO * neural.max()] *= 1e-3
        chances[UNKNOWN] = 0
        # A line that is still too short may end a sentence, and then goes on to another.
        if len(line) < request.shortest and last not in self._stops:
            chances[END] *= 1e-12
        if self._words:
            # A small model stutters and loops: no unit twice running, and no three in a row twice.
            if last != END:
                chances[last] *= 1e-2
            for at in range(len(line) - 2):
                if line[at] == before and line[at + 1] == last:
                    chances[line[at + 2]] *= 1e-6
        return chances


def _choose(chances: Array, temperature: float, random: np.random.Generator) -> int:
    top = chances.max()
    likely = np.flatnonzero(chances >= FLOOR * top)
    totals = np.cumsum((chances[likely] / top) ** (1 / temperature), dtype=float)
    return int(likely[totals.searchsorted(random.random() * totals[-1])])
