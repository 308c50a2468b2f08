"""The one day that a question is about, past or future, as the reminders' time reader finds it."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from gb.talk.reminders.amounts import LENGTH, lengths_of
from gb.talk.reminders.schedule import add_months
from gb.talk.reminders.times import read_time
from gb.talk.reminders.words import TimeWords

_PAST = re.compile(r"(?<!\w)(?:tha|thi|was|ago|pehle|pahle|yesterday|last|pichh?le|था|थी|पहले)(?!\w)", re.I)
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|2[01])\d\d(?![\d-]| *(?:din|days?)\b)")
_DIGITS = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](?=\d{4})")


class UnknownDate(Exception):
    """The error for a festival, or a date that does not exist."""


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
    """None if no day is named. The verb's tense decides which `kal` is meant."""
    today, sign = now.date(), -1 if _PAST.search(text) else 1
    year = _YEAR.search(text := _DIGITS.sub(r"\1/\2 ", text))
    words = TimeWords(_PAST.sub("", _YEAR.sub("", text)))
    if words.find("event "):
        raise UnknownDate
    # In "what's the date a week from now", only the week is a length.
    if length := words.find(rf"(?<!which ){LENGTH}"):
        try:
            return _counted(length[0], today, sign)
        except (OverflowError, ValueError):
            raise UnknownDate from None
    if words.find(r"\+0 ") and not words.find(r"#|\+[1-9]"):
        return today
    # The question's own "din", "date" and "baje" would be taken for parts of a time.
    for at, symbol in enumerate(words.symbols):
        numbered = symbol == "date" and at and words.symbols[at - 1].startswith(("#", "=", "th"))
        if symbol in ("day", "date", "baje") and not numbered and words.symbols[at + 1 : at + 2] != ["then"]:
            words.symbols[at] = "?"
    when = read_time(words, now)
    if when.doubt or (when.month and not when.number):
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
