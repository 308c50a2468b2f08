from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.reminders import shares
from gb.talk.reminders.phrasing import describe
from gb.talk.reminders.request import read, read_answer
from gb.talk.reminders.when import Doubt, Unsure, plan
from tools.corpora import EVAL

MONDAY_NOON = datetime(2026, 3, 2, 12, tzinfo=ZoneInfo("Asia/Kolkata"))
NEW_YORK = ZoneInfo("America/New_York")


def request(text, now=MONDAY_NOON):
    return read(text, now, lambda name: name.lower() in ("ravi", "ravi kumar", "@ravi_k"))


def planned(time, now=MONDAY_NOON):
    return plan(request(f"{time} yaad dilana", now).when, now)


def local(due, now=MONDAY_NOON):
    return f"{datetime.fromtimestamp(due, now.tzinfo):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("time", "due"),
    [
        ("kal shaam 6 baje", "03-03 18:00"),
        ("kl sham ko 6 bje", "03-03 18:00"),
        ("कल शाम ६ बजे", "03-03 18:00"),
        ("kal 7 baje shaam ko", "03-03 19:00"),
        ("in 20 min", "03-02 12:20"),
        ("in twenty five minutes", "03-02 12:25"),
        ("in an hour and a half", "03-02 13:30"),
        ("in 1h30m", "03-02 13:30"),
        ("dedh ghante baad", "03-02 13:30"),
        ("डेढ़ घंटे बाद", "03-02 13:30"),
        ("aadhe ghante mein", "03-02 12:30"),
        ("sawa do ghante me", "03-02 14:15"),
        ("parso saadhe paanch baje", "03-04 17:30"),
        ("paune 1 baje", "03-02 12:45"),
        ("kal subah paune barah baje", "03-03 11:45"),
        ("dhai baje", "03-02 14:30"),
        ("sat baje", "03-02 19:00"),
        ("sat 5pm", "03-07 17:00"),
        ("5 bajkar 10 minute pe", "03-02 17:10"),
        ("quarter to 6", "03-02 17:45"),
        ("17:45", "03-02 17:45"),
        ("ghante bhar me", "03-02 13:00"),
        ("kal shaam 7 gym", "03-03 19:00"),
        ("5 pm ist", "03-02 17:00"),
        ("hr mhine 5 tarik ko 9am", "03-05 09:00"),
        ("kal shaam ko bank jaana hai 5 baje, aadha ghanta pehle", "03-03 16:30"),
        ("15 jan 10am", "01-15 10:00"),
        ("5/3 at 4pm", "03-05 16:00"),
        ("next friday 5pm", "03-06 17:00"),
        ("next monday 5pm", "03-09 17:00"),
        ("monday 9am", "03-09 09:00"),
        ("wednesady 4pm", "03-04 16:00"),
        ("agle hafte mangalvar 5 baje", "03-10 17:00"),
        ("day after tomorrow at noon", "03-04 12:00"),
        ("3 din baad 5pm", "03-05 17:00"),
        ("raat 1 baje", "03-03 01:00"),
        ("aaj raat 12 baje", "03-03 00:00"),
        ("kal raat 1 baje", "03-04 01:00"),
        ("kal 5 baje ki meeting se 10 min pehle", "03-03 16:50"),
        ("kal ki meeting ke liye aaj 6 baje", "03-02 18:00"),
    ],
)
def test_times(time, due):
    assert local(planned(time).due) == due


def test_tonight_is_still_tonight_after_midnight():
    now = MONDAY_NOON.replace(hour=0, minute=20)
    assert local(planned("aaj raat 1 baje", now).due) == "03-02 01:00"


@pytest.mark.parametrize(
    ("time", "doubt"),
    [
        ("chai", Doubt.NO_TIME),
        ("kal", Doubt.NO_HOUR),
        ("roz subah", Doubt.NO_HOUR),
        ("har somvar", Doubt.NO_HOUR),
        ("in 2 days", Doubt.NO_HOUR),
        ("agle hafte 5 baje", Doubt.NO_DAY),
        ("in june at 5pm", Doubt.NO_DAY),
        ("aaj subah 9 baje", Doubt.PAST),
        ("2025-01-01 4pm", Doubt.PAST),
        ("31 feb 5pm", Doubt.IMPOSSIBLE),
        ("25 baje", Doubt.IMPOSSIBLE),
        ("5:75 pm", Doubt.IMPOSSIBLE),
        ("5pm EST", Doubt.UNCLEAR),
        ("friday 5 march 5pm", Doubt.UNCLEAR),
        ("2-3 ghante baad", Doubt.UNCLEAR),
        ("ek sau bees minute baad", Doubt.UNCLEAR),
        ("in 1,020 minutes", Doubt.UNCLEAR),
        ("kal 5 baje meeting hai, 4 baje", Doubt.UNCLEAR),
        ("roz 9 baje 15 march tak", Doubt.UNCLEAR),
        ("in 99999999 years", Doubt.TOO_FAR),
        ("har 5 min", Doubt.TOO_OFTEN),
    ],
)
def test_it_asks_rather_than_guess(time, doubt):
    with pytest.raises(Unsure) as raised:
        planned(time)
    assert raised.value.doubt is doubt


