"""History: a chart for each series, with its fitted line dashed over it and a verdict beside its name."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gb.dates import dated
from gb.reports.canvas import Canvas, empty_picture
from gb.reports.figures import Picture, Series, Trend
from gb.reports.style import MARGIN, PALETTE, PANEL, RIGHT, TEXT, TOP

_LEFT = MARGIN + 92
_HEAD, _FOOT = 84, 44
_MOST_DOTS = 32
_VERDICTS = {1: "↑ badh raha hai", 0: "→ barabar", -1: "↓ ghat raha hai"}


def y_ticks(most: float) -> Sequence[float]:
    return MaxNLocator(2, steps=(1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)).tick_values(0, most or 2)


def brief(value: float) -> str:
    for unit, suffix in ((1e6, "M"), (1e3, "k")):
        if value >= 0.9995 * unit:
            return f"{value / unit:.3g}{suffix}"
    return f"{value:.3g}"


def draw_trend(figure: Trend) -> Picture:
    if not figure.dates or not figure.series:
        return empty_picture(figure)
    height = {1: 560, 2: 420}.get(len(figure.series), 340)
    canvas = Canvas(figure, TOP + height * len(figure.series) + 70)
    first, span = figure.dates[0], (figure.dates[-1] - figure.dates[0]).days
    xs = [(day - first).days / span if span else 0.5 for day in figure.dates]
    for row, series in enumerate(figure.series):
        top, colour = TOP + row * height, PALETTE[row % len(PALETTE)]
        canvas.write_fitted(MARGIN, top + 28, series.name, (44, 38, 32), 660, colour, bold=True)
        if span and series.direction is not None:
            canvas.write(RIGHT, top + 28, _VERDICTS[series.direction], 36, ha="right")
        axes = canvas.axes(_LEFT, top + _HEAD, RIGHT, height - _HEAD - _FOOT, xlim=(0, 1))
        _plot(axes, series, xs, colour)
    _label_dates(axes, figure.dates, xs)
    return canvas.picture()


def _plot(axes: Axes, series: Series, xs: Sequence[float], colour: str) -> None:
    # None becomes NaN, at which matplotlib breaks a line.
    values = np.array(series.values, float)
    ticks = y_ticks(max([np.nanmax(values, initial=0), *(series.fit or ())]))
    axes.set(ylim=(0, ticks[-1]), yticks=ticks, yticklabels=map(brief, ticks))
    axes.tick_params("y", labelsize=30, pad=20)
    axes.grid(axis="y", color=PANEL, linewidth=2, clip_on=False)
    axes.fill_between(xs, values, color=colour, alpha=0.16, linewidth=0)
    width = 5 if len(xs) <= 60 else 3 if len(xs) <= 150 else 2
    dot = 24 if len(xs) == 1 else 14 if len(xs) <= _MOST_DOTS else 0
    axes.plot(xs, values, "o-", color=colour, linewidth=width, markersize=dot, mew=0, clip_on=False)
    if len(xs) == 1:
        axes.text(0.53, values[0], brief(values[0]), size=40, weight="bold", va="center")
    elif series.fit:
        fitted = np.where(np.isnan(values), np.nan, np.interp(xs, (0, 1), series.fit))
        axes.plot(xs, fitted, color=TEXT, linewidth=5, dashes=(4.7, 2.6))


def _label_dates(axes: Axes, dates: Sequence[date], xs: Sequence[float]) -> None:
    def name(day: date) -> str:
        if len(dates) > 1 and all(other.day == 1 for other in dates):
            return f"{day:%b %Y}"
        return dated(day, year=dates[0].year != dates[-1].year)

    middle = min(range(len(xs)), key=lambda index: abs(xs[index] - 0.5))
    marks = {0: "left", len(xs) - 1: "right"} | ({middle: "center"} if abs(xs[middle] - 0.5) < 0.175 else {})
    axes.set_xticks([xs[index] for index in marks], [name(dates[index]) for index in marks])
    axes.tick_params("x", pad=22)
    for label, side in zip(axes.get_xticklabels(), marks.values(), strict=True):
        label.set(ha=side)
