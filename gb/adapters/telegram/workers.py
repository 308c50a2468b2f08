"""Runs the slow jobs on threads, so that they hold up neither polling nor another chat."""

import asyncio
import logging
import time
from concurrent.futures import Future
from functools import partial
from threading import Thread

from gb.adapters.telegram.ledger import Ledger
from gb.bot import apologise
from gb.features.context import Finish
from gb.store.jobs import Job

logger = logging.getLogger(__name__)

# Wikipedia allows three requests at once.
_AT_ONCE = {"heavy": 1, "wikipedia": 2, "quick": 4}


class Workers:
    def __init__(self, ledger: Ledger, tasks: asyncio.TaskGroup) -> None:
        self._ledger = ledger
        self._bot = ledger.bot
        self._tasks = tasks
        #: The chats with a job running, by lane. One each, which also keeps a chat's jobs in order.
        self._running: dict[str, set[int]] = {lane: set() for lane in _AT_ONCE}
        self._last_served: dict[int, float] = {}

    def wake(self) -> None:
        for job in sorted(self._bot.jobs(), key=lambda job: self._last_served.get(job.chat, 0)):
            lane = self._bot.lane(job)
            running = self._running[lane]
            if job.chat not in running and len(running) < _AT_ONCE[lane]:
                running.add(job.chat)
                self._last_served[job.chat] = time.monotonic()
                self._tasks.create_task(self._run(job, running))

    async def _run(self, job: Job, running: set[int]) -> None:
        done: Future[Finish] = Future()
        done.set_running_or_notify_cancel()
        # A daemon, so that stopping GB does not wait for it. The job is stored and will run again.
        Thread(target=lambda: done.set_result(self._bot.work(job)), daemon=True).start()
        finish = await asyncio.wrap_future(done)
        try:
            await self._ledger.commit(partial(self._bot.finish, job, finish))
        except Exception:
            logger.exception("The job %r could not finish", job.name)
            await self._ledger.commit(partial(self._bot.finish, job, apologise))
        running.discard(job.chat)
        self.wake()
