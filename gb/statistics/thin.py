"""Which figures have too little in them to be worth a picture."""

from collections.abc import Iterable
from itertools import chain

from gb.reports.figures import Bars, Cloud, Figure, Graph, Heatmap, Shares, Trend

#: A total below this gets neither a picture nor a verdict.
FEWEST = 10


def _few(values: Iterable[float | None], marks: int) -> bool:
    drawn = [value for value in values if value]
    return len(drawn) < marks or sum(drawn) < FEWEST


def is_thin(figure: Figure) -> bool:
    match figure:
        case Bars():
            return _few((count for _, count in figure.rows), 2)
        case Cloud():
            return _few(figure.counts.values(), 5)
        case Graph():
            return _few((count for _, _, count in figure.edges), 2)
        case Heatmap():
            return _few(chain.from_iterable(figure.counts), 3)
        case Trend():
            return _few(figure.series[0].values if figure.series else (), 3)
        case Shares():
            return _few((first + second for _, first, second in figure.rows[1:]), 1)
    return False
