"""What can be drawn, and what comes back. Plain values: importing this loads no drawing library.

A new kind of picture is a class here, a module that draws it, and a case in `draw.draw`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

#: In UTF-16 units, which leaves half of a Telegram caption for the post itself.
NOTE_LIMIT = 500
# A smaller change from end to end, as a share of the average, is called steady.
_STEADY = 0.15


@dataclass(frozen=True)
class Bars:
    """A leaderboard of (name, count), in any order. Ties keep their order; a long tail is summed."""

    title: str
    subtitle: str
    rows: Sequence[tuple[str, int]]
    #: False for things other than people, whose tail is left out instead.
    tail: bool = True


@dataclass(frozen=True)
class Cloud:
    """Words sized by count. The caller leaves out stop words."""

    title: str
    subtitle: str
    counts: Mapping[str, int]


@dataclass(frozen=True)
class Graph:
    """Arrows of (who quoted, whom, how often). Equal names are one person."""

    title: str
    subtitle: str
    edges: Sequence[tuple[str, str, int]]


@dataclass(frozen=True)
class Heatmap:
    """Messages by weekday (Monday first) and hour."""

    title: str
    subtitle: str
    counts: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    #: The fitted line's height at the first and the last date, if there was enough to fit.
    fit: tuple[float, float] | None

    @property
    def direction(self) -> int | None:
        """1 if the fitted line rises, -1 if it falls, 0 if it is steady, and None without one."""
        if self.fit is None:
            return None
        start, end = self.fit
        if abs(end - start) <= _STEADY * (start + end) / 2:
            return 0
        return 1 if end > start else -1


@dataclass(frozen=True)
class Trend:
    """Up to three series, one above another. Each date starts a day, a week or a month."""

    title: str
    subtitle: str
    dates: Sequence[date]
    series: Sequence[Series]


@dataclass(frozen=True)
class Shares:
    """How each row of (name, first, second) divides between two things. The first row is the whole group."""

    title: str
    subtitle: str
    legend: tuple[str, str]
    rows: Sequence[tuple[str, int, int]]


@dataclass(frozen=True)
class Card:
    """Up to eight facts of (value, what it is), and a line of words. The title may be a member's name."""

    title: str
    subtitle: str
    facts: Sequence[tuple[str, str]]
    words_heading: str
    words: Sequence[str]


@dataclass(frozen=True)
class Awards:
    """Up to eight rows of (award, winner, reason)."""

    title: str
    subtitle: str
    rows: Sequence[tuple[str, str, str]]


Figure = Bars | Cloud | Graph | Heatmap | Trend | Shares | Card | Awards


@dataclass(frozen=True)
class Picture:
    png: bytes
    #: Plain text for the caption, with what the fonts could not draw. Usually empty.
    note: str
