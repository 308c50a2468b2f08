"""Runs the slow jobs on threads, so that they hold up neither polling nor another chat."""

import asyncio
import logging
import sqlite3
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from threading import Thread

from gb.adapters.telegram.api import Api
from gb.adapters.telegram.committer import Committer, Damaged, is_damage, retry_db
from gb.core.context import Finish
from gb.handlers.jobs import apologise
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.inbox import Inbox
from gb.store.jobs import Job, Jobs

logger = logging.getLogger(__name__)

# Wikipedia allows three requests at once. Questions to Telegram only wait, so many can.
_AT_ONCE = {"heavy": 1, "picture": 1, "wikipedia": 2, "telegram": 16, "voice": 1, "model": 8, "quick": 4}
#: A job that was running each time GB died is taken to be the cause.
MOST_TRIES = 3
_CHECK_SECONDS = 600
#: A job that ends sooner shows no "typing".
_QUICK_SECONDS = 1
# Telegram shows it for five seconds.
_TYPING_SECONDS = 4


class Workers:
    """The runner of stored jobs, which takes chats and members in turn."""

    def __init__(self, api: Api, committer: Committer, tasks: asyncio.TaskGroup) -> None:
        self._api = api
        self._committer = committer
        self._bot = committer.bot
        self._jobs = Jobs(committer.bot.db)
        self._tasks = tasks
        #: The chats with a job running, by lane. One each, which also keeps a member's jobs in order.
        self._running: dict[str, set[int]] = {lane: set() for lane in _AT_ONCE}
        self._chats_served: dict[int, float] = {}
        self._members_served: dict[int | None, float] = {}
        self._newest = 0
        #: The chats whose unasked jobs wait, so that a post counts what is in the inbox.
        self._behind: set[int] = set()
        self._next_check = 0.0
        #: Jobs that a crash cut short run one at a time, so that another crash counts only against its cause.
        self._retrying = False

    def wake(self) -> None:
        """Start jobs if the queue grew or a chat caught up. It is called after every commit."""
        newest = self._jobs.newest()
        if newest > self._newest or (self._behind and self._behind - Inbox(self._bot.db).chats()):
            self._start_what_fits()
            self._newest = newest

    def _start_what_fits(self) -> None:
        jobs, tried = self._bot.jobs.waiting(), self._jobs.tries()
        if not jobs:
            self._chats_served.clear()
            self._members_served.clear()
        self._behind = Inbox(self._bot.db).chats() & {job.chat for job in jobs if not job.member}
        jobs = [job for job in jobs if job.member or job.chat not in self._behind]
        # Someone is waiting for a job that they asked for.
        jobs.sort(
            key=lambda j: (
                not j.member,
                self._chats_served.get(j.chat, 0),
                self._members_served.get(j.member, 0),
            )
        )
        held: set[tuple[str, int]] = set()
        for job in jobs:
            lane, tries = self._bot.jobs.lane(job), tried.get(job.key, 0)
            running = self._running[lane]
            if tries and self._retrying:
                held.add((lane, job.chat))
            if job.chat in running or len(running) >= _AT_ONCE[lane] or (lane, job.chat) in held:
                continue
            running.add(job.chat)
            self._retrying |= tries > 0
            self._chats_served[job.chat] = self._members_served[job.member] = time.monotonic()
            self._tasks.create_task(self._run(job, tries, running))

    async def _run(self, job: Job, tries: int, running: set[int]) -> None:
        finish: Finish = apologise
        if tries < MOST_TRIES:
            typing = self._tasks.create_task(self._show_typing(job))
            finish = await self._work(job, tries)
            typing.cancel()
        else:
            logger.error("GB died %d times during the job %r, and has given it up.", tries, job.name)
        end, failure = partial(self._bot.jobs.finish, job), f"The job {job.name!r} could not finish"
        if not await self._committer.try_commit(partial(end, finish), failure):
            await self._committer.commit(partial(end, apologise))
        running.discard(job.chat)
        if tries:
            self._retrying = False
        await retry_db(self._start_what_fits)

    async def _show_typing(self, job: Job) -> None:
        """Show "typing" until cancelled. That is no message, so it bypasses the sender and may fail."""
        if not job.member:
            return
        await asyncio.sleep(_QUICK_SECONDS)
        with suppress(Exception):
            while chat := Chats(self._bot.db).by_key(job.chat):
                await self._api.bot.send_chat_action(chat.id, "typing", job.topic)
                await asyncio.sleep(_TYPING_SECONDS)

    async def _work(self, job: Job, tries: int) -> Finish:
        await self._committer.commit(partial(self._jobs.set_tries, job, tries + 1))
        done: Future[Finish | None] = Future()
        done.set_running_or_notify_cancel()

        def work() -> None:
            finish = self._bot.jobs.work(job)
            done.set_result(None if finish is apologise and self._finds_damage() else finish)

        # A daemon, so that stopping GB does not wait for it. The job is stored and will run again.
        Thread(target=work, daemon=True).start()
        try:
            finish = await asyncio.wrap_future(done)
        except asyncio.CancelledError:
            # A clean stop is not the job's fault.
            with suppress(sqlite3.Error), self._bot.db.transaction():
                self._jobs.set_tries(job, tries)
            raise
        if not finish:
            raise Damaged
        return finish

    def _finds_damage(self) -> bool:
        """Check the database for damage, since a job that failed in a child process brings back no cause."""
        if time.monotonic() < self._next_check:
            return False
        self._next_check = time.monotonic() + _CHECK_SECONDS
        try:
            with closing(Database(self._bot.db.path, read_only=True)) as db:
                # Faults in pages are reported under this heading. Some versions report others in error.
                return str(db.value("PRAGMA quick_check(1)")).startswith("*** in database")
        except Exception as error:
            return is_damage(error)
