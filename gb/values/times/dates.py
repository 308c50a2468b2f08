"""The one day that a question is about, past or future, as the reminders' time reader finds it."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from gb.values.times.grammar import find_day
from gb.values.times.lengths import LENGTH, lengths_of
from gb.values.times.schedule import add_months
from gb.values.times.when import Unsure
from gb.values.times.words import TimeWords

#: A word that puts the day in the past: `tha`, `ago`.
_PAST = re.compile(r"(?<!\w)(?:tha|thi|was|ago|pehle|pahle|yesterday|last|pichh?le|था|थी|पहले)(?!\w)", re.I)
#: `1947`, but not `2000 din`.
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|2[01])\d\d(?![\d-]| *(?:din|days?)\b)")
#: `1999-07-21`
_ISO = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)")
#: The day and month of `26-01-1950`.
_DIGITS = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](?=\d{4})")
#: Holidays that keep their date, as (month, day). The others follow the moon, and GB does not guess them.
_HOLIDAYS = {
    r"new ?year'?s? eve": (12, 31),
    r"new ?years?|na(?:ya|ye) saa?l|न(?:या|ए|ये) साल": (1, 1),
    r"republic day": (1, 26),
    r"valentine'?s?": (2, 14),
    r"independence day": (8, 15),
    r"christmas|xmas": (12, 25),
}
_HOLIDAY_NAMES = {re.compile(rf"(?i)\b(?:{name})(?!\w)"): day for name, day in _HOLIDAYS.items()}


class UnknownDate(Exception):
    """The error for a festival, or a date that does not exist."""


def fixed_day(text: str) -> tuple[int, int] | None:
    """The month and day of the holiday that a text names, if it keeps its date."""
    return next((day for name, day in _HOLIDAY_NAMES.items() if name.search(text)), None)


def next_fixed_day(text: str) -> tuple[int, int] | None:
    """The holiday that is named, unless a number or the past tense shows that the next one is not meant."""
    return None if _PAST.search(text) or any(map(str.isdecimal, text)) else fixed_day(text)


def _counted(symbols: str, today: date, sign: int) -> date:
    for amount, unit in lengths_of(symbols):
        if unit in ("month", "year") and amount.is_integer():
            today = add_months(today, sign * int(amount) * (12 if unit == "year" else 1), today.day)
        elif unit in ("day", "week"):
            today += timedelta(sign * amount * (7 if unit == "week" else 1))
        else:
            raise UnknownDate
    return today


def find_date(text: str, now: datetime) -> date | None:
    """Find the day that a text names, if any. The verb's tense decides which `kal` is meant."""
    today, sign = now.date(), -1 if _PAST.search(text) else 1
    year = _YEAR.search(text := _DIGITS.sub(r"\1/\2 ", _ISO.sub(r"\3/\2 \1", text)))
    words = TimeWords(_PAST.sub("", _YEAR.sub("", text)))
    if words.find("event "):
        raise UnknownDate
    # In "what's the date a week from now", only the week is a length.
    if length := words.find(rf"(?<!which ){LENGTH}"):
        try:
            return _counted(length[0], today, sign)
        except (OverflowError, ValueError):
            raise UnknownDate from None
    try:
        when = find_day(words, now)
    except Unsure:
        raise UnknownDate from None
    if when.month and not when.number:
        raise UnknownDate
    if when.day:
        return today + timedelta((when.day - today.toordinal()) * (sign if when.day > now.toordinal() else 1))
    if when.number:
        first = date(int(year[0]), 1, 1) if year else today.replace(day=1)
        for step in range(12) if year else range(0, sign * 100, sign):
            month = add_months(first, step, 1)
            with suppress(ValueError):  # that month has no such day
                day = month.replace(day=when.number)
                if when.month in (None, day.month) and (year or (day - today).days * sign >= 0):
                    return day
        raise UnknownDate
    if when.weekdays:
        skip = {"week": 7 - today.weekday(), "next": 1}.get(when.ahead, int(sign < 0))
        days = (today + timedelta(sign * (skip + step)) for step in range(7))
        return next(day for day in days if day.weekday() in when.weekdays)
    return today - timedelta(1) if "yesterday" in text.lower() else None
