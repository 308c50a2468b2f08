"""Empties the outbox within Telegram's limits. Each chat has its own task, so none waits for another."""

import asyncio
import logging
import re
import time
from collections import defaultdict, deque
from dataclasses import replace
from functools import partial
from typing import Any

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError, TimedOut

from gb.adapters.telegram.api import Api, pause_after
from gb.adapters.telegram.incoming import parse_message
from gb.adapters.telegram.ledger import Ledger, patiently
from gb.messages import Migration, Reply, Urgency
from gb.store.outbox import Lane, Waiting

logger = logging.getLogger(__name__)

_STALE_REMARK = 60
_STALE_PRESS = 150
_GIVE_UP = 86400
_GONE = ("was kicked", "was blocked", "not a member", "is deactivated", "chat was deleted")


class Allowance:
    """At most so many sends in so many seconds, for each pair given."""

    def __init__(self, *limits: tuple[int, float]) -> None:
        self._limits = limits
        self._times: deque[float] = deque(maxlen=max(count for count, _ in limits))

    async def wait(self) -> None:
        while (pause := self._free_at() - time.monotonic()) > 0:
            await asyncio.sleep(pause)

    def _free_at(self) -> float:
        times = self._times
        return max(
            (times[-count] + seconds for count, seconds in self._limits if len(times) >= count), default=0
        )

    def spend(self) -> None:
        self._times.append(time.monotonic())


class Sender:
    def __init__(self, api: Api, ledger: Ledger, bot_id: int, tasks: asyncio.TaskGroup) -> None:
        self._api = api
        self._ledger = ledger
        self._outbox = ledger.outbox
        self._bot_id = bot_id
        self._tasks = tasks
        self._busy: set[Lane] = set()
        self._overall = Allowance((30, 1.05))
        self._groups: defaultdict[int, Allowance] = defaultdict(lambda: Allowance((1, 1), (20, 60)))
        self._people: defaultdict[int, Allowance] = defaultdict(lambda: Allowance((1, 1)))
        #: Requests whose fate is not yet stored. A clean stop waits for them.
        self.in_flight: set[int] = set()
        self.stopping = False

    def wake(self) -> None:
        for lane in self._outbox.lanes():
            if lane not in self._busy:
                self._busy.add(lane)
                self._tasks.create_task(self._drain(lane))

    async def _drain(self, lane: Lane) -> None:
        allowance = (self._groups if lane.chat_id < 0 else self._people)[lane.chat_id]
        served: dict[int, float] = {}
        failures = 0
        while not self.stopping:
            if not lane.is_press:
                await allowance.wait()
                await self._overall.wait()
            waiting = await patiently(partial(self._outbox.next, lane, served))
            if not waiting or self.stopping:
                break
            if waiting.key in self.in_flight:
                # Readdressed by a migration while it was on its way to the old chat.
                await asyncio.sleep(0.05)
                continue
            if self._is_stale(waiting, failures):
                await self._ledger.commit(partial(self._outbox.remove, waiting.key))
                # A long run of these must not keep the other chats waiting.
                await asyncio.sleep(0)
                continue
            served[waiting.reply.asker] = time.monotonic()
            if not lane.is_press:
                self._overall.spend()
            self.in_flight.add(waiting.key)
            try:
                error = await self._send(waiting)
            finally:
                self.in_flight.discard(waiting.key)
            if not lane.is_press:
                allowance.spend()
            failures = failures + 1 if error else 0
            if error:
                # A send that timed out may have arrived, so those are repeated ever more rarely.
                await asyncio.sleep(pause_after(error, failures, 600 if isinstance(error, TimedOut) else 30))
        self._busy.discard(lane)

    def _is_stale(self, waiting: Waiting, failures: int) -> bool:
        # Measured both ways, since the clock may have been set back.
        age = abs(self._ledger.bot.services.clock() - waiting.time)
        if waiting.reply.press:
            return age > _STALE_PRESS
        if waiting.reply.urgency is Urgency.REMARK:
            return waiting.tried or age > _STALE_REMARK
        return failures > 10 and age > _GIVE_UP

    async def _send(self, waiting: Waiting) -> Exception | None:
        """One attempt. Returns the error if the reply is still owed because of it."""
        key, reply, commit = waiting.key, waiting.reply, self._ledger.commit
        if reply.urgency is Urgency.REMARK:
            await commit(partial(self._outbox.mark_tried, key, True))
            # That write may have waited hours for the disk.
            if self._is_stale(waiting, 0):
                return None
        try:
            result = await self._api.deliver(reply)
        except RetryAfter as error:
            await commit(partial(self._outbox.mark_tried, key, False))
            return error
        except ChatMigrated as moved:
            await commit(partial(self._ledger.bot.handle, Migration(reply.chat_id, moved.new_chat_id)))
        except (BadRequest, Forbidden) as error:
            await commit(partial(self._refused, key, reply, error.message.lower()))
        except Exception as error:
            # The library also raises plain errors when a response is not what it expects.
            logger.warning("Sending to chat %s failed (%s).", reply.chat_id, type(error).__name__)
            return error if isinstance(error, TelegramError) else TimedOut()
        else:
            try:
                await commit(partial(self._sent, key, reply, result))
            except Exception:
                # Left in the outbox, it would be sent again and again.
                logger.exception("A sent message could not be logged")
                await commit(partial(self._outbox.remove, key))
        return None

    def _refused(self, key: int, reply: Reply, why: str) -> None:
        """The same request can never work, but a simpler one may."""
        if any(sign in why for sign in _GONE):
            logger.info("GB is no longer in chat %s.", reply.chat_id)
            self._ledger.bot.removed(reply.chat_id)
            return self._outbox.cancel(reply.chat_id)
        if reply.topic and ("thread not found" in why or "topic_closed" in why or "topic_deleted" in why):
            return self._outbox.rewrite(key, replace(reply, topic=None, reply_to=None))
        if reply.picture and not reply.edits and "photo" in why:
            return self._outbox.rewrite(key, replace(reply, picture=None, buttons=()))
        if not reply.press and "not modified" not in why:
            # Telegram can go on to quote the message.
            reason = re.split("[:\"']", why.removeprefix("bad request: ").removeprefix("forbidden: "))[0]
            logger.warning("Telegram refused a message to chat %s: %s", reply.chat_id, reason)
        self._outbox.remove(key)

    def _sent(self, key: int, reply: Reply, result: Any) -> None:
        self._outbox.remove(key)
        if not reply.press:
            self._ledger.bot.sent(reply, parse_message(result, self._bot_id))
