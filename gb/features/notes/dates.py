"""Reads a text such as `goa trip 20 jan ko hai` as a day, and what falls on it."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from gb.features.notes.words import Read, Word, content
from gb.shipped import read_toml
from gb.values.times.dates import UnknownDate, find_date
from gb.values.times.schedule import add_months
from gb.values.times.words import TimeWords

YEARLY = ("birthday", "anniversary")
_LISTS = read_toml("talk/occasions.toml")
#: Words that keep a note from getting a wish, and words of a countdown that do not say what it is for.
_NEVER, ASKING = frozenset(_LISTS["never"].split()), frozenset(_LISTS["asking"].split())
_KINDS: dict[str, str] = {word: kind for kind, words in _LISTS["kinds"].items() for word in words.split()}
_LONGEST = 200
_DAY, _YEAR = r"[#=]\d\d? (?:th )?", r"(?:#(?:19|20)\d\d )?"
#: A range such as `20 se 25 jan`, of which the first day is taken.
_RANGE = re.compile(
    r"(?<![\w/.-])(\d\d?)(?:st|nd|rd|th)? ?(?:-|–|to|se) ?\d\d?(?:st|nd|rd|th)?(?= ?[^\W\d_]{3})"
)
#: The `of` in `5th of May`.
_OF = re.compile(r"(?<=\d(?:st|nd|rd|th)) of\b")
#: The symbols of a date: `20 jan`, `jan 20`, `20/1`.
_ABSOLUTE = (
    rf"{_DAY}m\d+ {_YEAR}|m\d+ {_DAY}(?!m\d){_YEAR}|#\d\d?/\d\d? |#\d\d?[/.-]\d\d?[/.-]\d{{4}} |#\d{{4}}-\S+ "
)
#: Those of a day counted from today: `agle friday`, `5 din baad`, but not the length in `5 din ka trip`.
_RELATIVE = (
    rf"(?:(?:next|this) (?:week )?)?d\d |\+\d |(?:next month (?:\S+ )?)?{_DAY}date "
    r"|[#=]\d+ (?:day|week) (?:after|me) |in [#=]\d+ (?:day|week) "
)


class Dated(NamedTuple):
    """A day, and what falls on it."""

    day: date
    #: As typed, without the date: `goa trip`.
    title: str
    #: From data/talk/occasions.toml. Empty for a day that is not one to celebrate.
    kind: str

    def next(self, today: date) -> date:
        """The next day on which a yearly one falls, or else its only day. 29 February may be the 28th."""
        if self.kind not in YEARLY:
            return self.day
        years = (today.year - self.day.year + ahead for ahead in (0, 1))
        return next(day for n in years if (day := add_months(self.day, 12 * n, self.day.day)) >= today)


def kind_of(word: Word) -> str:
    return _KINDS.get(word.text, "")


def _headed_by(title: Sequence[Word]) -> str:
    """The kind of occasion that a title names: one for `trip to Goa`, none for `birthday ka gift`."""
    at = max((at for at, word in enumerate(title) if kind_of(word)), default=None)
    if at is None:
        return ""
    after = [word for word in title[at + 1 :] if word.text != "date"]
    named = at == 0 and len(after) == 1 and not after[0].plays("everyday")
    return kind_of(title[at]) if not after or named or after[0].text in ("to", "of", "with") else ""


def _title(text: str, read: Read) -> str:
    words = [w for w in read(text) if w.plays("content", "my", "other") or kind_of(w)]
    words = [w for w in words if not w.plays("day", "light")]
    return text[words[0].start : words[-1].end].strip(" ,.:!-=") if words else ""


def find_dated(text: str, said: datetime, read: Read) -> Dated | None:
    """Find the one day that a text plainly names, if any. `agle friday` counts from when it was said."""
    if len(text) > _LONGEST:
        return None
    text = _RANGE.sub(r"\1", _OF.sub("", text))
    words = TimeWords(text)
    found = words.find_all(_ABSOLUTE)
    if not found and words.find(r"m\d+ |every |daily "):
        return None
    if not (found := found or words.find_all(_RELATIVE)):
        return None
    start, end = words.spans[found[0][0]][0], words.spans[found[0][-1]][1]
    sides = [_title(side, read) for side in (text[:start], text[end:])]
    title = next((side for side in sides if any(map(kind_of, read(side)))), sides[0] or sides[1])
    kind, all_words = _headed_by(read(title)), read(text)
    past = any(word.plays("was") or word.text in ("last", "pichle") for word in all_words)
    try:
        day = find_date(text[start:end] + " tha" * past, said)
    except UnknownDate:
        return None
    # A trip has a last day too, but two birthdays in one note cannot be told apart.
    if not day or not content(read(title)) or (len(found) > 1 and kind != "trip"):
        return None
    return Dated(day, title, kind if _NEVER.isdisjoint(w.text for w in all_words) else "")


def names_impossible_day(text: str, said: datetime) -> bool:
    """Whether a short text has a date that no calendar has, such as `30 feb`."""
    words = TimeWords(text[:_LONGEST])
    try:
        for places in words.find_all(_ABSOLUTE):
            find_date(words.typed(places), said)
    except UnknownDate:
        return True
    return False
