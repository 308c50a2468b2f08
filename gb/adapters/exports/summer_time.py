"""Corrects the hour that summer time adds to Telegram's HTML.

Telegram Desktop writes the local clock with the zone's winter offset all year. Berlin's 18:00 in July appears
as "18:00 UTC+01:00", which is an hour late, and nothing in the file tells it from Lagos's, which is right.

So a message that the log already has takes the log's time, or it would be doubled. A new one is read in the
chat's zone if that has the same winter offset; or else with summer time if the log shows that the exporter
has it; or else as written.
"""

from bisect import bisect
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import groupby
from zoneinfo import ZoneInfo

from gb.store.chats import Chat
from gb.store.imports import Imports
from gb.store.spool import Entry, Spool

_HOUR = 3600
#: For each winter offset that has summer time anywhere, the zone whose dates are most widely followed.
USUAL_ZONES = {
    int(hours * _HOUR): zone
    for hours, zone in {
        -9: "America/Anchorage",
        -8: "America/Los_Angeles",
        -7: "America/Denver",
        -6: "America/Chicago",
        -5: "America/New_York",
        -4: "America/Halifax",
        -3.5: "America/St_Johns",
        0: "Europe/London",
        1: "Europe/Berlin",
        2: "Europe/Athens",
        9.5: "Australia/Adelaide",
        10: "Australia/Sydney",
        12: "Pacific/Auckland",
    }.items()
}


@dataclass(slots=True)
class _Stretch:
    """A period of the export whose messages the log has, all `shift` seconds later."""

    first: int
    last: int
    shift: int


def correct(spool: Spool, chat: Chat | None, zone: str) -> bool:
    """Move the export's messages to their right times, and say whether any moved.

    `chat` is None if it is new. An exact export is lined up too, if an earlier one may have been off.
    """
    imports = Imports(chat) if chat else None
    if not (spool.has_doubtful_times() or (imports and imports.has_doubtful_times())):
        return False
    stretches = _stretches(spool, imports) if imports else []
    is_late = any(stretch.shift < 0 for stretch in stretches)

    def new_time(entry: Entry) -> int:
        logged = _logged_time(entry, stretches, imports) if imports else None
        return logged or _placed(entry, zone, is_late)

    return spool.retime(new_time)


def _stretches(spool: Spool, imports: Imports) -> list[_Stretch]:
    """Follow the export through the log, where each message is at the same time or an hour to one side."""
    stretches: list[_Stretch] = []
    for time, entries in groupby(spool.in_order(), lambda entry: entry.time):
        texts = {entry.text for entry in entries}
        current = stretches[-1].shift if stretches else 0
        for shift in dict.fromkeys((current, 0, -_HOUR, _HOUR)):
            rows = imports.stored("telegram", time + shift, time + shift + 1)
            rows = [row for row in rows if row.blanked or (row.text and row.text in texts)]
            if rows and shift != current:
                # A row that another exported message accounts for is only the same words, an hour apart.
                others = set(spool.texts_at(time + shift - current))
                rows = [row for row in rows if not (others and (row.blanked or row.text in others))]
            if not rows:
                continue
            if stretches and shift == current:
                stretches[-1].last = time
            else:
                stretches.append(_Stretch(time, time, shift))
            break
    return stretches


def _logged_time(entry: Entry, stretches: list[_Stretch], imports: Imports) -> int | None:
    """The time at which the log has this message, going by the stretches on either side of it."""
    after = bisect(stretches, entry.time, key=lambda stretch: stretch.first)
    for stretch in stretches[max(after - 1, 0) : after + 1] or [_Stretch(0, 0, 0)]:
        time = entry.time + stretch.shift
        # Inside a stretch, a row with other words is this message before or after an edit.
        may_differ = entry.edited or stretch.first <= entry.time <= stretch.last
        for row in imports.stored("telegram", time, time + 1):
            if may_differ or row.edited or row.text in (entry.text, ""):
                return time
    return None


def _placed(entry: Entry, chat_zone: str, is_late: bool) -> int:
    """The time of a message that the log lacks."""
    if (offset := entry.winter_offset) is None:
        return entry.time
    clock = datetime.fromtimestamp(entry.time + offset, UTC)
    for zone in (chat_zone, USUAL_ZONES[offset]) if is_late else (chat_zone,):
        if _winter_offset(zone, clock.year) == timedelta(seconds=offset):
            return int(clock.replace(tzinfo=ZoneInfo(zone)).timestamp())
    return entry.time


@cache
def _winter_offset(zone: str, year: int) -> timedelta:
    """Winter is in January or in July, and has the smaller offset."""
    return min(ZoneInfo(zone).utcoffset(datetime(year, month, 1)) or timedelta() for month in (1, 7))
