"""Stores each change together with its replies, and waits for as long as a lock or the disk is in the way."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from gb.adapters.telegram.outgoing import split
from gb.bot import Bot
from gb.errors import GBError
from gb.messages import Reply
from gb.store.database import may_pass
from gb.store.outbox import Outbox

logger = logging.getLogger(__name__)

T = TypeVar("T")

_COMPLAIN_AFTER = 5


class Damaged(GBError):
    """The error that stops GB on a damaged database, before it confirms updates that it cannot store."""

    def __init__(self) -> None:
        super().__init__(
            "The database is damaged, so GB has stopped. Put a backup in its place with `gb restore`."
        )


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


async def retry_db(action: Callable[[], T]) -> T:
    """Repeats something for as long as a lock or the disk is in its way. Otherwise it never yields."""
    began, complained = time.monotonic(), False
    while True:
        try:
            result = action()
        except sqlite3.Error as error:
            if is_damage(error):
                raise Damaged from error
            if not may_pass(error):
                raise
            waited = time.monotonic() - began
            if not complained and waited > _COMPLAIN_AFTER:
                complained = True
                logger.error("Cannot write to the database: %s. GB waits, and carries on when it can.", error)
            await asyncio.sleep(min(1, 0.005 + waited / 10))
        else:
            if complained:
                logger.info("The database can be written again.")
            return result


class Committer:
    """The event loop's writer: it stores a change and its replies in one transaction."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.outbox = Outbox(bot.db)
        #: Called after each commit, to start on whatever it left owing.
        self.listeners: list[Callable[[], None]] = []
        bot.db.never_wait()

    async def commit(self, change: Callable[[], Iterable[Reply] | None]) -> None:
        def write() -> None:
            with self.bot.db.transaction():
                replies = [piece for reply in change() or () for piece in split(reply)]
                self.outbox.add(replies, self.bot.services.clock())

        await retry_db(write)
        for listener in self.listeners:
            await retry_db(listener)

    async def try_commit(self, change: Callable[[], Iterable[Reply] | None], failure: str) -> bool:
        """Commit a change, and say whether that worked. A fault in it is logged as `failure`."""
        try:
            await self.commit(change)
        except Damaged:
            raise
        except Exception:
            logger.exception(failure)
            return False
        return True
