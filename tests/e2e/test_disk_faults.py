"""A full disk, a locked database and damaged caches."""

import resource
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.telegram import ASHA, RAVI

SAID = "SELECT text FROM messages WHERE kind != 'bot' ORDER BY key"
IMPATIENT = "from gb.adapters.telegram import committer; committer._COMPLAIN_AFTER = 0.1\n"
# No file can grow past its first page. Python would leave half-written bytecode behind.
FULL = """
import resource, sys
sys.dont_write_bytecode = True
if {when}:
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
"""


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_full_disk_at_start_and_later_and_a_lock(rig):
    gb, telegram = rig(chats=[-1], patch=IMPATIENT + FULL.format(when=True))
    said = []

    def room(size):
        resource.prlimit(gb.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def stalls(times):
        said.extend([f"raaz {times}", f"/r add raaz {times}"])
        for text in said[-2:]:
            telegram.say(-1, RAVI, text)
        gb.until(lambda: gb.stderr.count("Cannot write") >= times, "complaint")
        assert telegram.unconfirmed == 2

    gb.launch()
    stalls(1)
    room(resource.RLIM_INFINITY)
    gb.settle()

    room(4096)
    stalls(2)
    room(resource.RLIM_INFINITY)
    gb.settle()

    with closing(sqlite3.connect(gb.home / "gb.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        stalls(gb.stderr.count("Cannot write") + 1)
    gb.settle()
    assert gb.rows(SAID) == said
    assert len(gb.rows("SELECT text FROM incidents")) == len(telegram.sent) == 3


def test_damaged_caches_and_a_full_disk_in_a_child(rig):
    gb, telegram = rig(chats=[-1], patch=FULL.format(when="'gb.subprocesses' in sys.orig_argv"))
    for sender in (RAVI, ASHA):
        telegram.say(-1, sender, "oh shit " * 5 + "raaz")
    telegram.say(-1, ASHA, "/stats gaali")
    gb.start()
    assert telegram.replies(-1)[0].picture.startswith(b"\x89PNG")
    assert gb.stop() == 0

    caches = [*(gb.home / "cache").iterdir(), *(gb.home / "matplotlib").glob("*.json")]
    assert len(caches) >= 2
    for cache in caches:
        cache.write_bytes(cache.read_bytes()[:2000])
    gb.start()
    assert "definitely" in telegram.ask(-1, RAVI, "this is definately the best").text
    assert telegram.ask(-1, ASHA, "/stats gaali").picture.startswith(b"\x89PNG")


def test_sigterm_while_locked_confirms_nothing(rig):
    gb, telegram = rig(chats=[-1])
    gb.start()
    with closing(sqlite3.connect(gb.home / "gb.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        telegram.say(-1, RAVI, "/r add raaz")
        time.sleep(0.1)
        assert (gb.stop(), telegram.unconfirmed) == (0, 1)
    gb.start().settle()
    assert (gb.rows("SELECT text FROM incidents"), len(telegram.sent)) == (["raaz"], 1)
