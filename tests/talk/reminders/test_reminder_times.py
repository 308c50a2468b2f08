"""Times as friends type them. The requests in times.txt are model-written."""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from gb.talk.reminders.request import read
from gb.talk.reminders.when import Unsure, plan

THURSDAY = datetime(2026, 12, 31, 20, tzinfo=ZoneInfo("Asia/Kolkata"))
ROWS = Path(__file__).with_name("times.txt").read_text(encoding="utf-8").splitlines()


def outcome(text):
    """The first firing, any repeat and the subject; or `ask`."""
    request = read(text, THURSDAY, told=True)
    try:
        schedule, due, _ = plan(request.when, THURSDAY)
    except Unsure:
        return "ask"
    first = datetime.fromtimestamp(due, THURSDAY.tzinfo)
    year = f" {first.year}" * (first.year > 2027)
    repeat = f" {schedule.unit}" * bool(schedule.step)
    return f"{first.day}/{first.month}{year} {first:%H:%M}{repeat} | {request.subject}"


@pytest.mark.parametrize(("text", "expected"), [row.split(" => ") for row in ROWS])
def test_time_and_subject(text, expected):
    assert outcome(text) == expected
