"""Places a small graph by force: nodes push each other apart, and edges pull harder the heavier they are.

Say Ravi quotes Asha 9 times and Zoya once: `place(sizes, {(0, 1): 9, (0, 2): 1}, 952, 560)`.

1. The counts become pulls: 1 between Ravi and Asha, 0.53 between Ravi and Zoya, none between those two.
2. `_settle` moves the three from a random start until push and pull balance: Ravi ends between the
   others, nearer to Asha.
3. `_stretch` scales that to the frame, and `_even_out` spreads it into the empty space.
4. `_separate` moves apart any boxes that leave no room for an arrow.
5. All this is done from 60 starts, and the one with the least `_clutter` wins: here, one in which
   no boxes touch and the arrow to Zoya does not pass behind Asha.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

#: Arrows bend, so that the two of a pair lie apart.
BEND = 0.14

_TRIES = 60
_STEPS = 120
_EVEN_OUT_STEPS = 10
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
    tries = _separate(_stretch(_even_out(settled, frame), sizes, frame), sizes, frame)
    ends = np.array(list(weights))
    return min(tries, key=lambda points: _clutter(points, sizes, ends))  # type: ignore[no-any-return]


def along(start: Points, end: Points, share: float | Points) -> Points:
    """The point that `share` of the way along an arrow, which is a quadratic Bézier curve."""
    control = (start + end) / 2 + BEND * (end - start)[..., ::-1] * np.array([-1, 1])
    point: Points = (1 - share) ** 2 * start + 2 * share * (1 - share) * control + share**2 * end
    return point


def _settle(points: Points, pull: Points) -> Points:
    """Fruchterman and Reingold's method, on all the starts at once."""
    # As complex numbers: numpy is slow to sum along an axis of two.
    spots = points[..., 0] + 1j * points[..., 1]
    for step in np.linspace(0.4, 0.005, _STEPS):
        apart = spots[:, :, None] - spots[:, None]
        distance = abs(apart).clip(0.01)
        # The pull to the middle keeps separate circles of friends on the page.
        force = (apart * (1 / distance**2 - pull * distance)).sum(axis=2) - 0.6 * spots
        strength = abs(force).clip(1e-9)
        spots = spots + force / strength * strength.clip(max=step)
    return np.stack([spots.real, spots.imag], axis=-1)


def _stretch(points: Points, sizes: Points, frame: Points) -> Points:
    low, high = points.min(axis=1, keepdims=True), points.max(axis=1, keepdims=True)
    spread: Points = (points - (low + high) / 2) / (high - low).clip(1e-6)
    return frame / 2 + spread * (frame - sizes)


def _even_out(points: Points, frame: Points) -> Points:
    """Lloyd's method: a tight knot of friends spreads into the empty space, and keeps its neighbours."""
    steps = np.linspace(0, 1, 20)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) * frame
    for _ in range(_EVEN_OUT_STEPS):
        # The squared distance, less the part that is the same for every point.
        nearest = ((points**2).sum(axis=-1)[:, None] - 2 * grid @ points.swapaxes(1, 2)).argmin(axis=-1)
        owns = nearest[:, None] == np.arange(points.shape[1])[:, None]
        points = (owns @ grid + points) / (owns.sum(axis=-1, keepdims=True) + 1)
    return points


def _separate(points: Points, sizes: Points, frame: Points) -> Points:
    """Moves boxes that are too close for an arrow between them, the shorter way out."""
    needed = (sizes[:, None] + sizes[None]) / 2 + _GAP
    for _ in range(_STEPS):
        apart = points[:, :, None] - points[:, None]
        overlap = (needed - abs(apart)).clip(0)
        least = np.minimum(overlap[..., :1], overlap[..., 1:])
        push = (np.sign(apart) * least * (overlap == least)).sum(axis=2)
        points = (points + 0.4 * push).clip(sizes / 2, frame - sizes / 2)
    return points


def _clutter(points: Points, sizes: Points, ends: NDArray[np.intp]) -> float:
    """How hard a layout is to read: boxes that touch, then arrows behind boxes, then arrows that cross."""
    touching = (abs(points[:, None] - points[None]) < (sizes[:, None] + sizes[None]) / 2 + 24).all(axis=-1)
    start, end = points[ends[:, 0]], points[ends[:, 1]]
    path = along(start, end, np.linspace(0, 1, 24)[:, None, None])
    behind = np.any(np.all(abs(path[:, :, None] - points) < sizes / 2 + 24, axis=-1), axis=0)

    def side(point: Points) -> Points:
        line, offset = (end - start)[:, None], point[None] - start[:, None]
        return line[..., 0] * offset[..., 1] - line[..., 1] * offset[..., 0]

    straddles = side(start) * side(end) < 0
    return float(100 * touching.sum() + 8 * behind.sum() + (straddles & straddles.T).sum() / 2)
