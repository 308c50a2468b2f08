"""Nothing is lost or doubled when the process dies or Telegram stumbles."""

import json
import time

from tests.support.process import GBProcess
from tests.support.telegram import ASHA, BAD_GATEWAY, RAVI, FakeTelegram, migrated, too_many


def test_sigkill_in_mid_stream(tmp_path):
    chat, count = -1, 1000
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram, chats=[chat, -2]) as gb:
        code = gb.start().pairing_code
        correction = telegram.ask(-2, RAVI, "this is definately the best")
        gb.settle()
        for n in range(count):
            telegram.say(chat, ASHA, f"oh shit {n}")
        telegram.wait(lambda: telegram.unconfirmed < count - 200, "progress")
        time.sleep(0.005)
        gb.kill()

        # Again, with a batch on disk whose confirmation never arrives, so that Telegram repeats it.
        gb.start()
        telegram.drain()
        seen = len(telegram.calls)
        telegram.fail("getUpdates", "hang")
        for n in range(count):
            telegram.say(chat, ASHA, f"oh shit {n}")
        telegram.wait(lambda: any(call.method == "getUpdates" for call in telegram.calls[seen:]), "poll")
        gb.kill()
        assert telegram.unconfirmed == count

        gb.start()
        assert "👍1" in telegram.tap(correction, ASHA, "👍")
        gb.catch_up()
        stats = json.loads(gb.command("stats", f"--chat={chat}", "--all", "--json").stdout)
        assert (stats["messages"]["Asha"], stats["gaalis"]["Asha"]) == (2 * count, 2 * count)
        assert gb.pairing_code != code
        assert len(telegram.sent) == 1


def test_answers_outlast_faults_and_a_restart(tmp_path):
    faults = {-1: too_many(1), -2: BAD_GATEWAY, -3: "broken json", -4: "drop", -5: migrated(-(10**12) - 5)}
    with FakeTelegram() as telegram, GBProcess(tmp_path, telegram, chats=[*faults, -6]) as gb:
        telegram.fail("sendMessage", "hang", chat=-6)
        telegram.say(-6, RAVI, "/help")
        for chat, fault in faults.items():
            telegram.fail("sendMessage", fault, chat=chat)
            telegram.say(chat, RAVI, "/help")
        gb.start()
        for chat in (-1, -2, -3, -4, -(10**12) - 5):
            assert "/yk" in telegram.replies(chat)[0].text
        sends = [call for call in telegram.calls if call.method == "sendMessage"]
        refused, repeated = (call.at for call in sends if call.params["chat_id"] == -1)
        assert repeated - refused >= 1
        gb.kill()
        gb.start()
        assert "/yk" in telegram.replies(-6)[0].text
