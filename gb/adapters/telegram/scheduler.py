"""Shares the time for handling updates between the chats.

A batch is handled at once for as long as that is quick. The rest of a chat that has used its share goes to
the inbox in the same transaction, so polling carries on, and is handled from there in order, in short turns.

An event about a message that GB is still sending waits there too: Telegram can deliver a member's reply
before it tells GB that the message was sent.
"""

import asyncio
import logging
import re
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from gb.adapters.telegram.committer import Committer, retry_db
from gb.adapters.telegram.sender import Sender
from gb.features.polls import queries as polls
from gb.messages import GB, ButtonPress, Event, Message, Migration, PollAnswer, Reaction, Reply
from gb.store.chats import Chats
from gb.store.inbox import Inbox, Queued
from gb.store.log import Log

logger = logging.getLogger(__name__)

_CHAT_SECONDS, _BATCH_SECONDS, _TURN_SECONDS = 0.05, 0.15, 0.02
_LONGEST_PAUSE = 0.3
#: In UTF-8, since a Devanagari letter costs several times what a Latin one does.
_LONG_BYTES = 500
#: About 40 characters, up to the end of a word: `kal subah sab log station pe milte hain theek`.
_PIECE = re.compile(r".{1,40}\S{0,60}", re.DOTALL)
#: An event that was the first to be tried after this many starts is taken to be what kills GB.
_MOST_STARTS = 3
#: After a start, so many waiting events get a transaction each, so a crash counts only against its cause.
_HANDLED_SINGLY = 100


def _long_text(event: Event) -> str:
    """The text that handling may analyse, if there is too much of it for one turn."""
    if not isinstance(event, Message):
        return ""
    # Only a command does anything with the text that it replies to.
    text = f"{event.text}\n{event.reply_to.text}" if event.reply_to and event.text[:1] == "/" else event.text
    return text if len(text.encode(errors="replace")) > _LONG_BYTES else ""


