"""Finds a stretch of the past in a sentence.

`pichle 10 din me` becomes the reminders' symbols `yesterday #10 day me`, and so the name `10d`.
"""

import re
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple, NewType

from gb.values.times.lengths import LENGTH, SECONDS, lengths_of
from gb.values.times.words import TimeWords

#: A period in one word, as a command takes it: `7d`, `march`. `gb.statistics.periods.parse` gives its dates.
Period = NewType("Period", str)

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_LONGEST = 600
#: Words that reminders do not know, or read as something else.
_SYMBOLS = {
    word: symbol
    for symbol, words in {
        "+1": "yesterday yday ystrdy",
        "yesterday": "past previous prev pichla pichli pichhla pichhli pchle pichale beete पिछला पिछली बीते",
        "before": "ago back",
        "since": "since",
        "always": "ever overall alltime lifetime hamesha हमेशा",
        "start": "shuru shuruat beginning शुरू",
        "lately": "aajkal ajkal recently lately आजकल",
        "?": "tomorrow tomorow tommorow tmrw tmr tomo",
    }.items()
    for word in words.split()
}
#: Units only where they touch their number: `7d`.
_LETTERS = {"h": "hour", "d": "day", "w": "week", "m": "month", "y": "year"}
_MONTH, _YEAR = r"m(?P<month>\d+) ", r"(?:#(?P<year>20\d\d) )?"
_FIXED = {
    r"\+0 until |until \+0 ": "all",
    r"\+0 \+1 |lately ": "2w",
    r"(?:\+1|yesterday) (?:ka )?night ": "last-night",
    r"day before \+1 |\+2 ": "parso",
    r"\+3 ": "3d-ago",
    r"(?:this |yesterday )?weekend ": "weekend",
    r"yesterday week ": "last-week",
    r"yesterday month ": "last-month",
    r"yesterday year ": "last-year",
    r"this month ": "this-month",
    r"this year ": "this-year",
    r"this week ": "1w",
    r"\+0 |tonight |this (?:morning|afternoon|evening) ": "aaj",
    r"\+1 ": "kal",
}
_VAGUE = {
    r"now until |until (?:now|date) |all time |always |start se |since (?:the )?start ": "all",
    r"week (?=ka |me )|weekly ": "1w",
    r"month (?=ka |me )|monthly ": "1m",
    r"year (?=ka |me )|yearly ": "1y",
}


class SaidPeriod(NamedTuple):
    """A period and where it was typed."""

    start: int
    end: int
    name: Period


def _words(text: str) -> TimeWords:
    words = TimeWords(text[:_LONGEST])
    for at, (start, end) in enumerate(words.spans):
        word = text[start:end].lower().removesuffix("'s").removesuffix("’s")
        if word in _LETTERS:
            words.symbols[at] = _LETTERS[word] if text[start - 1 : start].isdecimal() else "?"
        elif word in ("may", "mar"):
            near = words.symbols[max(0, at - 1) : at + 2]
            if not any(symbol in ("in", "since", "th") or symbol[0] == "#" for symbol in near):
                follows = words.symbols[at + 1 : at + 2]
                words.symbols[at] = "m5" if word == "may" and follows in (["me"], ["ka"], ["se"]) else "?"
        elif word in _SYMBOLS:
            words.symbols[at] = _SYMBOLS[word]
        elif len(word) < end - start:
            words.symbols[at] = TimeWords(word).symbols[0]
    return words


def _length(symbols: str, *, ago: bool) -> str | None:
    lengths = list(lengths_of(symbols))
    amount, unit = lengths[0]
    if len(lengths) > 1 or amount % 1 or unit in ("second", "minute"):
        seconds = sum(amount * SECONDS[unit] for amount, unit in lengths)
        unit = "day" if seconds > 2 * SECONDS["day"] else "hour"
        amount = ceil(seconds / SECONDS[unit])
    if not 0 < amount < 10_000:
        return None
    if ago and unit == "hour":
        return f"{int(amount) + 1}h"
    return f"{int(amount)}{unit[0]}" + "-ago" * ago


def _readings(words: TimeWords) -> Iterator[tuple[re.Match[str], str | None]]:
    """Yield each match that may be the period, with its name, the most exact first."""
    for pattern in (
        r"#(?P<year>20\d\d)-(?P<month>\d\d?)-(?P<day>\d\d?) ",
        r"#(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-](?P<year>20\d\d|\d\d) ",
        rf"#(?P<day>\d\d?)/(?P<month>\d\d?) {_YEAR}",
        rf"(?P<day>[#=o]\d\d? )(?:th |date )?(?:of )?{_MONTH}{_YEAR}",
        rf"{_MONTH}(?P<day>#\d\d? )(?:th )?{_YEAR}",
        rf"(?:yesterday )?(?P<day>){_MONTH}{_YEAR}",
    ):
        if (match := words.find(pattern)) and 1 <= int(match["month"]) <= len(MONTHS):
            day, year = match["day"].strip("#=o "), match["year"]
            parts = (day, MONTHS[int(match["month"]) - 1], year and f"20{year[-2:]}")
            yield match, "-".join(filter(None, parts))
    if match := words.find(r"[#=o](?P<day>\d\d?) (?:th )?date "):
        yield match, f"{int(match['day'])}-tareekh"
    match = words.find(rf"(?:yesterday )?(?P<length>{LENGTH})(?P<ago>before )?(?P<ahead>after )?")
    if match and not match["ahead"]:
        yield match, _length(match["length"], ago=bool(match["ago"]))
    if match := words.find(r"(?<!next )(?:yesterday |this )?(?:d|maybe(?=\d ko ))(?P<day>\d) "):
        yield match, WEEKDAYS[int(match["day"])]
    yield from ((match, name) for pattern, name in _FIXED.items() if (match := words.find(pattern)))
    if match := words.find(r"#(?P<year>20[1-9]\d) "):
        yield match, match["year"]
    yield from ((match, name) for pattern, name in _VAGUE.items() if (match := words.find(pattern)))


def _runs_until_now(name: str) -> bool:
    return name == "all" or (name[:-1].isdecimal() and name[-1] in _LETTERS)


def find_period(text: str) -> SaidPeriod | None:
    """Find the period that a text names, reading days as past ones: `kal` is yesterday.

    An impossible date gets a name that does not parse.
    """
    words = _words(text)
    for match, name in _readings(words):
        first, last = (places := words.places(match))[0], places[-1]
        before, after = words.symbols[:first][-1:], words.symbols[last + 1 : last + 2]
        if not name or before == ["next"]:
            continue
        if (before == ["since"] or after == ["se"]) and not _runs_until_now(name):
            name, first, last = f"since-{name}", first - (before == ["since"]), last + (after == ["se"])
        return SaidPeriod(words.spans[first][0], words.spans[last][1], Period(name))
    return None
