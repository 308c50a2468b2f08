"""The group's mood over time. The model is too often wrong to judge a message or a member."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from gb.reports.figures import Series, Trend
from gb.statistics.scope import Scope, Shown

FEWEST = 50
# An average in which one member wrote more than this share is that member's mood.
_LARGEST_SHARE = 0.8
_MOST_POINTS = 30
_TITLE = "Group ka mood"
_VERDICTS = ((60, "😄 mast"), (53, "🙂 accha"), (47, "😐 theek-thaak"), (0, "😕 thoda down"))


@dataclass
class _Stretch:
    """The messages of one or more days."""

    start: date
    total: float = 0
    #: How many each member wrote.
    written: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "_Stretch") -> "_Stretch":
        return _Stretch(self.start, self.total + other.total, self.written + other.written)

    def may_show(self, fewest: int = FEWEST) -> bool:
        size = self.written.total()
        return size >= fewest and max(self.written.values()) <= _LARGEST_SHARE * size

    @property
    def average(self) -> float:
        """From 0 to 100."""
        return 50 + 50 * self.total / self.written.total()


def _days(scope: Scope) -> list[_Stretch]:
    """In order, without those on which one member wrote alone."""
    days: dict[date, _Stretch] = {}
    for time, member, count, total in scope.stats.moods():
        start = scope.chat.local(time).date()
        day = days.setdefault(start, _Stretch(start))
        day.total += total
        day.written[member] += count
    return [day for _, day in sorted(days.items()) if len(day.written) > 1]


def _stretches(days: list[_Stretch]) -> list[_Stretch]:
    """Days are joined until they may be shown. Any left over join the last stretch, if it still may be."""
    fewest = max(FEWEST, sum(day.written.total() for day in days) // _MOST_POINTS)
    done: list[_Stretch] = []
    rest = None
    for day in days:
        rest = rest + day if rest else day
        if rest.may_show(fewest):
            done.append(rest)
            rest = None
    if done and rest and (last := done[-1] + rest).may_show():
        done[-1] = last
    return done


def mood(scope: Scope) -> Shown:
    if not (stretches := _stretches(_days(scope))):
        needed = f"{scope.subtitle} (kai logon ke {FEWEST}+ messages chahiye)"
        return Shown(Trend(_TITLE, needed, [], []))
    whole = sum(stretches[1:], stretches[0])
    average = round(whole.average)
    verdict = next(words for least, words in _VERDICTS if average >= least)
    series = Series("0 udaas, 100 khush", [round(each.average) for each in stretches], None, top=100)
    return Shown(
        Trend(_TITLE, scope.subtitle, [each.start for each in stretches], [series]),
        (f"Mahaul: {verdict}, {average}/100. {whole.written.total():,} messages se andaaza.",),
    )


def happiest_week(scope: Scope) -> date | None:
    """Its Monday, or the period's first day if that is later."""
    weeks: defaultdict[date, list[_Stretch]] = defaultdict(list)
    for day in _days(scope):
        weeks[day.start - timedelta(days=day.start.weekday())].append(day)
    shown = [week for start, days in weeks.items() if (week := sum(days, _Stretch(start))).may_show()]
    if not shown:
        return None
    return max(max(shown, key=lambda week: week.average).start, scope.chat.local(scope.period.since).date())
