"""What can be drawn, and what comes back. Plain values: importing this loads no drawing library.

A new kind of picture is a class here, a module that draws it, and a case in `draw.draw`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

#: In UTF-16 units, which leaves half of a Telegram caption for the post itself.
NOTE_LIMIT = 500
DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
# A smaller change from end to end, as a share of the average, is called steady.
_STEADY = 0.15


def counted(count: int, one: str, many: str = "") -> str:
    """Write a count with its noun: `1 link`, `1,200 links`."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


@dataclass(frozen=True)
class Titled:
    """The heading that every figure has."""

    title: str
    subtitle: str


@dataclass(frozen=True)
class Bars(Titled):
    """A leaderboard of (name, count), in any order. Ties keep their order; a long tail is summed."""

    rows: Sequence[tuple[str, int]]
    #: False for things other than people, whose tail is left out instead.
    tail: bool = True


@dataclass(frozen=True)
class Cloud(Titled):
    """A word cloud: words sized by count. The caller leaves out stop words."""

    counts: Mapping[str, int]


@dataclass(frozen=True)
class Graph(Titled):
    """A graph of arrows (who quoted, whom, how often). Equal names are one person."""

    edges: Sequence[tuple[str, str, int]]


def count_arrows(edges: Sequence[tuple[str, str, int]]) -> Counter[tuple[str, str]]:
    """Total the quotes for each (quoter, quoted) pair. Quoting oneself is not an arrow."""
    totals: Counter[tuple[str, str]] = Counter()
    for quoter, quoted, count in edges:
        if quoter != quoted and count > 0:
            totals[quoter, quoted] += count
    return totals


@dataclass(frozen=True)
class Heatmap(Titled):
    """A grid of message counts by weekday (Monday first) and hour."""

    counts: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Series:
    """One line of a `Trend`: a value for each of its dates, or None where it is unknown."""

    name: str
    values: Sequence[float | None]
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
class Trend(Titled):
    """Line charts of up to three series, one above another. Each date starts a day, a week or a month."""

    dates: Sequence[date]
    series: Sequence[Series]


@dataclass(frozen=True)
class Shares(Titled):
    """Split bars, one for each row of (name, first, second). The first row is the whole group."""

    legend: tuple[str, str]
    rows: Sequence[tuple[str, int, int]]


def percents(first: int, second: int) -> tuple[int, int]:
    """Return two counts as whole percentages that make 100. Only a count of 0 gets 0."""
    share = min(max(round(100 * first / (first + second)), first > 0), 100 - (second > 0))
    return int(share), 100 - share


@dataclass(frozen=True)
class Card(Titled):
    """A card of up to eight facts (value, what it is) and some words. The title may be a member's name."""

    facts: Sequence[tuple[str, str]]
    words_heading: str
    words: Sequence[str]


@dataclass(frozen=True)
class Awards(Titled):
    """A prize list of up to eight rows of (award, winner, reason)."""

    rows: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class NameCard:
    """One topic of a `NameGraph`, with who first raised it and when, and the month of its peak."""

    name: str
    count: int
    first: str
    peak: str
    speakers: Sequence[tuple[str, int]]
    #: The names that come up with it.
    related: Sequence[tuple[str, int]]


@dataclass(frozen=True)
class NameGraph(Titled):
    """A graph of the names that a chat mentions, the commonest first. Only the HTML page shows it."""

    cards: Sequence[NameCard]


Figure = Bars | Cloud | Graph | Heatmap | Trend | Shares | Card | Awards


@dataclass(frozen=True)
class Picture:
    """A drawn figure: its PNG, and a note for its caption."""

    png: bytes
    #: Plain text for the caption, with what the fonts could not draw. Usually empty.
    note: str
