"""Updates that cannot be read, and features and jobs that fail."""

import signal

from gb.adapters.telegram.workers import MOST_TRIES
from gb.core.context import SORRY
from tests.support.telegram import ASHA, RAVI

RAISING = """
import asyncio, threading
from gb.bot import Bot
from gb.handlers import catch_all
from gb.language.translit import Transliterator

def fail(*args):
    raise ValueError(repr(args))

def listen(call, real=catch_all.handle):
    replies, text = real(call), call.message.text
    if "stray" in text:
        async def task():
            fail(text)
        asyncio.get_running_loop().call_soon(fail, text)
        asyncio.ensure_future(task())
        threading.Thread(target=fail, args=(text,)).start()
    return fail(text) if "boom" in text else replies

catch_all.handle = listen
Transliterator.romanise = fail
Bot.sent = fail
"""

DEADLY = """
import os, signal
from gb.language.translit import Transliterator

def romanise(self, text, real=Transliterator.romanise):
    return os.kill(os.getpid(), signal.SIGKILL) if "raaz" in text else real(self, text)

Transliterator.romanise = romanise
"""


def test_a_bad_update_or_a_failing_feature_harms_only_itself(rig):
    gb, telegram = rig(chats=[-1, -2], patch=RAISING)
    telegram.say(-1, RAVI, "oh shit raaz")
    telegram.push(message={"text": "raaz"})
    telegram.push(message="raaz")
    telegram.push(kind_of_the_future={"text": "raaz"})
    telegram.say(-1, RAVI, "raaz", date="raaz")
    telegram.say(-1, RAVI, "raaz", message_id=2**70)
    telegram.say(-1, RAVI, "oh shit boom raaz")
    telegram.say(-1, RAVI, "oh shit stray raaz")
    telegram.say(-1, ASHA, "/r add raaz")
    telegram.say(-2, ASHA, "/roman किताब raaz")
    gb.start().settle()
    gb.until(lambda: gb.stderr.count("asyncio reported") >= 2 and "not handled" in gb.stderr, "report")
    assert gb.stop() == 0
    said = ["oh shit raaz", "oh shit boom raaz", "oh shit stray raaz"]
    assert gb.rows("SELECT text FROM messages WHERE kind = 'chat' ORDER BY key") == said
    assert gb.rows("SELECT text FROM gaalis JOIN messages ON key = message ORDER BY key") == said[::2]
    assert (gb.rows("SELECT text FROM incidents"), len(telegram.sent_to(-1))) == (["raaz"], 1)
    assert [sent.text for sent in telegram.sent_to(-2)] == [SORRY]


def test_a_job_that_kills_gb_is_given_up(rig):
    gb, telegram = rig(chats=[-1, -2], patch=DEADLY)
    telegram.say(-1, RAVI, "/roman किताब raaz")
    telegram.say(-2, ASHA, "/roman पानी")
    for _ in range(MOST_TRIES):
        gb.launch()
        assert gb.wait() == -signal.SIGKILL
    gb.start().settle()
    assert [sent.text for sent in telegram.sent_to(-1)] == [SORRY]
    assert {sent.text for sent in telegram.sent_to(-2)} <= {"pani", "paani"} and telegram.sent_to(-2)
    assert gb.rows("SELECT count(*) FROM messages WHERE kind = 'command'") == [2]
