"""Telegram is down, slow or strict, or a chat changes under GB."""

import time
from itertools import pairwise

from tests.support.telegram import ASHA, BAD_GATEWAY, KICKED, MEENA, RAVI, Refusal, too_many, user

TYPO = "this is definately the best"
SOON = "from gb.adapters.telegram import api; api._READ_SECONDS = 1.5\n"
SUPER = -(10**12)


def test_outages_and_time_outs(rig):
    gb, telegram = rig(chats=range(-7, 0), patch=SOON)
    telegram.fail("getMe", "drop")
    telegram.fail("getUpdates", "broken json")
    telegram.fail("getUpdates", too_many(1))
    for chat, fault, text in [(-1, "hang", "/r add raaz"), (-2, "hang", TYPO), (-3, "lost", "/r add raaz")]:
        telegram.fail("sendMessage", fault, chat=chat)
        telegram.say(chat, RAVI, text)
    telegram.fail("sendMessage", "lost", chat=-4)
    telegram.say(-4, RAVI, TYPO)
    telegram.fail("sendMessage", Refusal(400, 'Bad Request: can\'t parse entities: tag "raaz"'), chat=-5)
    telegram.say(-5, RAVI, "/help")
    for chat, fault in [(-6, BAD_GATEWAY), (-7, "hang")]:
        telegram.admins[chat] = [ASHA]
        telegram.fail("getChatAdministrators", fault, chat=chat)
        telegram.say(chat, ASHA, "/settings zone London")
    gb.start().settle()

    tries = [call.params["chat_id"] for call in telegram.calls if call.method == "sendMessage"]
    assert [tries.count(chat) for chat in (-1, -2, -3, -4, -5)] == [2, 1, 2, 1, 1]
    assert [len(telegram.sent_to(chat)) for chat in (-1, -2, -3, -4, -5)] == [1, 0, 2, 1, 0]
    assert gb.rows("SELECT text FROM incidents") == ["raaz", "raaz"]
    assert all("Europe/London" in telegram.sent_to(chat)[0].text for chat in (-6, -7))


def test_kicked_and_upgraded(rig):
    gb, telegram = rig(chats=[-1, -2, -3])
    telegram.fail("sendMessage", KICKED, chat=-1, times=3)
    for text in ("/yk wifi raaz", "/help", "/help"):
        telegram.say(-1, RAVI, text)
    for chat in (-2, -3):
        telegram.say(chat, RAVI, "/yk wifi raaz")
    # One supergroup speaks in the batch that announces it, and one in an earlier batch.
    for chat in (-2, -3, -4):
        telegram.say(SUPER + chat, ASHA, f"early raaz {chat}")
    telegram.migrate(-2, SUPER - 2, RAVI)
    gb.start().settle()
    telegram.migrate(-3, SUPER - 3, RAVI)
    gb.catch_up()
    assert telegram.sent_to(-1) == []
    assert gb.rows("SELECT id FROM chats WHERE joined IS NULL") == [-1]
    assert gb.rows(
        "SELECT id, text FROM chats JOIN (SELECT chat, text FROM messages WHERE kind = 'chat')"
        " ON chat = key ORDER BY text"
    ) == [(SUPER + n, f"early raaz {n}") for n in (-2, -3)]

    telegram.mend()
    telegram.add_bot(-1, RAVI)
    for chat in (-1, SUPER - 2, SUPER - 3):
        telegram.say(chat, ASHA, "/yd wifi")
    gb.settle()
    assert all(telegram.sent_to(chat)[-1].text.endswith("raaz") for chat in (-1, SUPER - 2, SUPER - 3))


def test_floods_and_limits_hold_up_nobody_else(rig):
    crowd = range(-50, -10)
    gb, telegram = rig(chats=[-1, -2, -3, *crowd])
    telegram.fail("sendMessage", too_many(600), chat=-2)
    telegram.say(-2, RAVI, "/help")
    for _ in range(10):
        telegram.say(-3, RAVI, "/roman किताब")
    telegram.say(-3, MEENA, "/roman पानी")
    for _ in range(85):
        telegram.say(-1, RAVI, "/yd raaz")
    polite = telegram.say(-1, ASHA, "/help")
    for _ in range(500):
        telegram.say(-1, RAVI, "/yd raaz")
    for chat in crowd:
        telegram.say(chat, ASHA, "/help")
    gb.start()

    assert polite["message_id"] in [sent.reply_to for sent in telegram.replies(-1, 3)[:2]]
    assert any(sent.text.startswith("pa") for sent in telegram.replies(-3, 2)[:2])
    assert all(len(telegram.replies(chat)) == 1 for chat in crowd)
    assert len(telegram.sent_to(-1)) < 20
    assert sum(call.method == "sendMessage" and call.params["chat_id"] == -2 for call in telegram.calls) == 1
    assert all(b.at - a.at >= 1 for a, b in pairwise(telegram.sent_to(-1)))
    times = sorted(sent.at for sent in telegram.sent)
    # A busy server can note a request late, which makes the gap to a later one look short.
    assert all(later - earlier > 0.6 for earlier, later in zip(times, times[30:], strict=False))
    gb.catch_up()
    assert gb.rows("SELECT count(*) FROM messages WHERE origin = -1 AND kind = 'command'") == [586]
    assert gb.rows("SELECT count(*) FROM outbox WHERE chat_id = -1")[0] <= 100


