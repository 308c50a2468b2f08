"""Requests that could be set for a wrong time or person."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from gb.talk.reminders.request import read, read_answer, read_change
from gb.talk.reminders.when import Doubt, Unsure, plan

NOW = datetime(2026, 3, 2, 12, tzinfo=ZoneInfo("Asia/Kolkata"))


def request(text):
    return read(text, NOW, lambda name: name.lower() in ("ravi", "meera"))


def outcome(when):
    try:
        return f"{datetime.fromtimestamp(plan(when, NOW).due, NOW.tzinfo):%a %H:%M}"
    except Unsure as unsure:
        return unsure.doubt


@pytest.mark.parametrize(
    "text",
    [
        "Ravi ka number 9876543210",
        "999999*2",
        "2+2",
        "5 - 3",
        "50%",
        "₹5",
        "top 5",
        "ek min",
        "kal match hai",
    ],
)
def test_what_is_no_answer(text):
    assert read_answer(text, NOW) is None


@pytest.mark.parametrize(
    "text", ["6", "6 baje theek rahega", "haan 6 baje kar do", "make it 6pm", "शाम ६ बजे"]
)
def test_answers(text):
    assert outcome(read_answer(text, NOW)) == "Mon 18:00"


@pytest.mark.parametrize(
    ("text", "due", "subject"),
    [
        ("6 baje yaad dilana kal ki ticket book karni hai", "Mon 18:00", "kal ki ticket book karni hai"),
        ("remind me at 8pm to book tickets for friday", "Mon 20:00", "book tickets for friday"),
        ("६ बजे याद दिलाना कल की टिकट", "Mon 18:00", "कल की टिकट"),
        ("7 baje yaad dilana 15 march ki flight", "Mon 19:00", "15 march ki flight"),
        ("remind me at 9pm to prepare friday's slides", "Mon 21:00", "prepare friday's slides"),
        ("remind me in 20 min to book a cab for tomorrow", "Mon 12:20", "book a cab for tomorrow"),
        ("remind me at 5pm to send the weekly report", "Mon 17:00", "send the weekly report"),
        ("remind me at 7pm to watch the 9pm match", "Mon 19:00", "watch the 9pm match"),
        ("remind me at 5pm to buy diwali gifts", "Mon 17:00", "buy diwali gifts"),
        ("remind me at 6pm to turn on geyser", "Mon 18:00", "turn on geyser"),
        ("remind me on friday at 5pm to book for sunday", "Fri 17:00", "book for sunday"),
        ("remind me to pay rent on the 5th at 10am", "Thu 10:00", "pay rent"),
        ("tomorrow remind me to call Ravi at 5", "Tue 17:00", "call Ravi"),
        ("6 baje yaad dilana kal", "Tue 18:00", ""),
        ("7 baje ka reminder kar do", "Mon 19:00", ""),
    ],
)
def test_the_subject_keeps_its_own_days(text, due, subject):
    found = request(text)
    assert (outcome(found.when), found.subject) == (due, subject)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("remind me at 5pm on diwali", Doubt.WHICH_DAY),
        ("remind me at 5pm on graduation", Doubt.WHICH_DAY),
        ("shaadi ke din subah 8 baje yaad dilana", Doubt.WHICH_DAY),
        ("Ravi ke birthday pe 12 baje yaad dilana", Doubt.WHICH_DAY),
        ("mahine ke end mein 5 baje rent yaad dilana", Doubt.WHICH_DAY),
        ("remind me at 8pm to call mom tomorrow", Doubt.WHICH_DAY),
        ("remind me at 4pm to submit the form by friday", Doubt.WHICH_DAY),
        ("kal exam hai, 6 baje yaad dilana", Doubt.WHICH_DAY),
        ("kal ki meeting 5 baje yaad dilana", Doubt.WHICH_DAY),
        ("8 baje yaad dilana 2 din baad exam hai", Doubt.WHICH_DAY),
        ("roz subah shaam 8 baje dawai yaad dilana", Doubt.SEVERAL),
        ("every morning and evening at 7 remind me to walk", Doubt.SEVERAL),
        ("5 ya 6 baje chai yaad dilana", Doubt.SEVERAL),
        ("remind me at 5 and 7 to drink water", Doubt.SEVERAL),
        ("subah 6 baje dawai aur shaam 6 baje walk yaad dilana", Doubt.UNCLEAR),
        ("do teen ghante baad yaad dilana", Doubt.UNCLEAR),
        ("roz 9 baje yaad dilana sunday chhodkar", Doubt.UNCLEAR),
        ("roz 9 baje dawai yaad dilana 15 march tak", Doubt.UNCLEAR),
        ("remind me tomorrow at 5pm london time", Doubt.UNCLEAR),
    ],
)
def test_doubts(text, doubt):
    assert outcome(request(text).when) is doubt


@pytest.mark.parametrize(
    "text",
    [
        "Ravi aur Meera ko 5 baje yaad dilana meeting",
        "Ravi, Meera ko 5 baje yaad dilana meeting",
        "mujhe aur Ravi ko kal 7 baje gym yaad dilana",
        "Ravi ko nahi Meera ko 5 baje yaad dilana",
        "remind me and Ravi at 5pm to leave",
        "remind Ravi and Meera to pay at 6pm",
    ],
)
def test_several_people(text):
    people = request(text).people
    assert len(people.names) + people.myself == 2
    assert people.doubtful == ("nahi" in text)


@pytest.mark.parametrize(
    "text",
    [
        "5 baje Ravi aur Meera ko call karna yaad dilana",
        "5 baje yaad dilana Ravi aur Meera se milna hai",
        "5 baje yaad dilana Ravi ko paise dene hain",
        "Ravi ko paise dene hain 5 baje yaad dilana",
        "mummy ko 5 baje call karna yaad dilana",
    ],
)
def test_people_in_the_subject_are_not_reminded(text):
    assert not any(request(text).people)


@pytest.mark.parametrize(
    "text", ["chai wala reminder 7 baje kar do", "gym ka reminder kal kar do", "set my gym reminder to 7pm"]
)
def test_changes(text):
    selection, change = read_change(text, NOW)
    assert selection.subject in ("chai", "gym", "set gym") and change.when
