"""Stores each change together with the replies that it owes, however long the disk takes to allow it."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from gb.adapters.telegram.outgoing import split
from gb.bot import Bot
from gb.messages import Event, Reply
from gb.store import seen
from gb.store.database import may_pass
from gb.store.outbox import Outbox

logger = logging.getLogger(__name__)

_COMPLAIN_AFTER = 5


class Ledger:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.outbox = Outbox(bot.db)
        #: Called after each commit, to start on whatever it left owing.
        self.listeners: list[Callable[[], None]] = []
        bot.db.never_wait()

    async def commit(self, change: Callable[[], Iterable[Reply] | None]) -> None:
        began, complained = time.monotonic(), False
        while True:
            try:
                with self.bot.db.transaction():
                    replies = [piece for reply in change() or () for piece in split(reply)]
                    self.outbox.add(replies, self.bot.services.clock())
                break
            except sqlite3.Error as error:
                if not may_pass(error):
                    raise
                if not complained and time.monotonic() - began > _COMPLAIN_AFTER:
                    complained = True
                    logger.error(
                        "Cannot write to the database: %s. GB waits, and carries on when it can.", error
                    )
                await asyncio.sleep(1 if complained else 0.005)
        if complained:
            logger.info("The database can be written again.")
        for listener in self.listeners:
            listener()

    async def record(self, events: Sequence[Event], bookmark: str) -> None:
        """All in one transaction. If a feature fails, one by one, so that only its own event suffers."""

        def handle(events: Sequence[Event]) -> list[Reply]:
            seen.set_bookmark(self.bot.db, bookmark)
            return [reply for event in events for reply in self.bot.handle(event)]

        try:
            await self.commit(partial(handle, events))
        except Exception:
            for event in events:
                await self._record_alone(event)
            await self.commit(partial(handle, ()))

    async def _record_alone(self, event: Event) -> None:
        for log_only in (False, True):
            try:
                return await self.commit(partial(self.bot.handle, event, log_only=log_only))
            except Exception as error:
                # A damaged database fails every event. Confirming them would lose them all.
                if type(error) is sqlite3.DatabaseError:
                    raise
                logger.exception("An update in chat %s could not be handled", event.chat_id)
