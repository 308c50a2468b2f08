"""The time, the date, and the weekday of a date."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from gb.config import find_zone
from gb.core.context import RequestContext
from gb.core.shared_requests import TellDate
from gb.dates import in_full
from gb.messages import Reply
from gb.values.times.dates import UnknownDate, find_date, next_fixed_day
from gb.values.times.phrasing import clock, distance


def tell_date(ctx: RequestContext, request: TellDate) -> list[Reply]:
    zone = (request.subject and find_zone(request.subject)) or ctx.chat.settings.zone
    now = datetime.fromtimestamp(ctx.now, ZoneInfo(zone))
    if fixed := next_fixed_day(request.question):
        today = now.date()
        coming = date(today.year + (fixed <= (today.month, today.day)), *fixed)
        opening = "Aaj hi hai! Agla: " * (fixed == (today.month, today.day))
        return ctx.say(
            f"🗓 {opening}{in_full(coming)} ({distance((coming - today).days)}).", repeats_members=False
        )
    try:
        day = find_date(request.question, now)
    except UnknownDate:
        excuse = "Yeh din mere calendar mein nahi mila. Tareekh se poochho: 15 aug ko kaunsa din hai?"
        return ctx.say(excuse, source="puzzled", repeats_members=False)
    if not day or day == now.date():
        city = zone.rpartition("/")[2].replace("Kolkata", "India").replace("_", " ")
        return ctx.say(f"🗓 Aaj {in_full(now)}. Abhi {clock(now)} ({city} time).", repeats_members=False)
    return ctx.say(f"🗓 {in_full(day)} ({distance((day - now.date()).days)}).", repeats_members=False)
