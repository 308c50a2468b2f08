"""`gb run`: connects, polls, and keeps the clock ticking.

The library's own polling confirms updates before they are handled, which loses them in a crash. Here the
offset moves only after a batch is on disk.
"""

import asyncio
import hashlib
import json
import logging
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from telegram import BotCommand, BotCommandScope
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, InvalidToken

from gb.adapters.telegram import admins, downloads, menus
from gb.adapters.telegram.api import BATCH, WRONG_TOKEN, Api, cause_of, pause_after
from gb.adapters.telegram.committer import Committer, retry_db
from gb.adapters.telegram.incoming import Json, parse
from gb.adapters.telegram.scheduler import Scheduler
from gb.adapters.telegram.sender import Sender
from gb.adapters.telegram.workers import Workers
from gb.bot import Bot
from gb.errors import GBError
from gb.messages import AutoDelete, Event, Reply
from gb.store.chats import Chats
from gb.store.imports import Imports

logger = logging.getLogger(__name__)

T = TypeVar("T")

_REFUSALS = (BadRequest, Forbidden, ChatMigrated)
_POLL_SECONDS = 30
_TICK_SECONDS, _BUSY_TICK_SECONDS = 1, 0.05
_SHUTDOWN_SECONDS = 3
_PROMPT_SECONDS = 2
_TIMERS_AT_ONCE = 4
_SWITCH_SECONDS = 0.0005

_SECOND_COPY = (
    "Another program is fetching this bot's updates, so each gets only some of them. Stop the other copy. "
    "If you cannot find it, send /revoke to @BotFather and give GB the new token."
)


