"""Says a time back, in words that leave no doubt."""

from calendar import day_abbr
from datetime import datetime

from gb.dates import dated
from gb.values.times.schedule import DAY_MINUTES, Schedule


def clock(time: datetime) -> str:
    return f"{time.hour % 12 or 12}:{time.minute:02} {'am' if time.hour < 12 else 'pm'}"


def day_and_clock(time: datetime, now: datetime) -> str:
    near = {0: "aaj, ", 1: "kal, "}.get((time.date() - now.date()).days, "")
    return f"{near}{time:%a} {dated(time, year=time.year != now.year)}, {clock(time)}"


def _repeat(schedule: Schedule) -> str:
    unit, step = schedule.unit, schedule.step
    many = f"{step} " * (step > 1)
    if unit == "second":
        return f"har {step / 60:g} minute" if step % 3600 else f"har {step // 3600} ghante"
    if unit == "day":
        return f"har {step} din" if many else "roz"
    night = " ki raat" * (schedule.minute >= DAY_MINUTES)
    if unit == "week":
        days = ", ".join(day_abbr[day] for day in schedule.on)
        return f"har {step} hafte, {days}{night}" if many else f"har {days}{night}"
    return "har saal" if step == 12 else f"har {many}mahine, {schedule.on[0]} tareekh{night}"


def describe(schedule: Schedule, due: int, now: datetime) -> str:
    first = day_and_clock(datetime.fromtimestamp(due, now.tzinfo), now)
    return f"{_repeat(schedule)} (agla: {first})" if schedule.step else first


def distance(gap: int) -> str:
    """Say how many days away something is: `kal`, `12 din baad`."""
    counted = f"{abs(gap):,} din {'baad' if gap > 0 else 'pehle'}"
    return {0: "aaj", 1: "kal", -1: "beeta kal"}.get(gap, counted)
