"""The group's mood over time. The model is too often wrong to judge a message or a member."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import median

from gb.dates import dated
from gb.reports.figures import Bars
from gb.statistics.periods import DAY, Period
from gb.statistics.scope import Scope, Shown
from gb.statistics.topics import Topics
from gb.values.times.schedule import moment

FEWEST = 50
# An average in which one member wrote more than this share is that member's mood.
_LARGEST_SHARE = 0.8
#: Stretches that the usual needs, and how many are shown.
_FEWEST_STRETCHES, _MOST_SHOWN = 3, 5
#: A stretch stands out from this many median deviations, and from what chance gives a single message.
_SPREADS, _BY_CHANCE = 3, 45
_TITLE = "Group ka mood"


@dataclass
class _Stretch:
    """The messages of one or more days."""

    start: date
    end: date
    total: float = 0
    #: How many each member wrote.
    written: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "_Stretch") -> "_Stretch":
        return _Stretch(self.start, other.end, self.total + other.total, self.written + other.written)

    def may_show(self) -> bool:
        size = self.written.total()
        return size >= FEWEST and max(self.written.values()) <= _LARGEST_SHARE * size

    @property
    def average(self) -> float:
        """From 0 to 100."""
        return 50 + 50 * self.total / self.written.total()


def _days(scope: Scope) -> list[_Stretch]:
    """Return each day's mood in order, without the days on which one member wrote alone."""
    days: dict[date, _Stretch] = {}
    for time, member, count, total in scope.stats.moods():
        start = scope.chat.local(time).date()
        day = days.setdefault(start, _Stretch(start, start))
        day.total += total
        day.written[member] += count
    return [day for _, day in sorted(days.items()) if len(day.written) > 1]


def _stretches(days: list[_Stretch]) -> list[_Stretch]:
    """Join days until they may be shown. Any left over join the last stretch, if it still may be."""
    done: list[_Stretch] = []
    rest = None
    for day in days:
        rest = rest + day if rest else day
        if rest.may_show():
            done.append(rest)
            rest = None
    if done and rest and (last := done[-1] + rest).may_show():
        done[-1] = last
    return done


def _standing_out(stretches: list[_Stretch]) -> list[tuple[_Stretch, float]]:
    """Return the unusual stretches, the most unusual first, each with its points above the group's usual."""
    usual = median(each.average for each in stretches)
    spread = median(abs(each.average - usual) for each in stretches)
    # A small stretch strays further by chance.
    unusual = [
        (each, points)
        for each in stretches
        if abs(points := each.average - usual)
        >= max(_SPREADS * spread, _BY_CHANCE / each.written.total() ** 0.5)
    ]
    return sorted(unusual, key=lambda pair: -abs(pair[1]))[:_MOST_SHOWN]


def mood(scope: Scope) -> Shown:
    """The stretches whose mood stands out from the group's own usual, with what was being talked about."""
    if len(stretches := _stretches(_days(scope))) < _FEWEST_STRETCHES:
        return Shown(Bars(_TITLE, f"{scope.subtitle} (kai dinon ke {FEWEST}+ messages chahiye)", []))
    rows, lines = [], []
    for stretch, points in _standing_out(stretches):
        since, until = (
            moment(day, 0, scope.chat.local(scope.now).tzinfo) for day in (stretch.start, stretch.end)
        )
        topics = Topics(scope.chat, scope.engine(), Period("", since, until + DAY - 1)).top(3)
        days = dated(stretch.start) + f" se {dated(stretch.end)}" * (stretch.end > stretch.start)
        about = f": {', '.join(topic.name for topic in topics)}" * bool(topics)
        rows.append((f"{'Khush' if points > 0 else 'Down'}, {dated(stretch.start)}", round(abs(points))))
        lines.append(f"{'😄 Roz se khush' if points > 0 else '😕 Roz se down'}, {days}{about}")
    subtitle = f"{scope.subtitle} ({'roz ke mood se kitne points alag' if rows else 'koi din alag nahi tha'})"
    return Shown(Bars(_TITLE, subtitle, rows, tail=False), ("\n".join(lines),) * bool(lines))


def happiest_week(scope: Scope) -> date | None:
    """Return the happiest week's Monday, or the period's first day if that is later."""
    weeks: defaultdict[date, list[_Stretch]] = defaultdict(list)
    for day in _days(scope):
        weeks[day.start - timedelta(days=day.start.weekday())].append(day)
    shown = [week for start, days in weeks.items() if (week := sum(days, _Stretch(start, start))).may_show()]
    if not shown:
        return None
    return max(max(shown, key=lambda week: week.average).start, scope.chat.local(scope.period.since).date())
