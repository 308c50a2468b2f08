"""One LSTM layer over time-major arrays, forward and backward.

The caller multiplies all the inputs by their weights at once, and passes the result as `gates`:
the input, forget and output gates, then the candidate.
"""

from typing import NamedTuple

import numpy as np

from gb.chatter.voices.arrays import Array


class Trace(NamedTuple):
    """A layer's activations. `hidden` and `cells` begin with the starting state, a step before `gates`."""

    gates: Array
    hidden: Array
    cells: Array


def forward(gates: Array, recurrent: Array, state: tuple[Array, Array] | None = None) -> Trace:
    """Run the layer over every step. Overwrites `gates` with their activations."""
    steps, rows, _ = gates.shape
    size = len(recurrent)
    hidden = np.zeros((steps + 1, rows, size), gates.dtype)
    cells = np.zeros_like(hidden)
    if state:
        hidden[0], cells[0] = state
    # sigmoid(x) = tanh(x / 2) / 2 + 1 / 2, so one tanh serves all four parts and cannot overflow.
    scale = np.repeat(np.array([0.5, 0.5, 0.5, 1], gates.dtype), size)
    shift = 1 - scale
    for step, now in enumerate(gates):
        now += hidden[step] @ recurrent
        now *= scale
        np.tanh(now, out=now)
        now *= scale
        now += shift
        enter, keep, show, candidate = now.reshape(rows, 4, size).swapaxes(0, 1)
        cells[step + 1] = keep * cells[step] + enter * candidate
        np.multiply(show, np.tanh(cells[step + 1]), out=hidden[step + 1])
    return Trace(gates, hidden, cells)


def backward(trace: Trace, recurrent: Array, d_hidden: Array) -> tuple[Array, Array]:
    """The gradients of the gates and of the recurrent weights. Overwrites the trace's gates."""
    gates, hidden, cells = trace
    steps, rows, _ = gates.shape
    size = len(recurrent)
    d_state = np.zeros((rows, size), gates.dtype)
    d_cell = np.zeros_like(d_state)
    for step in reversed(range(steps)):
        parts = gates[step].reshape(rows, 4, size).swapaxes(0, 1)
        enter, keep, show, candidate = parts.copy()
        squashed = np.tanh(cells[step + 1])
        d_shown = (d_hidden[step] + d_state) * show
        d_cell += d_shown * (1 - squashed * squashed)
        d_entered = d_cell * enter
        d_cell *= keep
        np.multiply(d_entered * candidate, 1 - enter, out=parts[0])
        np.multiply(d_cell * cells[step], 1 - keep, out=parts[1])
        np.multiply(d_shown * squashed, 1 - show, out=parts[2])
        np.multiply(d_entered, 1 - candidate * candidate, out=parts[3])
        d_state = (recurrent @ gates[step].T).T
    return gates, hidden[:-1].reshape(-1, size).T @ gates.reshape(-1, 4 * size)