def firings(time, now=MONDAY_NOON):
    schedule, due, _ = planned(time, now)
    found = []
    for _ in range(3):
        found.append(local(due, now))
        due = schedule.after(datetime.fromtimestamp(due, now.tzinfo))
    return ", ".join(found)


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("हर सोमवार सुबह साढ़े सात बजे", "03-09 07:30, 03-16 07:30, 03-23 07:30"),
        ("har somvar raat 1 baje", "03-03 01:00, 03-10 01:00, 03-17 01:00"),
        ("every mon, wed and fri at 7am", "03-04 07:00, 03-06 07:00, 03-09 07:00"),
        ("every other friday 5pm", "03-06 17:00, 03-20 17:00, 04-03 17:00"),
        ("har 3 din 5pm", "03-02 17:00, 03-05 17:00, 03-08 17:00"),
        ("har mahine 31 tareekh ko 9am", "03-31 09:00, 04-30 09:00, 05-31 09:00"),
        ("har 2 ghante", "03-02 14:00, 03-02 16:00, 03-02 18:00"),
    ],
)
def test_repeats(time, expected):
    assert firings(time) == expected


def test_daylight_saving():
    now = datetime(2026, 3, 7, 1, tzinfo=NEW_YORK)
    assert firings("roz subah 9 baje", now) == "03-07 09:00, 03-08 09:00, 03-09 09:00"
    assert firings("daily 2:30am", now) == "03-07 02:30, 03-08 03:30, 03-09 02:30"
    assert planned("in 48 hours", now).due == now.timestamp() + 48 * 3600
    with pytest.raises(Unsure):
        planned("kal 2:30am", now)
    autumn = datetime(2026, 10, 31, 1, tzinfo=NEW_YORK)
    assert firings("daily 1:30am", autumn) == "10-31 01:30, 11-01 01:30, 11-02 01:30"


@pytest.mark.parametrize(
    ("text", "subject", "person", "due"),
    [
        ("remind me tomorrow at 5 to buy 2 kg rice", "buy 2 kg rice", "", "03-03 17:00"),
        ("kya aap mujhe kal 7 bje doodh lana yaad dila sakte ho?", "doodh lana", "", "03-03 07:00"),
        ("kal 5 baje yaad dilana ki Friday ko exam hai", "Friday ko exam hai", "", "03-03 17:00"),
        ("yaad dilana do ghante baad, paani", "paani", "", "03-02 14:00"),
        ("6 baje yaad dilana do kilo aloo", "do kilo aloo", "", "03-02 18:00"),
        ("kal 8 baje movie night yaad dilana", "movie night", "", "03-03 20:00"),
        ("set a reminder for 5pm to cancel netflix", "cancel netflix", "", "03-02 17:00"),
        ("remind me tomorrow 9", "", "", "03-03 09:00"),
        ("kal 6 baje utha dena", "", "", "03-03 06:00"),
        ("kal 5 baje tok dena padhai", "padhai", "", "03-03 17:00"),
        ("Ravi ko 5 baje bol dena gym", "gym", "Ravi", "03-02 17:00"),
        ("don't let me forget to pay rent at 5pm", "pay rent", "", "03-02 17:00"),
        ("don't let Ravi forget to pay rent at 5pm", "pay rent", "Ravi", "03-02 17:00"),
        ("wake Ravi up tomorrow at 6", "", "Ravi", "03-03 06:00"),
        ("5 baje chai yaad dila dena Ravi ko", "chai", "Ravi", "03-02 17:00"),
        ("Ravi ke liye 5 baje reminder laga chai", "chai", "Ravi", "03-02 17:00"),
        ("10 min baad phir se yaad dilana", "", "", "03-02 12:10"),
        ("Ravi ko kal 6 baje chai yaad dilana", "chai", "Ravi", "03-03 18:00"),
        ("kal 6 baje Ravi ko call karna yaad dilana", "Ravi ko call karna", "", "03-03 18:00"),
        ("mujhe 5 baje Ravi ko paise dena yaad dilana", "Ravi ko paise dena", "", "03-02 17:00"),
        ("remind Ravi Kumar to pay me tomorrow at 9", "pay me", "Ravi Kumar", "03-03 09:00"),
    ],
)
def test_subject_and_person(text, subject, person, due):
    found = request(text)
    assert (found.subject, "".join(found.people.names), local(plan(found.when, MONDAY_NOON).due)) == (
        subject,
        person,
        due,
    )


_PIECES = """kal aaj raat subah har roz somvar sat next 0 1 12 31 99 2026 999999999 6:30 1.5 0/0
31/12/9999 baje pm am min ghante din mahine saal baad pehle in at sawa paune dedh do half a and feb
tareekh th ko ki Ravi chai ² ٣ to tak"""


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(_PIECES.split()), max_size=7).map(" ".join))
def test_any_words_give_a_future_time_or_a_question(text):
    for when in (request(f"yaad dilana , {text}").when, read_answer(text, MONDAY_NOON)):
        try:
            found = when and plan(when, MONDAY_NOON)
        except Unsure:
            continue
        if found:
            assert found.schedule.after(MONDAY_NOON) == found.due > MONDAY_NOON.timestamp()
            assert describe(found.schedule, found.due, MONDAY_NOON)


@pytest.mark.skipif(not EVAL.is_dir(), reason="needs the evaluation sets")
def test_recognition_meets_its_targets():
    recognised, mistaken = shares()
    assert recognised >= 0.9 and mistaken <= 0.05
