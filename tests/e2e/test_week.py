"""A week in one group, by a clock that the test moves."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from tests.support.process import GBProcess
from tests.support.telegram import ASHA, MEENA, RAVI, FakeTelegram

SUNDAY_NIGHT = datetime(2026, 3, 1, 23, tzinfo=ZoneInfo("Asia/Kolkata"))
# With so little said, only the cloud has anything to tell.
POSTS = ("koi vijeta nahi", "Sabse zyada: biryani", *["koi vijeta nahi"] * 5)


def on_day(day, hour):
    return (SUNDAY_NIGHT + timedelta(days=day)).replace(hour=hour).timestamp()


def test_each_day_has_one_post(tmp_path):
    chat, silent = -1, -2
    with (
        FakeTelegram() as telegram,
        GBProcess(tmp_path, telegram, chats=[chat, silent], now=SUNDAY_NIGHT.timestamp()) as gb,
    ):
        gb.start()
        telegram.say(silent, RAVI, "purani baat", date=int(on_day(-8, 12)))
        swearing = telegram.say(chat, MEENA, "oh shit, what the fuck")
        telegram.say(
            chat, ASHA, "biryani " * 7 + "samosa jalebi pakoda किताब https://example.org", reply_to=swearing
        )
        telegram.say(chat, RAVI, "this is definately the best")
        telegram.say(chat, ASHA, "/yk wifi tiger99")
        telegram.say(chat, ASHA, "/bj wifi")
        telegram.replies(chat, 3)

        for day, summary in enumerate(POSTS, 1):
            if day == 4:
                # Down since Wednesday's post, and back long after Thursday's hour.
                assert gb.stop() == 0
                gb.set_clock(on_day(day, 18))
                gb.start()
            else:
                gb.set_clock(on_day(day, 10))
            post = telegram.replies(chat, 3 + day)[-1]
            assert summary in post.text
            # Only the cloud has enough in it for a picture.
            assert post.picture.startswith(b"\x89PNG") if day == 2 else post.picture is None
            assert not post.notified

        assert gb.stop() == 0
        gb.start()
        # Two answers, a second apart, give a repeated post the time to be owed.
        for _ in range(2):
            assert "tiger99" not in telegram.ask(chat, ASHA, "/undo").text
        assert gb.stop() == 0

    assert len(telegram.sent_to(chat)) == 3 + len(POSTS) + 2
    assert telegram.sent_to(silent) == []
    with closing(sqlite3.connect(gb.home / "gb.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM jobs").fetchone() == (0,)
        assert "tiger99" not in "".join(db.iterdump())
