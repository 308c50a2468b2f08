"""What members can ask of statistics. `ShowCard` and `ShowStanding` are among the shared requests."""

from typing import Literal

from gb.core.requests import Caution, Request
from gb.values.people import People
from gb.values.times.periods import Period

#: The keys of `gb.statistics.views.VIEWS`, and "favourite" for the commonest gaalis.
Statistic = Literal[
    "messages",
    "gaali",
    "cloud",
    "links",
    "corrections",
    "commands",
    "quotes",
    "activity",
    "trend",
    "emoji",
    "words",
    "sites",
    "mix",
    "media",
    "reactions",
    "mood",
    "favourite",
]


class ShowStatistic(Request, intent="stats", label="Chart dikhao"):
    """Show a statistic of the group or of a member. A member's rank, or who is last, is told in words."""

    view: Statistic = "messages"
    who: People = People()
    period: Period = Period("")
    fewest: bool = False
    #: Draw it even where words would do, as /stats does.
    as_chart: bool = False


class SwitchChart(Request, button="stats"):
    """Redraw a chart in place, with another view or period. `member` is 0 for the whole group."""

    view: str = ""
    period: Period = Period("")
    member: int = 0


class ShowWrapped(Request, intent="wrapped", label="Saal ka wrapped"):
    """Send the album that sums up a year."""

    period: Period = Period("")


class SendReport(Request, intent="report", label="Poori report bhejo", caution=Caution.COSTLY):
    """Send every statistic as one HTML file."""

    period: Period = Period("")
