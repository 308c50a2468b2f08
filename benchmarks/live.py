"""What the benchmarks of a running bot share: a crowd that chats, and readings of processes. Linux only."""

import sqlite3
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from benchmarks.history import history
from tests.support.markup import Json
from tests.support.process import GBProcess
from tests.support.telegram import FakeTelegram, user

#: The same people as in `history`.
MEMBERS = [user(n, f"Member {n}") for n in range(1, 31)]


def chat_ids(count: int) -> list[int]:
    return [-1 - n for n in range(count)]


class Crowd(FakeTelegram):
    """A Telegram whose members chat the same way in every run. One message in five is a reply."""

    def __init__(self) -> None:
        super().__init__()
        self._random = Random(3)
        self._recent: dict[int, deque[Json]] = {}
        self.said = 0

    def chatter(self, chats: Sequence[int], texts: Iterable[str]) -> float:
        """Queues them all at once. Returns when the bot could first see them, by time.monotonic."""
        with self._changed:
            for text in texts:
                chat, sender = self._random.choice(chats), self._random.choice(MEMBERS)
                recent = self._recent.setdefault(chat, deque(maxlen=10))
                parent = self._random.choice(recent) if recent and self._random.random() < 0.2 else None
                recent.append(self.say(chat, sender, text, reply_to=parent))
                self.said += 1
            return time.monotonic()


@contextmanager
def running(chats: Sequence[int], past: int = 0, past_chats: int = 0) -> Iterator[tuple[GBProcess, Crowd]]:
    """`gb run` on a new state folder, with `past` old messages in the first `past_chats` chats or in all."""
    with (
        TemporaryDirectory() as folder,
        Crowd() as telegram,
        GBProcess(Path(folder), telegram, chats=chats, low_priority=True) as gb,
    ):
        if past:
            history(gb.home, past, past_chats or len(chats), int(time.time()))
        yield gb.start(), telegram
        if gb.stop() or "Traceback" in gb.stderr:
            sys.exit(f"gb run went wrong:\n{gb.output}")


def catch_up(gb: GBProcess, telegram: Crowd) -> None:
    """Waits until every update is handled, however slow the bot is."""
    while telegram.unconfirmed or gb.rows("SELECT 1 FROM inbox LIMIT 1"):
        require_alive(gb)
        time.sleep(0.005)


def require_alive(gb: GBProcess) -> None:
    if not gb.running:
        sys.exit(f"gb run ended early:\n{gb.output}")


def stored(gb: GBProcess) -> int:
    """How many messages of members the database holds."""
    with closing(sqlite3.connect(gb.home / "gb.sqlite3")) as db:
        return int(db.execute("SELECT count(*) FROM messages WHERE kind != 'bot'").fetchone()[0])


def cpu_seconds(pid: int) -> float:
    """Those of finished children included."""
    return float(sum(psutil.Process(pid).cpu_times()[:4]))


def resident_mb(pid: int) -> float:
    return _status(pid, "VmRSS")


def peak_mb(pid: int) -> float:
    """Linux's own record of one process's peak, which no sampling can miss."""
    return _status(pid, "VmHWM")


def _status(pid: int, field: str) -> float:
    # A process that has just ended has no such field.
    _, found, rest = Path(f"/proc/{pid}/status").read_text().partition(f"{field}:")
    return int(rest.split()[0]) * 1024 / 1e6 if found else 0.0


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
