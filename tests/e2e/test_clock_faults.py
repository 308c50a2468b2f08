"""A day's backlog, and a clock that jumps."""

import time
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.support.telegram import ASHA, BAD_GATEWAY, MEENA, RAVI

DAY = 86400
SUNDAY_NOON = datetime(2026, 3, 1, 12, tzinfo=ZoneInfo("Asia/Kolkata")).timestamp()
TYPO = "this is definately the best"
BRISK = "import gb.adapters.telegram.server as server; server._TICK_SECONDS = 0.05\n"


def test_backlog_after_an_outage_and_a_clock_that_leaps_and_returns(rig):
    gb, telegram = rig(chats=[-1], now=SUNDAY_NOON, patch=BRISK)
    telegram.say(-1, ASHA, "raaz")
    gb.start().settle()
    telegram.fail("getUpdates", BAD_GATEWAY, times=100)
    # Ends the poll that is already waiting.
    telegram.push(nothing={})
    gb.until(lambda: "did not answer" in gb.stderr, "outage")
    dates = [int(SUNDAY_NOON) + 200 * n for n in range(350)]
    for date in dates:
        telegram.say(-1, MEENA, f"oh shit, {TYPO}", date=date)
    gb.set_clock(SUNDAY_NOON + DAY)
    time.sleep(0.2)
    assert gb.rows("SELECT posted FROM chats") == [""]
    telegram.mend()
    assert "Meena (350)" in telegram.replies(-1)[0].text
    assert gb.rows("SELECT time FROM messages WHERE text LIKE 'oh%' ORDER BY key") == dates

    for days, date in ((401, "2027-04-06"), (1, "2026-03-02")):
        gb.set_clock(SUNDAY_NOON + days * DAY)
        gb.until(lambda date=date: gb.rows("SELECT posted FROM chats") == [date], date)
        gb.settle()
    assert len(telegram.sent) == 1
    assert "because" in telegram.ask(-1, RAVI, "i left early becuase of the rain").text


def test_a_chat_that_joined_by_a_wrong_clock_still_gets_posts(rig):
    gb, telegram = rig(chats=[-1], now=SUNDAY_NOON + 400 * DAY, patch=BRISK)
    for _ in range(4):
        telegram.say(-1, MEENA, "oh shit raaz", date=int(SUNDAY_NOON))
    gb.start().settle()
    gb.set_clock(SUNDAY_NOON + DAY)
    assert "Meena (4)" in telegram.replies(-1)[0].text


def test_telegrams_time_overrules_a_wrong_clock(rig):
    gb, telegram = rig(chats=[-1], now=SUNDAY_NOON, patch=BRISK)
    telegram.tells_time = True
    telegram.admins[-1] = [ASHA]
    gb.start()
    telegram.say(-1, MEENA, "raaz")
    telegram.tap(telegram.ask(-1, ASHA, "/keep"), ASHA, "7")
    telegram.tap(telegram.replies(-1, 2)[-1], ASHA, "Haan")
    gb.settle()

    shift = telegram.shift
    gb.set_clock(SUNDAY_NOON + 400 * DAY)
    telegram.shift = shift
    assert "definitely" in telegram.ask(-1, RAVI, TYPO).text
    time.sleep(0.2)
    assert gb.rows("SELECT text FROM messages WHERE kind = 'chat' ORDER BY key") == ["raaz", TYPO]
    assert gb.rows("SELECT posted, json_extract(settings, '$.keep_days') FROM chats") == [("", 7)]