class Scheduler:
    """The scheduler of incoming events: each is handled at once, or later from the inbox."""

    def __init__(self, committer: Committer, sender: Sender, tasks: asyncio.TaskGroup) -> None:
        self._committer = committer
        self._sender = sender
        self._bot = committer.bot
        self._inbox = Inbox(committer.bot.db)
        self._tasks = tasks
        self._busy: set[int] = set()
        #: The chats that were behind at the start, and have not had a turn since.
        self._resumed: set[int] = set()
        self._turns = asyncio.Lock()

    def wake(self) -> None:
        for chat in self._inbox.chats() - self._busy:
            self._busy.add(chat)
            self._tasks.create_task(self._drain(chat))

    async def resume(self) -> None:
        self._resumed = await retry_db(self._inbox.chats)
        # Or the first such message would make every chat wait for the tables to load.
        await self._fill_caches("नमस्ते definately")
        await retry_db(self.wake)

    async def record(
        self, events: Sequence[Event], bookmark: str | None = None, *, suspect: bool = False
    ) -> None:
        """Handle or queue events in one transaction, or one by one if a feature fails.

        A `suspect` batch may be what killed GB. It goes to the inbox, where that is found out.
        """

        def take(events: Sequence[Event]) -> list[Reply]:
            if bookmark:
                self._bot.db.set_fact("bookmark", bookmark)
            return self._take(events, suspect)

        events = await retry_db(partial(self._with_chats, events))
        if not await self._committer.try_commit(partial(take, events), "A batch failed, and is taken singly"):
            for event in events:
                await self._first_that_works(
                    event, partial(self._take, [event]), partial(self._bot.handle, event, log_only=True)
                )
            await self._committer.commit(partial(take, ()))
        await retry_db(self.wake)

    def _take(self, events: Sequence[Event], suspect: bool = False) -> list[Reply]:
        chats, behind = Chats(self._bot.db), self._inbox.chats()
        spent: defaultdict[int, float] = defaultdict(float)
        replies: list[Reply] = []
        began = time.monotonic()
        for event in events:
            now = time.monotonic()
            overdue = now - began > _BATCH_SECONDS or spent[event.chat_id] > _CHAT_SECONDS
            slow = suspect or overdue or _long_text(event) or self._outran_send(event)
            # A migration never waits: it tells whose line the new id's events belong in.
            chat = (
                chats.find(event.chat_id) if (slow or behind) and not isinstance(event, Migration) else None
            )
            if slow and not chat and isinstance(event, Message):
                # A listed chat has no row until it first speaks.
                chat = self._bot.access.admit(event, self._bot.services.clock())
            if chat and (chat.key in behind or (slow and self._bot.access.serves(chat))):
                behind.add(chat.key)
                self._inbox.add(chat.key, event)
            else:
                replies += self._bot.handle(event)
                spent[event.chat_id] += time.monotonic() - now
                if isinstance(event, Migration):
                    behind = self._inbox.chats()
        return replies

    def _with_chats(self, events: Sequence[Event]) -> list[Event]:
        """Give each vote its chat, since Telegram names only the poll.

        A vote in an unknown poll goes to each chat to which a poll is being sent, and all but one ignore it.
        """
        placed: list[Event] = []
        for event in events:
            if not isinstance(event, PollAnswer):
                placed.append(event)
            elif chat_id := polls.chat_id_of(self._bot.db, event.poll_id):
                placed.append(replace(event, chat_id=chat_id))
            else:
                sending = self._sender.in_flight.values()
                placed += [replace(event, chat_id=reply.chat_id) for reply in sending if reply.poll]
        return placed

    def _outran_send(self, event: Event) -> bool:
        """Whether an event may be about a message of GB's that is being sent, and so is not yet logged."""
        if not self._sender.sending_to(event.chat_id):
            return False
        match event:
            case PollAnswer():
                return not polls.chat_id_of(self._bot.db, event.poll_id)
            case ButtonPress() | Reaction():
                message_id = event.message_id
            case Message(reply_to=quoted) if quoted and quoted.sender == GB:
                message_id = quoted.id
            case _:
                return False
        chat = Chats(self._bot.db).find(event.chat_id)
        return chat is not None and not Log(chat).find(event.chat_id, message_id)

    async def _first_that_works(self, event: Event, *changes: Callable[[], list[Reply] | None]) -> None:
        failure = f"An update in chat {event.chat_id} could not be handled"
        for change in changes:
            if await self._committer.try_commit(change, failure):
                return

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._turns:
            began = time.monotonic()
            yield
            # A request takes many rounds of the event loop, so giving way for one round is not enough.
            # One costly message can overrun a turn, and the other chats then get as long.
            spent = time.monotonic() - began
            await asyncio.sleep(min(max(spent / 5, spent - 2 * _TURN_SECONDS), _LONGEST_PAUSE))

    async def _drain(self, chat: int) -> None:
        singly = 0
        while first := await retry_db(partial(self._inbox.first, chat)):
            if await retry_db(partial(self._outran_send, first.event)):
                await self._sender.wait_for_send(first.event.chat_id)
            resumed = chat in self._resumed
            self._resumed.discard(chat)
            singly = _HANDLED_SINGLY if resumed else max(singly - 1, 0)
            attempts: list[Callable[[], list[Reply] | None]] = [
                partial(self._handle_several, chat, 0 if singly else _TURN_SECONDS),
                partial(self._handle, first),
                partial(self._handle, first, log_only=True),
                partial(self._inbox.remove, first.key),
            ]
            if first.starts >= _MOST_STARTS:
                logger.error("GB died %d times over an update, and runs no feature on it.", first.starts)
                del attempts[:2]
            elif not resumed:
                await self._fill_caches(_long_text(first.event))
            async with self._turn():
                if resumed:
                    # Counted only in its turn, so that a death while it waits is not blamed on it.
                    await self._committer.commit(partial(self._inbox.count_start, first.key))
                await self._first_that_works(first.event, *attempts)
        self._busy.discard(chat)
        # Merging two chats gives one the other's line.
        await retry_db(self.wake)

    async def _fill_caches(self, text: str) -> None:
        """Analyse a long text in short turns, so that the detectors have cached its words when it is due."""
        pieces = deque(_PIECE.findall(text))
        while pieces:
            async with self._turn():
                until = time.monotonic() + _TURN_SECONDS
                while pieces and time.monotonic() < until:
                    # A fault here comes again when the message is handled, and is reported then.
                    with suppress(Exception):
                        self._bot.services.engine.analyse(pieces.popleft())

    def _handle_several(self, chat: int, seconds: float) -> list[Reply]:
        until, replies, queued = time.monotonic() + seconds, [], self._inbox.first(chat)
        while queued:
            replies += self._handle(queued)
            queued = self._inbox.first(chat) if time.monotonic() < until else None
            if queued and (_long_text(queued.event) or self._outran_send(queued.event)):
                break
        return replies

    def _handle(self, queued: Queued, *, log_only: bool = False) -> list[Reply]:
        self._inbox.remove(queued.key)
        return self._bot.handle(queued.event, log_only=log_only)
