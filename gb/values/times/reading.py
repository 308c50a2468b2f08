"""Reads words that give a time: `kal shaam 6 baje`, `har somvar 9am`, `ek ghanta aage`."""

from datetime import datetime

from gb.values.times.grammar import read_time
from gb.values.times.rewrites import simplified
from gb.values.times.when import Doubt, When
from gb.values.times.words import TimeWords, is_foreign

_LONGEST = 200
_SIGNS = frozenset("*+=^%×÷<>#$₹€£")


def _may_be_this_morning(when: When, now: datetime) -> bool:
    """Whether `kal subah` may mean this morning, as it can for someone still up after midnight."""
    morning = when.part == "morning" or (when.half == "am" and not when.part)
    to_come = when.clock is None or when.clock % 720 > now.hour * 60 + now.minute
    only_kal = when.day == now.toordinal() + 1 and not (when.unit or when.weekdays or when.number)
    return now.hour < 4 and morning and to_come and only_kal


def read_when(text: str, now: datetime) -> When:
    """Read words that are known to give a time. Whatever is wrong with them is the result's `doubt`."""
    if len(text) > _LONGEST:
        return When(doubt=Doubt.UNCLEAR)
    # The chat's own zone, as in `5 pm IST`, adds nothing.
    when = read_time(TimeWords(" ".join(w for w in text.split() if w.upper() != now.tzname())), now)
    if "kal" in text.lower() and _may_be_this_morning(when, now):
        when.day, when.mentioned = None, "kal"
    if when.instant and "later" in text.lower():
        # `An hour later` counts from now for a new reminder, and from its own time for an old one.
        when.shift = when.instant - int(now.timestamp())
    return when


def read_answer(text: str, now: datetime) -> When | None:
    """The time, if the text holds nothing else but filler: `nahi, 6 baje theek rahega`."""
    if len(text) > _LONGEST or not _SIGNS.isdisjoint(text):
        return None
    words = TimeWords(text)
    # `Ek min` asks GB to wait.
    if words.find(r"^(?:[=#]1 (?:minute|second)|#0) $") or any(map(is_foreign, simplified(words).split())):
        return None
    refusal = words.find_all("^(?:not )+")
    return read_when(text[words.spans[refusal[0][-1]][1] :] if refusal else text, now) or None
