"""Places a small graph by force: nodes push each other apart, and edges pull harder the heavier they are."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

_TRIES = 40
_STEPS = 120
_EVENINGS = 10
_GAP = 90


def place(sizes: Points, weights: Mapping[tuple[int, int], int], width: float, height: float) -> Points:
    """The centres of two or more boxes of `sizes` in a frame. The same input gives the same places.

    Forces settle wherever the start leads them, so this keeps the clearest of several seeded starts.
    """
    pull = np.zeros((len(sizes), len(sizes)))
    for (a, b), weight in weights.items():
        pull[a, b] += weight
        pull[b, a] += weight
    pull = np.where(pull > 0, 0.3 + 0.7 * np.sqrt(pull / pull.max()), 0)
    frame = np.array([width, height])
    starts = np.random.default_rng(0).uniform(-1, 1, (_TRIES, len(sizes), 2))
    settled = _stretch(_settle(starts, pull), sizes, frame)
    tries = _part(_stretch(_even_out(settled, frame), sizes, frame), sizes, frame)
    ends = np.argwhere(np.triu(pull))
    return min(tries, key=lambda points: _clutter(points, sizes, ends))  # type: ignore[no-any-return]


def _settle(points: Points, pull: Points) -> Points:
    """Fruchterman and Reingold's method, on all the starts at once."""
    for step in np.linspace(0.4, 0.005, _STEPS):
        apart = points[:, :, None] - points[:, None]
        distance = np.linalg.norm(apart, axis=-1).clip(0.01)
        # The pull to the middle keeps separate circles of friends on the page.
        force = (apart * (1 / distance**2 - pull * distance)[..., None]).sum(axis=2) - 0.6 * points
        strength = np.linalg.norm(force, axis=-1, keepdims=True).clip(1e-9)
        points = points + force / strength * strength.clip(max=step)
    return points


def _stretch(points: Points, sizes: Points, frame: Points) -> Points:
    points = points - points.min(axis=1, keepdims=True)
    return sizes / 2 + points / points.max(axis=1, keepdims=True).clip(1e-9) * (frame - sizes)


def _even_out(points: Points, frame: Points) -> Points:
    """Lloyd's method: a tight knot of friends spreads into the empty space, and keeps its neighbours."""
    steps = np.linspace(0, 1, 20)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) * frame
    for _ in range(_EVENINGS):
        nearest = ((grid[:, None] - points[:, None]) ** 2).sum(axis=-1).argmin(axis=-1)
        owns = nearest[:, None] == np.arange(points.shape[1])[:, None]
        points = (owns @ grid + points) / (owns.sum(axis=-1, keepdims=True) + 1)
    return points


def _part(points: Points, sizes: Points, frame: Points) -> Points:
    """Moves boxes that are too close for an arrow between them, the shorter way out."""
    needed = (sizes[:, None] + sizes[None]) / 2 + _GAP
    for _ in range(_STEPS):
        apart = points[:, :, None] - points[:, None]
        overlap = (needed - abs(apart)).clip(0)
        least = overlap.min(axis=-1, keepdims=True)
        push = (np.sign(apart) * least * (overlap == least)).sum(axis=2)
        points = (points + 0.4 * push).clip(sizes / 2, frame - sizes / 2)
    return points


def _clutter(points: Points, sizes: Points, ends: NDArray[np.intp]) -> float:
    """How hard a layout is to read: boxes that touch, then lines behind boxes, then lines that cross."""
    touching = (abs(points[:, None] - points[None]) < (sizes[:, None] + sizes[None]) / 2 + 24).all(axis=-1)
    start, end = points[ends[:, 0]], points[ends[:, 1]]
    along = start[:, None] + np.linspace(0, 1, 24)[:, None] * (end - start)[:, None]
    behind = (abs(along[:, :, None] - points) < sizes / 2 + 20).all(axis=-1).any(axis=1)

    def side(point: Points) -> Points:
        line, offset = (end - start)[:, None], point[None] - start[:, None]
        return line[..., 0] * offset[..., 1] - line[..., 1] * offset[..., 0]

    straddles = side(start) * side(end) < 0
    return float(100 * touching.sum() + 5 * behind.sum() + (straddles & straddles.T).sum() / 2)
