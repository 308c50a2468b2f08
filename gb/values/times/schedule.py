"""When a reminder fires, once or again and again."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import count
from typing import NamedTuple

DAY_MINUTES = 24 * 60


def moment(day: date, minute: int, zone: tzinfo | None) -> int:
    """The Unix time of a minute on the wall clock. One that daylight saving skips falls an hour later."""
    return int((datetime.combine(day, time(), zone) + timedelta(minutes=minute)).timestamp())


def add_months(day: date, months: int, number: int) -> date:
    """The day of that number so many months on, or the last of a shorter month."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(number, monthrange(year, month + 1)[1]))


class Schedule(NamedTuple):
    """The times at which a reminder fires."""

    #: "second", "day", "week" or "month".
    unit: str
    #: Units between firings; 0 to fire once.
    step: int
    #: A Unix time for "second", or else the first day's ordinal.
    start: int
    #: Past midnight. The small hours of a day's night are over 24 hours past it.
    minute: int = 0
    #: The weekdays, or the day of the month.
    on: Sequence[int] = ()

    def after(self, now: datetime) -> int | None:
        """The first firing later than now, whose zone is the chat's."""
        clock = int(now.timestamp())
        if self.unit != "second":
            moments = (moment(day, self.minute, now.tzinfo) for day in self._days(now.date()))
            return next((due for due in moments if due > clock), None)
        if self.start > clock:
            return self.start
        return clock + self.step - (clock - self.start) % self.step if self.step else None

    def _days(self, today: date) -> Iterator[date]:
        first = date.fromordinal(self.start)
        if not self.step:
            yield first
        elif self.unit == "month":
            yield from (add_months(first, months, self.on[0]) for months in count(0, self.step))
        else:
            for day in map(date.fromordinal, count(max(self.start, today.toordinal() - 1))):
                passed = (day - first).days
                if self.unit == "day":
                    if passed % self.step == 0:
                        yield day
                elif day.weekday() in self.on and (passed + first.weekday()) // 7 % self.step == 0:
                    yield day
