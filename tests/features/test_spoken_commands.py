from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from gb.talk.arithmetic import solve
from gb.talk.understanding.dates import UnknownDate, find_date
from tests.support.group import RAVI, text_of

MONDAY = datetime(2026, 3, 2, 12, tzinfo=ZoneInfo("Asia/Kolkata"))


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("pichle 10 din me sbse jyada galiya kisne di", "Gaali leaderboard, pichhle 10 din"),
        ("आज सबसे ज़्यादा गाली किसने दी", "Gaali leaderboard, aaj"),
        ("Ravi ne kitni gaali di", "Ravi Kumar: 1 (no. 1)"),
        ("maine kitni gaali di", "Asha: 0"),
        ("sabse kam gaali kisne di", "sabse kam:\nAsha: 0"),
        ("is mahine sabse zyada links kisne bheje", "Sabse aage: Ravi Kumar (1)"),
        ("who talks the most", "Sabse aage"),
        ("hamare group ki favourite gaali kya hai", "chutiya (1)"),
        ("stop swearing here", "Gaali ka level"),
        ("stay quiet for an hour", "Timer wala mute"),
        ("mujhe roast mat kar", "na correction, na /g"),
        ("what is my name", "Tum ho Asha"),
        ("mere stats dikha", "Asha"),
        ("goa trip dhoond", "goa trip pe"),
        ("search for biryani", "Kuch nahi mila"),
        ("kubernetes ke baare mein seekh", "sirf kubernetes seekh"),
        ("jugaadu ko dictionary me daal", "Seekh liya: jugaadu"),
        ("dhakkan ko gaali gin", "“dhakkan” ab gaali hai"),
        ("roman me likh: नमस्ते", "namaste"),
        ("mujhe correct mat kar", "na correction, na /g"),
        ("stop correcting me", "na correction, na /g"),
        ("meri spelling mat sudhar", "spelling pe no comments"),
        ("Ravi ko correct mat kar", "sirf apne liye"),
        ("main ladki hu", "sahi grammar"),
        ("set the timezone to london", "Europe/London"),
        ("tu kya kar sakta hai", "/help"),
        ("mera data delete kar do", "Pakka?"),
        ("Ravi ki nakal kar", "baatein kam hain"),
        ("wilde ki awaaz me baat kar", "Ab se main wilde"),
        ("aaj mausam kaisa hai", "Mausam main nahi"),
        ("aaj kya date hai", "Monday, 2 March 2026"),
        ("what time is it in london", "6:30 am (London"),
        ("what is 7/2?", "7 / 2 = 3.5"),
    ],
)
def test_a_command_can_be_said(group, said, answer):
    group.send("chutiya hai kya, goa trip pe chal https://example.com", by=RAVI)
    assert answer in group.say(f"gb {said}")


def test_an_incident_is_added_told_and_deleted(group):
    group.send("hello", by=RAVI)
    assert "#1 darj" in group.say("gb kaand add kar: Ravi gir gaya")
    assert group.say("gb Ravi ka koi kaand suna").endswith("\nRavi gir gaya")
    assert "rafa-dafa" in group.say("gb kaand number 1 hata de")


def test_admin_checks_hold_in_speech(group):
    assert "sirf admins" in group.say("gb poori chat ka data mita de", by=RAVI)


def test_erasing_a_message_by_speech_takes_a_tap(group):
    group.send("galat baat", by=RAVI)
    assert "mita doon?" in group.say("gb ye message mita de", by=RAVI, to=group.last)
    assert "mit gaya" in text_of(group.press("Haan", by=RAVI))


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("15 * 4 kitna hota hai", "15 × 4 = 60"),
        ("2+2*3", "2 + 2 × 3 = 8"),
        ("(1.5k - 300)/4", "(1,500 - 300) / 4 = 300"),
        ("100 divided by 3", "100 / 3 ≈ 33.333333"),
        ("4500 ka 18%", "4,500 ka 18% = 810 (jod ke 5,310, ghata ke 3,690)"),
        ("45 out of 60 kitna percent", "60 mein se 45 = 75%"),
        ("36000 ko 6 me split kr", "36,000 / 6 = 6,000"),
        ("900 ko 3 me baat de", "900 / 3 = 300"),
        ("ek baat bata 2+2", "2 + 2 = 4"),
        ("split 900 into 4", "900 / 4 = 225"),
        ("subtract 5 from 12", "12 - 5 = 7"),
        ("square root of 144", "√144 = 12"),
        ("9^9^9^9", None),
        ("2 3 4", None),
        ("500 + 200 ka half", None),
    ],
)
def test_sums(text, answer):
    assert solve(text) == answer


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