# GB's event loop and its limits run 40 times as fast.
HURRIED = """
import selectors, time
real, select = time.monotonic, selectors.DefaultSelector.select
time.monotonic = lambda: real() * 40
selectors.DefaultSelector.select = lambda self, timeout=None: select(self, timeout and timeout / 40)
from gb.adapters.telegram import api
api._READ_SECONDS = 1200
"""


def test_a_group_gets_twenty_messages_a_minute(rig):
    gb, telegram = rig(chats=[-1], patch=HURRIED)
    for n in range(22):
        telegram.say(-1, user(100 + n, "Dost"), "/yd raaz")
    gb.start()
    times = [sent.at * 40 for sent in telegram.replies(-1, 22)]
    assert all(later - earlier >= 60 for earlier, later in zip(times, times[20:], strict=False))


def test_a_flooder_leaves_some_of_the_minute_to_others(rig):
    gb, telegram = rig(chats=[-1], patch=HURRIED.replace("40", "10"))
    for _ in range(60):
        telegram.say(-1, RAVI, "/yd raaz")
    gb.start()
    telegram.replies(-1, 16)
    time.sleep(0.6)
    polite = telegram.say(-1, ASHA, "/help")
    assert telegram.replies(-1, 17)[16].reply_to == polite["message_id"]


def test_an_outage_repeats_no_send_and_ends_at_once(rig):
    gb, telegram = rig(chats=[-1])
    gb.start()
    telegram.fail("sendMessage", "drop")
    telegram.fail("getMe", "drop", times=3)
    telegram.ask(-1, RAVI, "/help")
    methods = [call.method for call in telegram.calls if call.method in ("getMe", "sendMessage")]
    assert methods[1:] == ["sendMessage", *["getMe"] * 4, "sendMessage"]


def test_answers_wait_out_a_mute_and_figures_replace_a_banned_photo(rig):
    gb, telegram = rig(chats=[-1, -2])
    telegram.muted.add(-1)
    telegram.fail("sendPhoto", Refusal(400, "Bad Request: not enough rights to send photos to the chat"))
    telegram.say(-1, RAVI, TYPO)
    telegram.say(-1, ASHA, "/help")
    for sender in (RAVI, RAVI, MEENA) * 3:
        telegram.say(-2, sender, "raaz")
    telegram.say(-2, ASHA, "/stats")
    gb.start().until(lambda: "may not speak" in gb.stderr, "warning")
    telegram.unmute_bot(-1, RAVI)
    gb.settle()
    assert "/yk" in telegram.sent_to(-1)[0].text
    [figures] = telegram.sent_to(-2)
    assert figures.picture is None and "Ravi: 6\n" in figures.text and "Meena: 3" in figures.text


def test_the_auto_delete_timer_is_asked_for_at_start_and_on_joining(rig):
    gb, telegram = rig(chats=[-1])
    telegram.timers[-1] = 86400

    def known(seconds):
        return lambda: str(seconds) in str(gb.rows("SELECT settings FROM chats"))

    gb.start()
    telegram.add_bot(-1, RAVI)
    gb.until(known(86400), "timer")
    gb.stop()
    telegram.timers[-1] = 604800
    gb.start().until(known(604800), "new timer")


def test_a_message_that_the_library_cannot_parse_gets_one_answer(rig):
    gb, telegram = rig(chats=[-1])
    # The fake sends this same message back inside its answer to the reply.
    telegram.say(-1, RAVI, "/help")["dice"] = {"new_shape": True}
    gb.start().settle()
    assert len(telegram.sent_to(-1)) == 1
    assert gb.rows("SELECT count(*) FROM messages") == [2]
    assert gb.rows("SELECT count(*) FROM messages WHERE reply_to IS NOT NULL") == [1]