class Server:
    """The running bot: its polling loop, its clock, and the tasks that these feed."""

    def __init__(self, bot: Bot, api: Api) -> None:
        self._bot = bot
        self._api = api
        self._committer = Committer(bot)
        self._bot_id = 0
        self._caught_up = asyncio.Event()
        self._sender: Sender | None = None
        #: The chats whose auto-delete timer GB has asked for since it started or joined them.
        self._timed: set[int] = set()
        self._asking = asyncio.Semaphore(_TIMERS_AT_ONCE)

    async def run(self) -> None:
        """Serve until SIGINT or SIGTERM."""
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # Windows
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        serving, stopped = asyncio.create_task(self._serve()), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
            await self._let_sends_finish()
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            await self._api.aclose()

    async def _let_sends_finish(self) -> None:
        if self._sender:
            self._sender.stopping = True
            with suppress(TimeoutError):
                async with asyncio.timeout(_SHUTDOWN_SECONDS):
                    while self._sender.in_flight:
                        await asyncio.sleep(0.02)

    async def _serve(self) -> None:
        await self._identify()
        async with asyncio.TaskGroup() as tasks:
            self._sender = Sender(self._api, self._committer, self._bot_id, tasks)
            self._committer.listeners += [self._sender.wake, Workers(self._api, self._committer, tasks).wake]
            scheduler = Scheduler(self._committer, self._sender, tasks)
            await scheduler.resume()
            for scope, menu in menus.BY_SCOPE:
                tasks.create_task(self._publish_menu(scope, menu))
            if self._bot.services.privacy_mode:
                groups = await retry_db(self._bot.access.groups)
                tasks.create_task(admins.warn_of_privacy_mode(self._api, groups, self._bot_id))
            tasks.create_task(self._poll(scheduler, tasks))
            tasks.create_task(self._tick(scheduler, tasks))

    async def _retry(self, method: str, call: Callable[[], Awaitable[T]], *, refusable: bool = False) -> T:
        """Call until Telegram answers, or refuses a `refusable` call. `method` names it in the log."""
        failures, reported = 0, set()
        while True:
            try:
                return await call()
            except InvalidToken:
                raise GBError(WRONG_TOKEN) from None
            except Exception as error:
                if refusable and isinstance(error, _REFUSALS):
                    raise
                if isinstance(error, Conflict) and "webhook" in error.message:
                    await self._retry("deleteWebhook", self._api.bot.delete_webhook)
                elif isinstance(error, Conflict):
                    logger.error(_SECOND_COPY)
                    failures += 2
                elif (cause := cause_of(error)) not in reported or failures % 100 == 0:
                    reported.add(cause)
                    logger.warning("Telegram did not answer %s (%s). GB keeps trying.", method, cause)
                failures += 1
                await asyncio.sleep(pause_after(error, failures))

    async def _identify(self) -> None:
        services = self._bot.services
        me = await self._retry("getMe", self._api.bot.get_me)
        self._bot_id, services.username = me.id, me.username or ""
        services.privacy_mode = not me.can_read_all_group_messages
        services.clock = self._api.clock
        admins.connect(services, self._api, self._bot_id)
        downloads.connect(services, self._api)
        await self._committer.commit(self._store_bot_id)
        await self._retry("deleteWebhook", self._api.bot.delete_webhook)
        logger.info("Running as @%s.", services.username)
        if self._bot.access.wants_owner():
            print(
                f"To become GB's owner, send this to @{services.username}, in private or in your group:\n\n"
                f"    /start@{services.username} {self._bot.access.code}\n",
                flush=True,
            )

    def _store_bot_id(self) -> None:
        chats = Chats(self._bot.db)
        chats.set_bot_id(self._bot_id)
        for chat in chats.all():
            Imports(chat).recognise_gb(self._bot_id)

    async def _publish_menu(self, scope: BotCommandScope, menu: list[BotCommand]) -> None:
        publish = partial(self._api.bot.set_my_commands, menu, scope)
        try:
            await self._retry("setMyCommands", publish, refusable=True)
        except _REFUSALS as error:
            logger.warning("Telegram refused the command menu: %s", error.message)

    def _ask_timers(self, scheduler: Scheduler, tasks: asyncio.TaskGroup) -> None:
        """Ask for new chats' auto-delete timers. No update tells of one that was set while GB was away."""
        served = {chat.id for chat in self._bot.access.served()}
        for chat_id in served - self._timed:
            tasks.create_task(self._ask_timer(scheduler, chat_id))
        self._timed = served

    async def _ask_timer(self, scheduler: Scheduler, chat_id: int) -> None:
        try:
            async with self._asking:
                info = await self._retry("getChat", lambda: self._api.bot.get_chat(chat_id), refusable=True)
        except _REFUSALS:
            return
        # The attribute warns that its type is about to change.
        seconds = info.to_dict().get("message_auto_delete_time", 0)
        # Any event would mark a chat that GB has left meanwhile as joined.
        if any(chat.id == chat_id for chat in await retry_db(self._bot.access.served)):
            await scheduler.record([AutoDelete(chat_id, int(self._api.clock()), seconds)])

    async def _fetch(self, offset: int | None) -> list[tuple[int, Json]]:
        try:
            # Only a poll that returns at once can show that nothing more is waiting.
            return await self._api.updates(offset, _POLL_SECONDS if self._caught_up.is_set() else 0)
        finally:
            self._caught_up.clear()

    async def _poll(self, scheduler: Scheduler, tasks: asyncio.TaskGroup) -> None:
        offset, first = None, True
        while True:
            await retry_db(partial(self._ask_timers, scheduler, tasks))
            updates = await self._retry("getUpdates", partial(self._fetch, offset))
            fetched = time.monotonic()
            fresh = [update for _, update in updates]
            if offset is None:
                fresh = await retry_db(partial(self._past_bookmark, fresh))
            if events := [event for update in fresh if (event := self._parse(update))]:
                await scheduler.record(events, _fingerprint(fresh[-1]), suspect=first)
            first = False
            # After a quiet week ids start anywhere, and an old offset would throw lower ones away.
            offset = updates[-1][0] + 1 if updates else None
            # More has piled up if the disk kept this batch waiting.
            if len(updates) < BATCH and time.monotonic() - fetched < _PROMPT_SECONDS:
                self._caught_up.set()

    def _past_bookmark(self, updates: list[Json]) -> list[Json]:
        """Drop the updates that were handled but not confirmed, or one from before pairing would count."""
        marks = list(map(_fingerprint, updates))
        # The fingerprint of the last update that was handled.
        bookmark = self._bot.db.fact("bookmark")
        return updates[marks.index(bookmark) + 1 :] if bookmark in marks else updates

    def _parse(self, update: Json) -> Event | None:
        try:
            return parse(update, self._bot_id)
        except Exception:
            logger.exception("Update %s could not be read, and was skipped", update["update_id"])
            return None

    async def _tick(self, scheduler: Scheduler, tasks: asyncio.TaskGroup) -> None:
        def tick() -> list[Reply]:
            return self._bot.tick() if self._caught_up.is_set() else []

        while True:
            # A post that fell due while GB, Telegram or the disk was down must count the backlog.
            await self._caught_up.wait()
            await retry_db(partial(self._ask_timers, scheduler, tasks))
            if not await self._committer.try_commit(tick, "Scheduled work failed"):
                await asyncio.sleep(60)
            await asyncio.sleep(_BUSY_TICK_SECONDS if self._bot.busy else _TICK_SECONDS)


def _fingerprint(update: Json) -> str:
    # Ids alone can come round again.
    return hashlib.sha256(json.dumps(update, sort_keys=True).encode()).hexdigest()


def when_possible(open_database: Callable[[], object]) -> None:
    """Waits out a full disk or a lock at start-up."""
    asyncio.run(retry_db(open_database))


def serve(bot: Bot, url: str, token: str) -> None:
    # The event loop gives up the interpreter lock at every query, and a busy job keeps it for this long.
    sys.setswitchinterval(_SWITCH_SECONDS)
    asyncio.run(Server(bot, Api(url, token)).run())
