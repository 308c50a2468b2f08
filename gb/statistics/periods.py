"""Stretches of time, as members type them."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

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


class Period(NamedTuple):
    """A span of Unix time, with its name in Hinglish."""

    label: str
    since: float
    until: float = FOREVER


ALL_TIME = Period("shuru se ab tak", 0)


def last_days(days: int, now: float) -> Period:
    return Period(f"pichhle {days} din" if days > 1 else "pichhle 24 ghante", max(0, now - days * DAY))


def parse(text: str, now: datetime) -> Period | None:
    """`30d`, `2 hafte`, `aaj`, `kal`, `2025` or `all`, where `now` is in the chat's zone."""
    text = text.strip().lower()
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if text in {"all", "sab", "hamesha", "all time", "alltime"}:
        return ALL_TIME
    if text in {"aaj", "today"}:
        return Period("aaj", midnight.timestamp())
    if text in {"kal", "yesterday"}:
        return Period("kal", (midnight - timedelta(days=1)).timestamp(), midnight.timestamp() - 1)
    if re.fullmatch(r"20[0-9]{2}", text):
        start = midnight.replace(year=int(text), month=1, day=1)
        return Period(text, start.timestamp(), start.replace(year=start.year + 1).timestamp() - 1)
    match = re.fullmatch(r"([1-9][0-9]{0,4})? *([a-z]*)", text)
    if text and match and match[2] in _DAYS_IN:
        return last_days(int(match[1] or 1) * _DAYS_IN[match[2]], now.timestamp())
    return None
