"""Adam with weight decay, clipping and a running average of the weights."""

import math

import numpy as np

from gb.chatter.voices.arrays import Arrays

DECAY = 0.1
CLIP = 1.0
AVERAGE_EVERY = 8


def starting(weights: Arrays) -> dict[str, Arrays]:
    """All of the optimiser's state, which is what a checkpoint holds."""
    groups = {"weights": weights, "average": {name: array.copy() for name, array in weights.items()}}
    for moment in ("mean", "square"):
        groups[moment] = {name: np.zeros_like(array) for name, array in weights.items()}
    return groups


def update(groups: dict[str, Arrays], gradients: Arrays, rate: float, step: int) -> None:
    """Take one step of Adam, in place. `step` counts from 1."""
    norm = math.sqrt(sum(float(np.vdot(gradient, gradient)) for gradient in gradients.values()))
    stride = rate * math.sqrt(1 - 0.99**step) / (1 - 0.9**step)
    for name, whole in gradients.items():
        # A step meets few of the words, and updating only those saves much of its time.
        rows = np.flatnonzero(whole[:, :8].any(1)) if name == "embeddings" else slice(None)
        weights, mean, square = (groups[part][name][rows] for part in ("weights", "mean", "square"))
        gradient = whole[rows]
        gradient *= 0.1 * CLIP / max(norm, CLIP)
        mean *= 0.9
        mean += gradient
        square *= 0.99
        square += np.square(gradient, out=gradient)
        change = np.sqrt(square, out=gradient)
        change += 1e-8
        np.divide(mean, change, out=change)
        change *= stride
        if weights.ndim > 1:
            weights *= 1 - rate * DECAY
        weights -= change
        if name == "embeddings":
            for part, values in ("weights", weights), ("mean", mean), ("square", square):
                groups[part][name][rows] = values
    if step % AVERAGE_EVERY == 0:
        # The average is what speaks: whenever training stops, it is as good as a cooled-down model.
        share = max(0.025, 8 / (7 + step // AVERAGE_EVERY))
        for name, average in groups["average"].items():
            average -= groups["weights"][name]
            average *= 1 - share
            average += groups["weights"][name]
