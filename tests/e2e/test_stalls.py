"""One chat's load holds up no other. The order is tested here, and the time in benchmarks/stalls.py."""

import time
from pathlib import Path

import pytest

from gb.subprocesses import Subprocesses, turn
from tests.support.telegram import ASHA, RAVI

# Handling these words is slow, or kills the process.
PLANTED = """
import os, sys, time
if "run" in sys.orig_argv:
    from gb.bot import Bot
    handle = Bot.handle
    def planted(self, event, *, log_only=False):
        text = getattr(event, "text", "")
        time.sleep(0.01 * ("slow" in text))
        if "poison" in text and not log_only:
            os._exit(9)
        return handle(self, event, log_only=log_only)
    Bot.handle = planted
"""
SAID = "SELECT text FROM messages WHERE kind != 'bot' AND origin = -1 ORDER BY key"


def test_a_command_overtakes_another_chats_backlog_which_outlasts_a_kill(rig):
    gb, telegram = rig(chats=[-1, -2], patch=PLANTED)
    gb.start()
    said = [f"slow raaz {n}" if n % 50 else "किताब raaz " * 300 + str(n) for n in range(210)]
    for text in said:
        telegram.say(-1, RAVI, text)
    telegram.say(-9, RAVI, "raaz of a stranger " * 100)
    telegram.ask(-2, ASHA, "/help")
    gb.kill()
    assert len(gb.rows(SAID)) < 200
    assert not gb.rows("SELECT 1 FROM inbox WHERE instr(event, 'stranger')")
    gb.start().settle()
    assert gb.rows(SAID) == said


def test_an_update_that_kills_python_is_given_up(rig):
    gb, telegram = rig(chats=[-1], patch=PLANTED)
    said = ["/r add raaz before", "/r add poison", "/r add raaz after"]
    for text in said:
        telegram.say(-1, RAVI, text)
    for _ in range(7):
        gb.launch()
        gb.until(lambda: not gb.running or len(gb.rows(SAID) if "Running" in gb.stderr else []) == 3, "end")
        if gb.running:
            break
    assert gb.rows("SELECT text FROM incidents ORDER BY key") == ["raaz before", "raaz after"]


@pytest.mark.skipif(not Path("/proc/self/oom_score_adj").exists(), reason="needs Linux")
def test_a_child_is_the_first_to_be_killed_for_memory(tmp_path):
    assert Subprocesses(tmp_path).run(Path.read_text, Path("/proc/self/oom_score_adj")) == "1000\n"


def test_a_picture_arrives_while_another_chats_report_cannot_end(rig):
    gb, telegram = rig(chats=[-1, -2])
    for chat in (-1, -2):
        for sender in (RAVI, ASHA):
            telegram.say(chat, sender, "oh shit " * 5 + "raaz")
    gb.start().settle()
    # As `gb import` does for as long as it runs.
    with turn(gb.home):
        telegram.say(-1, RAVI, "/report")
        gb.until(lambda: gb.rows("SELECT 1 FROM jobs WHERE name = 'report' AND tries"), "start the report")
        assert telegram.ask(-2, ASHA, "/stats gaali").picture.startswith(b"\x89PNG")
        assert gb.rows("SELECT 1 FROM jobs WHERE name = 'report'")
    gb.settle()
    assert not gb.rows("SELECT 1 FROM jobs")


def test_an_asked_for_picture_goes_before_the_daily_posts(rig):
    chats = range(-8, 0)
    gb, telegram = rig(chats=chats)
    for chat in chats:
        telegram.say(chat, RAVI, "raaz")
    gb.start().settle()
    gb.stop()
    args = f'{{"view": "messages", "time": {time.time()}}}'
    gb.write(f"INSERT INTO jobs (chat, name, args) SELECT key, 'daily post', '{args}' FROM chats")
    asked = telegram.say(-1, ASHA, "/stats")
    gb.start()
    telegram.wait(lambda: any(sent.reply_to == asked["message_id"] for sent in telegram.sent), "picture")
    assert len(telegram.sent) <= 3
