"""What the operator meets: start-up messages, pairing, and a token that stays secret."""

import pytest

from tests.support.process import GBProcess
from tests.support.telegram import ANONYMOUS, ASHA, BAD_GATEWAY, RAVI, TOKEN, FakeTelegram, user
from tests.support.telegram_server import chat_json


@pytest.mark.parametrize("token", ["", "123:not-the-right-secret"])
def test_missing_or_wrong_token(tmp_path, token):
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram, GB_TOKEN=token) as gb:
        gb.launch()
        assert gb.wait() == 1
    assert "GB_TOKEN" in gb.stderr and "@BotFather" in gb.stderr
    assert "Traceback" not in gb.output and "not-the-right-secret" not in gb.output


def test_rough_start_and_a_second_copy(tmp_path):
    with FakeTelegram(privacy=True) as telegram, GBProcess(tmp_path, telegram, chats=[-1]) as gb:
        telegram.webhook = True
        telegram.fail("getMe", BAD_GATEWAY)
        gb.start()
        second = gb.command("run")
        assert second.returncode == 1 and "already running" in second.stderr
        assert "/yk" in telegram.ask(-1, RAVI, "/help@gb_test_bot").text
        gb.until(lambda: "/setprivacy" in gb.output, "warning of privacy mode")
        assert gb.stop() == 0
    assert TOKEN.partition(":")[2] not in gb.output


def test_pairing(tmp_path):
    home, added, started, strange = -1, -2, -3, -4
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram) as gb:
        code = gb.start().pairing_code
        telegram.say(strange, ASHA, "/start WRONGCODE")
        anonymous = telegram.ask(
            home, user(1087968824, "Group"), f"/start {code}", sender_chat=chat_json(home)
        )
        assert "Anonymous" in anonymous.text
        assert "Namaste" in telegram.ask(home, RAVI, f"/start {code}").text

        telegram.add_bot(strange, ASHA)
        telegram.say(strange, ASHA, f"/start {code}")
        telegram.say(strange, ASHA, "/yk wifi strangers-secret")
        telegram.add_bot(added, RAVI)
        assert "Namaste" in telegram.replies(added)[0].text
        assert "Namaste" in telegram.ask(started, RAVI, "/start").text

        telegram.remove_bot(added, ASHA)
        telegram.add_bot(added, ASHA)
        telegram.say(added, ASHA, "/yk wifi strangers-secret")
        telegram.ask(home, ASHA, "/yk wifi friends-secret")
        assert "friends-secret" not in telegram.ask(started, ASHA, "/yd wifi").text
        assert gb.stop() == 0

    assert (len(telegram.sent_to(added)), telegram.sent_to(strange)) == (1, [])
    assert "/setprivacy" not in gb.output
    stored = b"".join(path.read_bytes() for path in gb.home.rglob("*") if path.is_file())
    assert b"friends-secret" in stored and b"strangers-secret" not in stored
    secret = TOKEN.partition(":")[2]
    assert secret.encode() not in stored and secret not in gb.output
    assert gb.home.stat().st_mode & 0o077 == 0


def test_a_first_day_with_privacy_mode_on(rig):
    group, supergroup = -1, -(10**12) - 1
    gb, telegram = rig(chats=[group])
    telegram.privacy = True
    telegram.anonymous_admins[supergroup].append(ASHA)
    telegram.add_bot(group, RAVI)
    telegram.promote_bot(group, RAVI)
    gb.start()
    assert "/setprivacy" not in telegram.replies(group)[0].text
    telegram.migrate(group, supergroup, RAVI)
    panel = telegram.ask(supergroup, ANONYMOUS, "/settings")
    label = next(iter(panel.buttons))
    assert "sirf admins" in telegram.tap(panel, RAVI, label)
    assert "sirf admins" not in telegram.tap(panel, ASHA, label)
    gb.settle()
    assert [sent.method for sent in telegram.sent_to(supergroup)] == ["sendMessage", "editMessageText"]
    assert "/setprivacy" not in gb.output
