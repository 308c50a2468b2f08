"""History: a chart for each series, with its fitted line dashed over it and a verdict beside its name."""

from collections.abc import Sequence
from datetime import date
from math import floor, log10

from gb.reports.figures import Picture, Series, Trend
from gb.reports.sheet import INK, MARGIN, MUTED, PALETTE, PANEL, RIGHT, TOP, Align, Sheet

_LEFT = MARGIN + 92
_HEAD, _FOOT = 84, 44
_MOST_DOTS = 32
_DASHES = 24
_VERDICTS = {1: "↑ badh raha hai", 0: "→ barabar", -1: "↓ ghat raha hai"}


def ceiling(value: float) -> float:
    """A round number for the top of an axis, whose half is round too."""
    if value <= 0:
        return 2
    unit = 10.0 ** floor(log10(value))
    return next(step * unit for step in (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10) if step * unit >= value * 0.9999)


def brief(value: float) -> str:
    for unit, suffix in ((1e6, "M"), (1e3, "k")):
        if value >= 0.9995 * unit:
            return f"{value / unit:.3g}{suffix}"
    return f"{value:.3g}"


def draw_trend(figure: Trend) -> Picture:
    if not figure.dates or not figure.series:
        sheet = Sheet(figure.title, figure.subtitle, TOP + 150)
        sheet.say_empty()
        return Picture(sheet.png(), "")
    height = {1: 560, 2: 420}.get(len(figure.series), 340)
    bottom = TOP + height * len(figure.series)
    sheet = Sheet(figure.title, figure.subtitle, bottom + 70)
    first, span = figure.dates[0], (figure.dates[-1] - figure.dates[0]).days
    xs = [_LEFT + (RIGHT - _LEFT) * ((day - first).days / span if span else 0.5) for day in figure.dates]
    for row, series in enumerate(figure.series):
        _chart(sheet, series, xs, TOP + row * height, height, PALETTE[row % len(PALETTE)])
    _dates(sheet, figure.dates, xs, bottom - 4)
    return Picture(sheet.png(), "")


def _chart(sheet: Sheet, series: Series, xs: Sequence[float], top: int, height: int, colour: str) -> None:
    sheet.squeeze(MARGIN, top + 28, series.name, (44, 38, 32), 660, colour, bold=True)
    base, tall = top + height - _FOOT, height - _HEAD - _FOOT
    most = ceiling(max([*series.values, *(series.fit or ())]))
    for share in (0, 0.5, 1):
        sheet.box(_LEFT, base - tall * share - 1, RIGHT - _LEFT, 2, PANEL, 0)
        sheet.write(_LEFT - 20, base - tall * share, brief(most * share), 30, MUTED, align="right")
    points = [(x, base - tall * value / most) for x, value in zip(xs, series.values, strict=True)]
    if len(points) > 1:
        sheet.shape([(xs[0], base), *points, (xs[-1], base)], colour, 0.16)
        sheet.shape(points, colour, stroke=5 if len(points) <= 60 else 3 if len(points) <= 150 else 2)
    if len(points) <= _MOST_DOTS:
        for x, y in points:
            sheet.dot(x, y, 7 if len(points) > 1 else 12, colour)
    if len(points) == 1:
        sheet.write(xs[0] + 26, points[0][1], brief(series.values[0]), 40, bold=True)
    elif series.fit and series.direction is not None:
        sheet.write(RIGHT, top + 28, _VERDICTS[series.direction], 36, align="right")
        start, end = series.fit
        for dash in range(_DASHES):
            shares = (dash / (_DASHES - 0.35), (dash + 0.65) / (_DASHES - 0.35))
            ends = [(xs[0] + (xs[-1] - xs[0]) * share, start + (end - start) * share) for share in shares]
            # A steep fit runs below zero, where no count can be.
            if all(value >= 0 for _, value in ends):
                sheet.shape([(x, base - tall * value / most) for x, value in ends], INK, stroke=5)


def _dates(sheet: Sheet, dates: Sequence[date], xs: Sequence[float], y: int) -> None:
    def name(day: date) -> str:
        if len(dates) > 1 and all(other.day == 1 for other in dates):
            return f"{day:%b %Y}"
        return f"{day.day} {day:%b}" + (f" {day.year}" if dates[0].year != dates[-1].year else "")

    middle = min(range(len(xs)), key=lambda index: abs(2 * xs[index] - _LEFT - RIGHT))
    marks: dict[int, Align] = {0: "left", len(xs) - 1: "right"}
    if abs(xs[middle] - (_LEFT + RIGHT) / 2) < 150:
        marks[middle] = "center"
    for index, align in marks.items():
        sheet.write(xs[index], y, name(dates[index]), 34, MUTED, align=align)
