from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from gb.values.times.dates import UnknownDate, find_date

MONDAY = datetime(2026, 3, 2, 12, tzinfo=ZoneInfo("Asia/Kolkata"))


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("kal kya date hai", "2026-03-03"),
        ("kal kya date thi", "2026-03-01"),
        ("15 aug ko kaunsa din hai", "2026-08-15"),
        ("what day was 15 aug 1947", "1947-08-15"),
        ("26-01-1950 ko kya din tha", "1950-01-26"),
        ("agle friday ko kya date hai", "2026-03-06"),
        ("10 din pehle kya date thi", "2026-02-20"),
        ("25 dec me kitne din bache", "2026-12-25"),
        ("kitne baje hain", "None"),
    ],
)
def test_dates(text, day):
    assert str(find_date(text, MONDAY)) == day


@pytest.mark.parametrize("text", ["31 feb ko kya din hai", "diwali kis din hai"])
def test_a_day_that_is_not_known_is_not_guessed(text):
    with pytest.raises(UnknownDate):
        find_date(text, MONDAY)


def test_a_fixed_holiday_is_the_next_one(group):
    assert "25 December 2026" in group.say("GB what day is christmas")
