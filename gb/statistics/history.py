"""A chat's history, with a straight line fitted through it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from gb.reports.figures import Series, Trend
from gb.statistics.scope import Scope, Shown
from gb.statistics.thin import FEWEST
from gb.store.stats import Stats

_TITLE = "Itihaas"
_DIRECTIONS = {1: "📈 badhti hui", 0: "➡️ barabar", -1: "📉 ghatti hui"}


def fit(values: Sequence[float], weights: Sequence[float]) -> tuple[float, float] | None:
    """The weighted least-squares line's height at each end. It needs three values that have weight."""
    points = [(x, y, w) for x, (y, w) in enumerate(zip(values, weights, strict=True)) if w]
    if len(points) < 3:
        return None
    total = sum(weights)
    mean_x, mean_y = sum(x * w for x, _, w in points) / total, sum(y * w for _, y, w in points) / total
    spread = sum(w * (x - mean_x) ** 2 for x, _, w in points)
    slope = sum(w * (x - mean_x) * (y - mean_y) for x, y, w in points) / spread
    return mean_y - slope * mean_x, mean_y + slope * (len(values) - 1 - mean_x)


def _series(name: str, counts: Sequence[int], bases: Sequence[int], values: Sequence[float]) -> Series:
    """With a fitted line only if there is enough to go on, and chance would not tilt it as much."""
    series = Series(name, values, fit(values, bases))
    events = sum(count for count, base in zip(counts, bases, strict=True) if base)
    if series.fit is None or events < FEWEST:
        return Series(name, values, None)
    # The score test for a trend in Poisson counts.
    middle = sum(x * base for x, base in enumerate(bases)) / sum(bases)
    spread = sum(base * (x - middle) ** 2 for x, base in enumerate(bases)) / sum(bases)
    tilt = sum(count * (x - middle) for x, count in enumerate(counts) if bases[x])
    by_chance = abs(tilt) < 2 * math.sqrt(events * spread)
    return Series(name, values, None) if series.direction and by_chance else series


def _edges(first: datetime, last: datetime) -> tuple[str, list[datetime]]:
    """The name of the step, and where each day, week or month starts, through to one past `last`."""
    start, days = first.replace(hour=0, minute=0, second=0, microsecond=0), (last - first).days
    if days <= 62:
        unit, edges = "din", [start]
    elif days <= 400:
        unit, edges = "hafte", [start - timedelta(days=start.weekday())]
    else:
        unit, edges = "mahine", [start.replace(day=1)]
    while edges[-1] <= last:
        step = edges[-1] + timedelta(days={"din": 1, "hafte": 7, "mahine": 32}[unit])
        edges.append(step.replace(day=1) if unit == "mahine" else step)
    return unit, edges


def trend(scope: Scope) -> Shown:
    period, chat = scope.period, scope.chat
    if not (span := scope.stats.span()):
        return Shown(Trend(_TITLE, scope.subtitle, [], []))
    # Days before the log begins are unknown, not silent.
    begins = (Stats(chat, 0, period.until).span() or span)[0]
    since = max(period.since, begins)
    # So are those after an export ends, unless GB is in the chat.
    until = max(span[1], min(scope.now, period.until)) if period.since and chat.joined else span[1]
    unit, edges = _edges(chat.local(since), chat.local(until))
    bounds = [(start.timestamp(), end.timestamp() - 1) for start, end in pairwise(edges)]
    totals = [Stats(chat, max(start, since), min(end, until), scope.member).totals() for start, end in bounds]

    def rate(name: str, counts: list[int], bases: list[int]) -> Series:
        values = [100 * count / base if base else 0 for count, base in zip(counts, bases, strict=True)]
        return _series(f"{name}, har 100 message pe", counts, bases, values)

    messages = [total.messages for total in totals]
    # The first and last steps are cut short, and would bend the line.
    whole = [int(0 < at < len(totals) - 1) for at in range(len(totals))]
    series = [
        _series(f"Messages, har {unit}", messages, whole, messages),
        rate("Gaaliyan", [total.gaalis for total in totals], messages),
        rate("Typos", [total.typos for total in totals], [total.checked for total in totals]),
    ]
    if series[-1].direction == -1:
        # A typo that a chat repeats stops counting, so a fall says nothing of its spelling.
        series[-1] = replace(series[-1], fit=None)
    names = ("Baatcheet", "Gaali", "Typo ki dar")
    lines = [
        f"{name}: {_DIRECTIONS[each.direction]}"
        for name, each in zip(names, series, strict=True)
        if each.direction is not None
    ]
    figure = Trend(
        _TITLE, scope.subtitle, [edge.date() for edge in edges[:-1]], [s for s in series if any(s.values)]
    )
    return Shown(figure, ("\n".join(lines) or f"Messages: {sum(messages):,}. Abhi koi saaf trend nahi.",))
