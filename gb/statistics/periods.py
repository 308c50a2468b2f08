"""Stretches of time, as members type them."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from gb.dates import dated
from gb.values.times.periods import MONTHS, WEEKDAYS

DAY = 86400
#: Later than any message, so that a sender's fast clock hides nothing.
FOREVER = 2**40

_UNITS = {
    1: ("", "d", "day", "days", "din"),
    7: ("w", "week", "weeks", "hafta", "hafte"),
    30: ("m", "month", "months", "mahina", "mahine"),
    365: ("y", "year", "years", "saal"),
}
_DAYS_IN = {word: days for days, words in _UNITS.items() for word in words}
_HOURS = ("h", "hour", "hours", "ghanta", "ghante")
#: A count and a unit, either of which may be missing: `30d`, `2 hafte`, `week`, `3w-ago`.
_LENGTH = re.compile(r"([1-9][0-9]{0,4})? *([a-z]*)(-ago)?")
#: `march`, `2-march-2026`, or `15-tareekh` for a day of the latest month.
_DATE = re.compile(rf"(?:([0-9]{{1,2}})[- ])?({'|'.join(MONTHS)}|tareekh)(?:[- ](20[0-9]{{2}}))?")


class Period(NamedTuple):
    """A span of Unix time, with its name in Hinglish."""

    label: str
    since: float
    until: float = FOREVER

    @property
    def silence(self) -> str:
        """What GB says if nobody wrote in it."""
        return f"{self.label.capitalize()}: sannata. Ek bhi message nahi mila."


ALL_TIME = Period("shuru se ab tak", 0)


def last_days(days: int, now: float) -> Period:
    return Period(f"pichhle {days} din" if days > 1 else "pichhle 24 ghante", max(0, now - days * DAY))


def _between(label: str, start: datetime, end: datetime) -> Period:
    return Period(label, start.timestamp(), end.timestamp() - 1)


def _days(first: datetime, count: int = 1) -> Period:
    end = first + timedelta(count)
    label = dated(first) + f" se {dated(end - timedelta(1))}" * (count > 1)
    return _between(label, first, end)


def _month_start(midnight: datetime, back: int) -> datetime:
    year, month = divmod(midnight.year * 12 + midnight.month - 1 - back, 12)
    return midnight.replace(year=year, month=month + 1, day=1)


def _month(start: datetime) -> Period:
    return _between(f"{MONTHS[start.month - 1].title()} {start.year}", start, _month_start(start, -1))


def _day_or_month(day: str | None, month: str, year: str | None, midnight: datetime) -> Period | None:
    """Return a named day or month. Without a year, it is the latest one that has begun."""
    if month == "tareekh":
        starts = [_month_start(midnight, back) for back in range(3)] if day and not year else []
    else:
        years = [int(year)] if year else range(midnight.year, midnight.year - 9, -1)
        starts = [midnight.replace(year=each, month=MONTHS.index(month) + 1, day=1) for each in years]
    for start in starts:
        with suppress(ValueError):  # that month has no such day
            if (first := start.replace(day=int(day or 1))) <= midnight or year:
                return _days(first) if day else _month(first)
    return None


def _ago(count: int, unit: str, midnight: datetime) -> Period | None:
    if count * _DAYS_IN[unit] > (midnight.year - 2000) * 365:
        return None
    if unit == "y":
        return parse(str(midnight.year - count), midnight)
    if unit == "d":
        return _days(midnight - timedelta(count))
    # "2 hafte pehle" is a rough guess, so it takes in the days on either side.
    reach = 4 if unit == "w" else 20
    return _days(midnight - timedelta(count * _DAYS_IN[unit] + reach), 2 * reach + 1)


def _spoken(name: str, now: datetime, midnight: datetime) -> Period | None:
    """Read the rest of the names that `find_period` gives, such as `since-march` and `2w-ago`."""
    if name.startswith("since-") and "since" not in (rest := name.removeprefix("since-")):
        start = parse(rest, now)
        since = start and datetime.fromtimestamp(start.since, now.tzinfo)
        return Period(f"{dated(since)} se ab tak", since.timestamp()) if since else None
    if match := _DATE.fullmatch(name):
        return _day_or_month(match[1], match[2], match[3], midnight)
    if name in WEEKDAYS:
        return _days(midnight - timedelta((now.weekday() - WEEKDAYS.index(name)) % 7 or 7))
    return {
        "parso": _days(midnight - timedelta(2))._replace(label="parso"),
        "last-night": _between("kal raat", midnight - timedelta(hours=6), midnight + timedelta(hours=6)),
        "weekend": _days(midnight - timedelta((now.weekday() - 5) % 7), 2),
        # Some mean the last seven days, and some the week before this one.
        "last-week": Period("pichhle hafte se ab tak", (midnight - timedelta(now.weekday() + 7)).timestamp()),
        "this-month": _month(_month_start(midnight, 0)),
        "last-month": _month(_month_start(midnight, 1)),
    }.get(name)


def parse(text: str, now: datetime) -> Period | None:
    """`30d`, `2 hafte`, `aaj`, `kal`, `2025`, `all` or a name from `find_period`. `now` is the chat's."""
    text = text.strip().lower()
    text = {"this-year": str(now.year), "last-year": str(now.year - 1)}.get(text, text)
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if text in {"all", "sab", "hamesha", "all time", "alltime"}:
        return ALL_TIME
    if text in {"aaj", "today"}:
        return Period("aaj", midnight.timestamp())
    if text in {"kal", "yesterday"}:
        return _between("kal", midnight - timedelta(1), midnight)
    if len(text) == 4 and text.startswith("20") and text.isascii() and text.isdecimal():
        start = midnight.replace(year=int(text), month=1, day=1)
        return _between(text, start, start.replace(year=start.year + 1))
    if text and (length := _LENGTH.fullmatch(text)):
        count, unit, ago = length.groups()
        if ago:
            return _ago(int(count), unit, midnight) if count and unit in ("d", "w", "m", "y") else None
        if count and unit in _HOURS:
            return Period(f"pichhle {count} ghante", now.timestamp() - int(count) * 3600)
        if unit in _DAYS_IN:
            return last_days(int(count or 1) * _DAYS_IN[unit], now.timestamp())
    return _spoken(text, now, midnight)
