"""The time, the date, and the weekday of a date."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

from gb.config import find_zone
from gb.features.common.context import MessageContext
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard
from gb.messages import Reply
from gb.talk.reminders.phrasing import clock
from gb.talk.understanding.dates import UnknownDate, find_date
from gb.talk.understanding.periods import MONTHS, WEEKDAYS

_NEAR = {0: "aaj", 1: "kal", -1: "beeta kal"}
#: Holidays that keep their date, as (month, day). The others follow the moon, and GB does not guess them.
_FIXED = {
    r"new ?year'?s? eve": (12, 31),
    r"new ?years?|na(?:ya|ye) saa?l|न(?:या|ए|ये) साल": (1, 1),
    r"republic day": (1, 26),
    r"valentine'?s?": (2, 14),
    r"independence day": (8, 15),
    r"christmas|xmas": (12, 25),
}


def fixed_day(text: str) -> tuple[int, int] | None:
    return next((day for name, day in _FIXED.items() if re.search(rf"(?i)\b(?:{name})(?!\w)", text)), None)


def in_words(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()].title()}, {day.day} {MONTHS[day.month - 1].title()} {day.year}"


def distance(gap: int) -> str:
    return _NEAR.get(gap) or f"{abs(gap):,} din {'baad' if gap > 0 else 'pehle'}"


def calendar(ctx: MessageContext, heard: Heard) -> list[Reply]:
    zone = (heard.subject and find_zone(heard.subject)) or ctx.chat.settings.zone
    now = datetime.fromtimestamp(ctx.now, ZoneInfo(zone))
    # With a year, a length or the past tense, another day than the next one is meant.
    if (fixed := fixed_day(heard.text)) and not re.search(
        r"(?i)\d|\b(?:th[ai]|was|last|pichh?le)\b", heard.text
    ):
        today = now.date()
        coming = date(today.year + (fixed <= (today.month, today.day)), *fixed)
        opening = "Aaj hi hai! Agla: " * (fixed == (today.month, today.day))
        return ctx.say(
            f"🗓 {opening}{in_words(coming)} ({distance((coming - today).days)}).", repeats_members=False
        )
    try:
        day = find_date(heard.text, now)
    except UnknownDate:
        excuse = "Yeh din mere calendar mein nahi mila. Tareekh se poochho: 15 aug ko kaunsa din hai?"
        return ctx.say(excuse, source="puzzled", repeats_members=False)
    if not day or day == now.date():
        city = re.sub(".*/", "", zone).replace("Kolkata", "India").replace("_", " ")
        return ctx.say(f"🗓 Aaj {in_words(now)}. Abhi {clock(now)} ({city} time).", repeats_members=False)
    return ctx.say(f"🗓 {in_words(day)} ({distance((day - now.date()).days)}).", repeats_members=False)


FEATURE = Feature(intents=[Intent("calendar", calendar, "Din ya time batao")])
