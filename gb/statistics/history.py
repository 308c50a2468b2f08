"""A chat's history, with a straight line fitted through it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from gb.reports.figures import Series, Trend
from gb.statistics.periods import FOREVER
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


def _series(
    name: str, counts: Sequence[int], bases: Sequence[int], values: Sequence[float], unknown: Sequence[bool]
) -> Series:
    """Make a series, with a fitted line if there is enough data and chance would not tilt it as much."""
    shown = [None if hidden else value for value, hidden in zip(values, unknown, strict=True)]
    series = Series(name, shown, fit(values, bases))
    events = sum(count for count, base in zip(counts, bases, strict=True) if base)
    if series.fit is None or events < FEWEST:
        return replace(series, fit=None)
    # The score test for a trend in Poisson counts.
    middle = sum(x * base for x, base in enumerate(bases)) / sum(bases)
    spread = sum(base * (x - middle) ** 2 for x, base in enumerate(bases)) / sum(bases)
    tilt = sum(count * (x - middle) for x, count in enumerate(counts) if bases[x])
    by_chance = abs(tilt) < 2 * math.sqrt(events * spread)
    return replace(series, fit=None) if series.direction and by_chance else series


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


def _known(scope: Scope, span: tuple[int, int]) -> tuple[float, float, tuple[float, float]]:
    """The first and last times to show, and the gap between an export's end and GB's arrival.

    Before the log begins and in that gap, the chat was not silent: nobody knows what was said.
    """
    period, chat, arrived = scope.period, scope.chat, scope.chat.joined or FOREVER
    since = max(period.since, (Stats(chat, 0, period.until).span() or span)[0])
    until = max(span[1], min(scope.now, period.until)) if period.since else span[1]
    export_ends = (Stats(chat, 0, arrived - 1).span() or (0, arrived))[1]
    if export_ends < since:
        since = max(since, min(arrived, span[0]))
    elif until - arrived < arrived - export_ends and not Stats(chat, arrived, until).exceeds(FEWEST):
        # A command or two since then are not worth the empty room.
        until = max(span[0], min(until, export_ends))
    return since, until, (export_ends, arrived)


def trend(scope: Scope) -> Shown:
    chat = scope.chat
    if not (span := scope.stats.span()):
        return Shown(Trend(_TITLE, scope.subtitle, [], []))
    since, until, (gap_starts, gap_ends) = _known(scope, span)
    unit, edges = _edges(chat.local(since), chat.local(until))
    bounds = [(start.timestamp(), end.timestamp() - 1) for start, end in pairwise(edges)]
    totals = [Stats(chat, max(start, since), min(end, until), scope.member).totals() for start, end in bounds]
    unknown = [gap_starts < start and end < gap_ends for start, end in bounds]

    def rate(name: str, counts: list[int], bases: list[int]) -> Series:
        values = [100 * count / base if base else 0 for count, base in zip(counts, bases, strict=True)]
        return _series(f"{name}, har 100 message pe", counts, bases, values, unknown)

    messages = [total.messages for total in totals]
    # Steps at either end or beside the gap are cut short, and would bend the line.
    missing = [True, *unknown, True]
    whole = [int(not any(missing[at : at + 3])) for at in range(len(totals))]
    series = [
        _series(f"Messages, har {unit}", messages, whole, messages, unknown),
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
