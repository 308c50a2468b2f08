"""A picture's figures as lines of text, for a chat that allows no photos."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from operator import itemgetter
from typing import assert_never

from gb.dates import dated
from gb.reports.figures import (
    DAYS,
    Awards,
    Bars,
    Card,
    Cloud,
    Figure,
    Graph,
    Heatmap,
    Shares,
    Trend,
    percents,
)

_ROWS = 15


def transcribe(figure: Figure) -> str:
    return "\n".join(_lines(figure))


def _largest(rows: Iterable[tuple[str, int]]) -> list[str]:
    return [f"{name}: {count:,}" for name, count in nlargest(_ROWS, rows, key=itemgetter(1)) if count]


def _lines(figure: Figure) -> Iterator[str]:
    match figure:
        case Bars():
            yield from _largest(figure.rows)
        case Cloud():
            yield from _largest(figure.counts.items())
        case Graph():
            yield from _largest((f"{who} → {whom}", count) for who, whom, count in figure.edges)
        case Heatmap():
            yield from _largest(
                (f"{day} {hour:02}:00", count)
                for day, hours in zip(DAYS, figure.counts, strict=False)
                for hour, count in enumerate(hours)
            )
        case Trend():
            for at, day in list(enumerate(figure.dates))[-_ROWS:]:
                values = (
                    f"{s.name} {round(n, 1):,g}" for s in figure.series if (n := s.values[at]) is not None
                )
                yield f"{dated(day)}: {', '.join(values) or 'pata nahi'}"
        case Shares():
            for name, first, second in figure.rows[:_ROWS]:
                if first + second:
                    left, right = percents(first, second)
                    yield f"{name}: {figure.legend[0]} {left}%, {figure.legend[1]} {right}%"
        case Card():
            yield from (f"{value} {what}" for value, what in figure.facts)
            if figure.words:
                yield f"{figure.words_heading}: {', '.join(figure.words)}"
        case Awards():
            yield from (f"{award}: {winner} ({reason})" for award, winner, reason in figure.rows)
        case _:
            assert_never(figure)
