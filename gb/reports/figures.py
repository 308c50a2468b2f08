"""What can be drawn, and what comes back. Plain values: importing this loads no drawing library.

A new kind of picture is a class here, a module that draws it, and a case in `easel.draw`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

#: In UTF-16 units, which leaves half of a Telegram caption for the post itself.
NOTE_LIMIT = 500


@dataclass(frozen=True)
class Bars:
    """A leaderboard of (name, count), in any order. Ties keep their order; a long tail is summed."""

    title: str
    subtitle: str
    rows: Sequence[tuple[str, int]]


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


Figure = Bars | Cloud | Graph


@dataclass(frozen=True)
class Picture:
    png: bytes
    #: Plain text for the caption, with what the fonts could not draw. Usually empty.
    note: str
