"""What was said about a time, and the schedule that it comes to.

"Shaam 6 baje" can only be 18:00. A bare "6 baje" is 18:00 or 6:00: the first still to come, as a guess.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from gb.values.times.schedule import DAY_MINUTES, Schedule, add_months, moment

MAX_YEARS = 5
MAX_SECONDS = MAX_YEARS * 366 * 86400
MIN_REPEAT_MINUTES = 30
_NOON = 12 * 60


class Doubt(StrEnum):
    """A reason why GB must ask about the time."""

    NO_TIME = "no time"
    NO_HOUR = "no hour"
    NO_DAY = "no day"
    WHICH_DAY = "which day"
    SEVERAL = "several"
    PAST = "past"
    IMPOSSIBLE = "impossible"
    UNCLEAR = "unclear"
    TOO_FAR = "too far"
    TOO_OFTEN = "too often"


class Unsure(Exception):
    """The error for words that do not come to one time in the future."""

    def __init__(self, doubt: Doubt) -> None:
        self.doubt = doubt


@dataclass(slots=True)
class When:
    """What was said about a time. JSON can hold it, so it can wait for the answer to a question."""

    #: A Unix time, from "in 20 min".
    instant: int | None = None
    #: An ordinal.
    day: int | None = None
    weekdays: Sequence[int] = ()
    #: The day of the month, with or without a month.
    number: int | None = None
    month: int | None = None
    #: "week" or "month" where the next was named, and "next" for a weekday that cannot be today.
    ahead: str = ""
    #: Days after the day that was named, as in "a week from friday".
    later: int = 0
    #: Minutes past midnight as said, so 6:30 is 390 in either half of the day.
    clock: int | None = None
    #: "am", "pm", or "24" where the digits leave no doubt.
    half: str = ""
    #: "morning", "afternoon", "evening" or "night".
    part: str = ""
    #: Minutes before the time that was named.
    lead: int = 0
    #: Of a repeat, as in `Schedule`.
    unit: str = ""
    step: int = 0
    #: Not empty if a word may name a day that GB has no date for, such as `diwali`.
    mentioned: str = ""
    doubt: str = ""
    #: Seconds from a time that was set before: "ek ghanta aage".
    shift: int = 0

    @classmethod
    def of_schedule(cls, schedule: Schedule, due: datetime) -> "When":
        """A schedule as words would give it, so that a change can replace a part of it."""
        when = cls(clock=due.hour * 60 + due.minute, half="24")
        if not schedule.step:
            return replace(when, day=due.toordinal())
        when = replace(when, unit=schedule.unit, step=schedule.step)
        if schedule.unit == "week":
            # The small hours of Monday's night fall on Tuesday.
            when.weekdays = [(day + schedule.minute // DAY_MINUTES) % 7 for day in schedule.on]
        elif schedule.unit == "month":
            when.number, when.month = schedule.on[0], due.month if schedule.step > 1 else None
        elif schedule.step > 1:
            when.day = due.toordinal()
        return when

    def __bool__(self) -> bool:
        return self.clock is not None or any(asdict(self).values())

    @property
    def dated(self) -> bool:
        return bool(self.day or self.weekdays or self.number or self.month or self.ahead)

    def answered(self, new: "When") -> "When":
        """Merge in what the answer to GB's question adds or changes."""
        if new.instant or new.doubt:
            return new
        old = replace(self, instant=None, doubt="")
        if new.dated:
            # A day that replaces another is the reminder's own, so nothing is counted back from it.
            old = replace(old, day=None, weekdays=(), number=None, lead=0 if old.dated else old.lead)
            if new.day or new.month or not (new.number or (new.weekdays and old.ahead == "week")):
                old = replace(old, month=None, ahead="", later=0)
        if new.part or new.half:
            old = replace(old, part="", half="")
        if new.clock is not None:
            old = replace(old, clock=new.clock, half="")
        return replace(old, **{name: value for name, value in asdict(new).items() if value})

    def amended(self, new: "When", now: datetime) -> "When":
        """Apply a correction, which replaces only the parts that it names."""
        # A repeat is never dropped for want of an hour.
        without_hour = replace(self, clock=None, half="")
        if new.shift and self.clock is not None:
            days, clock = divmod(self.clock + new.shift // 60, DAY_MINUTES)
            if days and self.unit:
                return without_hour
            return replace(self, clock=clock, day=self.day and self.day + days)
        if self.unit and (new.doubt or (new.instant and not new.unit)):
            return without_hour
        old = When(clock=self.clock, half=self.half) if new.unit else self
        when = (replace(old, clock=None) if new.part and new.clock is None else old).answered(new)
        if new.clock is not None and old.clock is not None and not (new.half or new.part):
            # "7 baje" for a reminder at 6 am is 7 am.
            nearest = replace(when, half="am" if abs(new.clock % _NOON - old.clock) < _NOON // 2 else "pm")
            with suppress(Unsure):
                plan(nearest, now)
                return nearest
        return when


class Plan(NamedTuple):
    """A schedule, with the Unix time of its first firing."""

    schedule: Schedule
    due: int
    #: Nothing said which half of the day was meant.
    guessed: bool = False


def _minutes(when: When, clock: int) -> list[int]:
    """What the hour may mean, likeliest first."""
    early = clock % _NOON
    if when.part == "night" and when.half != "pm" and clock < 13 * 60 and early < 6 * 60:
        return [early + DAY_MINUTES]
    if when.half == "24" and (clock >= _NOON or not when.part):
        meant = clock
    elif when.half in ("am", "pm"):
        meant = early + _NOON * (when.half == "pm")
    elif when.part == "afternoon":
        meant = early if early >= 9 * 60 else early + _NOON
    elif when.part:
        meant = early + _NOON * (when.part != "morning")
    else:
        return [early, early + _NOON] if early >= 7 * 60 else [early + _NOON, early]
    if (when.part == "morning" and meant >= _NOON) or (when.part == "evening" and meant < 14 * 60):
        raise Unsure(Doubt.UNCLEAR)
    return [meant]


def _days(when: When, today: date, small_hours: bool) -> list[date]:
    """The days that it may start on, earliest first."""
    # Just after midnight, "aaj raat 1 baje" is still the night that began yesterday.
    tonight = [today - timedelta(1)] * small_hours + [today]
    if when.day:
        named = date.fromordinal(when.day)
        if not when.unit and (when.number not in (None, named.day) or when.month not in (None, named.month)):
            raise Unsure(Doubt.UNCLEAR)
        days = tonight if when.day == today.toordinal() else [named]
    elif when.number:
        months = range(1, 2) if when.ahead == "month" else range(12 * 8 + 1)
        days = [add_months(today, n, when.number) for n in months]
        clamped = when.unit == "month" and not when.month
        days = [d for d in days if (clamped or d.day == when.number) and when.month in (None, d.month)]
        if not days:
            raise Unsure(Doubt.IMPOSSIBLE)
        days = [day for day in days if day >= today][:2]
    elif when.weekdays and not when.month and when.ahead != "month" and when.unit != "month":
        skip = {"week": 7 - today.weekday(), "next": 1}.get(when.ahead, 0)
        return [day for n in range(8) if (day := today + timedelta(skip + n)).weekday() in when.weekdays]
    elif when.dated or when.unit in ("week", "month"):
        raise Unsure(Doubt.NO_DAY)
    elif when.mentioned and not when.unit:
        raise Unsure(Doubt.WHICH_DAY)
    else:
        return [*tonight, today + timedelta(1)]
    if when.weekdays and not when.unit:
        days = [day for day in days[: 1 + small_hours] if day.weekday() in when.weekdays]
        if not days:
            raise Unsure(Doubt.UNCLEAR)
    return days


def _by_clock(when: When, now: datetime) -> Plan:
    if when.clock is None:
        _days(when, now.date(), False)
        if when.day and when.day < now.toordinal():
            raise Unsure(Doubt.PAST)
        raise Unsure(Doubt.NO_HOUR if when.dated or when.part or when.unit else Doubt.NO_TIME)
    minutes = _minutes(when, when.clock)
    days = [day + timedelta(when.later) for day in _days(when, now.date(), minutes[0] >= DAY_MINUTES)]
    if when.dated or when.unit:
        # A bare hour that has gone today may mean this evening, but not on a repeat.
        choices = [(day, minute) for day in days for minute in minutes[: 1 if when.unit else 2]]
    else:
        awake = [minute for minute in minutes if minute >= 5 * 60 or len(minutes) == 1 or now.hour < 5]
        choices = sorted((day, minute) for day in days for minute in awake)
        if when.clock // 60 == 12 and len(minutes) == 2 and now.hour >= 12:
            choices = [(now.date(), minutes[0]), (now.date() + timedelta(1), minutes[1]), *choices]
    for day, minute in choices:
        due = moment(day, minute - when.lead, now.tzinfo)
        if due <= now.timestamp():
            continue
        local = datetime.fromtimestamp(due, now.tzinfo)
        if not when.unit and local.hour * 60 + local.minute != (minute - when.lead) % DAY_MINUTES:
            raise Unsure(Doubt.IMPOSSIBLE)  # daylight saving skips it
        unit, on = when.unit or "day", tuple(when.weekdays)
        if unit == "second":
            return Plan(Schedule(unit, when.step, due), due)
        if unit == "month":
            on = (when.number or day.day,)
        elif on and when.unit:
            unit = "week"
        elif unit == "week":
            on = (day.weekday(),)
        schedule = Schedule(unit, when.step, day.toordinal(), minute - when.lead, on)
        return Plan(schedule, schedule.after(now) or due, len(minutes) == 2 and not when.lead)
    raise Unsure(Doubt.PAST)


def plan(when: When, now: datetime) -> Plan:
    """Turn what was said into a schedule. Raises `Unsure` unless it comes to one time in the future."""
    if when.doubt:
        raise Unsure(Doubt(when.doubt))
    if when.shift and not when.instant:
        raise Unsure(Doubt.UNCLEAR)
    if len(when.weekdays) > 1 and not when.unit:
        raise Unsure(Doubt.NO_DAY if list(when.weekdays) == [5, 6] else Doubt.UNCLEAR)
    if when.weekdays and when.unit in ("second", "month"):
        raise Unsure(Doubt.UNCLEAR)
    if when.unit == "second" and when.step < MIN_REPEAT_MINUTES * 60:
        raise Unsure(Doubt.TOO_OFTEN)
    if when.unit == "second" and when.clock is None and not (when.dated or when.part):
        due = when.instant or int(now.timestamp()) + when.step
        found = Plan(Schedule("second", when.step, due), due)
    elif when.instant:
        found = Plan(Schedule("second", 0, when.instant), when.instant)
    else:
        found = _by_clock(when, now)
    if found.due <= now.timestamp():
        raise Unsure(Doubt.PAST)
    if found.due > now.timestamp() + MAX_SECONDS:
        raise Unsure(Doubt.TOO_FAR)
    return found
