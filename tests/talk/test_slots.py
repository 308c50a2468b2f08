from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.statistics.periods import parse
from gb.talk.understanding.amounts import find_amounts
from gb.talk.understanding.periods import find_period

WEDNESDAY = datetime(2026, 3, 4, 12, tzinfo=ZoneInfo("Asia/Kolkata"))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("आज किसने", "aaj"),
        ("yesterday's score", "kal"),
        ("prso kya hua", "parso"),
        ("kl raat ko", "kal raat"),
        ("is hfte", "pichhle 7 din"),
        ("पिछले हफ्ते", "pichhle hafte se ab tak"),
        ("is mahine", "March 2026"),
        ("last month", "February 2026"),
        ("pichle saal", "2025"),
        ("weekend pe", "28 Feb 2026 se 1 Mar 2026"),
        ("pichle das din me", "pichhle 10 din"),
        ("stats 30d", "pichhle 30 din"),
        ("dedh ghante me", "pichhle 2 ghante"),
        ("3 din pehle", "1 Mar 2026"),
        ("somvar ko", "2 Mar 2026"),
        ("monday se", "2 Mar 2026 se ab tak"),
        ("in may", "May 2025"),
        ("15 aug ko", "15 Aug 2025"),
        ("29 feb", "29 Feb 2024"),
        ("5/1/25 ko", "5 Jan 2025"),
        ("20 tareekh ko", "20 Feb 2026"),
        ("2024 me", "2024"),
        ("aaj tak", "shuru se ab tak"),
    ],
)
def test_a_period_is_read(text, label):
    assert parse(find_period(text).name, WEDNESDAY).label == label


@pytest.mark.parametrize("text", ["may i see", "mar gaya", "score 2 h", "kis din", "tomorrow", "2 din baad"])
def test_other_words_are_no_period(text):
    assert find_period(text) is None


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("rent 15k hai", {"15k": 15_000}),
        ("1.5 lakh aur ₹1,200", {"1.5 lakh": 150_000, "₹1,200": 1200}),
        ("750/- de do", {"750/-": 750}),
        ("de do dedh hazar", {"dedh hazar": 1500}),
        ("sadhe teen sau rupaye", {"sadhe teen sau rupaye": 350}),
        ("2 lakh 50 hazar", {"2 lakh 50 hazar": 250_000}),
        ("५०० रुपये", {"५०० रुपये": 500}),
        ("Rs.99.50 each", {"Rs.99.50": 99.5}),
        ("1,20,000 ko 6 me", {"1,20,000": 120_000, "6": 6}),
        ("500 k liye", {"500": 500}),
        ("ek X7K9LM 6 baje 8:30 15 jan 18% 9876543210", {}),
    ],
)
def test_amounts_are_read(text, found):
    assert {text[a.start : a.end]: a.paise / 100 for a in find_amounts(text)} == found


WORDS = "0 31 9999 1.5 5/13 do sawa sau k ₹ rs din saal pehle se since last feb may tareekh 2025 half a 's"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join))
def test_any_words_give_sound_slots(text):
    assert all(a.start < a.end and a.paise >= 0 for a in find_amounts(text))
    if (said := find_period(text)) and (period := parse(said.name, WEDNESDAY)):
        assert period.since < period.until
