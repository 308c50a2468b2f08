"""Stores each change together with the replies that it owes, however long the disk takes to allow it."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from gb.adapters.telegram.outgoing import split
from gb.bot import Bot
from gb.messages import Event, Message, Migration, Reply
from gb.store import seen
from gb.store.chats import Chats
from gb.store.database import may_pass
from gb.store.outbox import Outbox

logger = logging.getLogger(__name__)

T = TypeVar("T")

_COMPLAIN_AFTER = 5
_MOST_STRAYS = 200


async def patiently(action: Callable[[], T]) -> T:
    """Repeats something for as long as a lock or the disk is in its way. Otherwise it never yields."""
    began, complained = time.monotonic(), False
    while True:
        try:
            result = action()
        except sqlite3.Error as error:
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


class Ledger:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.outbox = Outbox(bot.db)
        #: Called after each commit, to start on whatever it left owing.
        self.listeners: list[Callable[[], None]] = []
        #: The latest messages from chats that GB does not know. Never stored, unless one proves to be ours.
        self._strays: deque[Message] = deque(maxlen=_MOST_STRAYS)
        bot.db.never_wait()

    async def commit(self, change: Callable[[], Iterable[Reply] | None]) -> None:
        def write() -> None:
            with self.bot.db.transaction():
                replies = [piece for reply in change() or () for piece in split(reply)]
                self.outbox.add(replies, self.bot.services.clock())

        await patiently(write)
        for listener in self.listeners:
            await patiently(listener)

    async def record(self, events: Sequence[Event], bookmark: str) -> None:
        """All in one transaction. If a feature fails, one by one, so that only its own event suffers."""

        def handle(events: Sequence[Event]) -> list[Reply]:
            seen.set_bookmark(self.bot.db, bookmark)
            return [reply for event in events for reply in self.bot.handle(event)]

        events = await self._with_strays(events)
        try:
            await self.commit(partial(handle, events))
        except Exception:
            for event in events:
                await self._record_alone(event)
            await self.commit(partial(handle, ()))

    async def _with_strays(self, events: Sequence[Event]) -> list[Event]:
        """A new supergroup can speak before Telegram says which group it was. That is handled again after."""
        chats, ids = Chats(self.bot.db), {event.chat_id for event in events}
        unknown = await patiently(lambda: {chat for chat in ids if chat < 0 and not chats.find(chat)})
        ordered: list[Event] = []
        for event in events:
            ordered.append(event)
            if isinstance(event, Migration):
                unknown.discard(event.new_chat_id)
                for stray in [stray for stray in self._strays if stray.chat_id == event.new_chat_id]:
                    self._strays.remove(stray)
                    ordered.append(stray)
            elif event.chat_id in unknown and isinstance(event, Message):
                self._strays.append(event)
        return ordered

    async def _record_alone(self, event: Event) -> None:
        for log_only in (False, True):
            try:
                return await self.commit(partial(self.bot.handle, event, log_only=log_only))
            except Exception as error:
                # A damaged database fails every event. Confirming them would lose them all.
                if type(error) is sqlite3.DatabaseError:
                    raise
                logger.exception("An update in chat %s could not be handled", event.chat_id)
