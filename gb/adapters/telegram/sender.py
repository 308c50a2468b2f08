"""Empties the outbox within Telegram's limits. Each chat has its own task, so none waits for another."""

import asyncio
import logging
import time
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from telegram import Message
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError, TimedOut

from gb.adapters.telegram.api import UNPARSED, Api, cause_of, pause_after
from gb.adapters.telegram.committer import Committer, retry_db
from gb.adapters.telegram.incoming import parse_message
from gb.adapters.telegram.outgoing import in_words, split
from gb.messages import Migration, Reply, Urgency
from gb.store.outbox import Lane, Waiting

logger = logging.getLogger(__name__)

_STALE_REMARK = 60
_STALE_PRESS = 150
_GIVE_UP = 86400
# Parts of Telegram's reasons for refusing a message, in lower case.
_GONE = ("was kicked", "was blocked", "not a member", "is deactivated", "chat was deleted")
_MUTED = (
    "not enough rights",
    "no rights to send",
    "chat_write_forbidden",
    "chat_restricted",
    "plain_forbidden",
)
_NO_TOPIC = ("thread not found", "topic_closed", "topic_deleted")
#: Of a group's 20 messages a minute, the last 4 are kept for those who have had fewer than 2.
_CROWDED, _FEW = 16, 2
_LOOK_SECONDS = 0.2
_RETRY_SECONDS = 15
_PROBE_SECONDS = 3


def _mentions(reason: str, signs: Sequence[str]) -> bool:
    return any(sign in reason for sign in signs)


class Muted(Exception):
    """The error for a chat in which GB may not speak for now."""


class RateLimit:
    """A rate limit: at most so many sends in so many seconds, for each pair given."""

    def __init__(self, *limits: tuple[int, float]) -> None:
        self._limits = limits
        self._times: deque[float] = deque(maxlen=max(count for count, _ in limits))
        self._askers: deque[int] = deque(maxlen=self._times.maxlen)

    async def wait(self) -> None:
        while (pause := self._free_at() - time.monotonic()) > 0:
            await asyncio.sleep(pause)

    def _free_at(self) -> float:
        ends = (self._times[-n] + seconds for n, seconds in self._limits if len(self._times) >= n)
        return max(ends, default=0)

    def spend(self, asker: int = 0) -> None:
        self._times.append(time.monotonic())
        self._askers.append(asker)

    def served(self) -> dict[int, float]:
        """When each recent asker was last served."""
        return dict(zip(self._askers, self._times, strict=True))

    def held(self) -> set[int]:
        """The askers who must leave the rest of this minute's allowance to others."""
        since = time.monotonic() - 60
        recent = Counter(asker for asker, at in zip(self._askers, self._times, strict=True) if at > since)
        return {asker for asker, n in recent.items() if n >= _FEW} if recent.total() >= _CROWDED else set()


class Sender:
    """The tasks that send the outbox, with their rate limits."""

    def __init__(self, api: Api, committer: Committer, bot_id: int, tasks: asyncio.TaskGroup) -> None:
        self._api = api
        self._committer = committer
        self._outbox = committer.outbox
        self._bot_id = bot_id
        self._tasks = tasks
        self._busy: set[Lane] = set()
        self._overall = RateLimit((30, 1.05))
        self._groups: defaultdict[int, RateLimit] = defaultdict(lambda: RateLimit((1, 1), (20, 60)))
        self._people: defaultdict[int, RateLimit] = defaultdict(lambda: RateLimit((1, 1)))
        #: The replies whose fate is not yet stored, by their key in the outbox. A clean stop waits for them.
        self.in_flight: dict[int, Reply] = {}
        self.stopping = False

    def wake(self) -> None:
        for lane in self._outbox.lanes():
            if lane not in self._busy:
                self._busy.add(lane)
                self._tasks.create_task(self._drain(lane))

    def sending_to(self, chat_id: int) -> set[int]:
        """The keys of the messages that are on their way to a chat."""
        return {key for key, reply in self.in_flight.items() if reply.chat_id == chat_id and not reply.press}

    async def wait_for_send(self, chat_id: int) -> None:
        """Return once the message that is now on its way to a chat is logged, or has failed."""
        keys = self.sending_to(chat_id)
        while keys & self.in_flight.keys():
            await asyncio.sleep(0.01)

    async def _drain(self, lane: Lane) -> None:
        limit = (self._groups if lane.chat_id < 0 else self._people)[lane.chat_id]
        failures = 0
        error: Exception | None = None
        while not self.stopping:
            if not lane.is_press:
                await limit.wait()
                await self._overall.wait()
            held = set() if lane.is_press else limit.held()
            waiting = await retry_db(partial(self._outbox.next, lane, limit.served(), held))
            if not waiting and held and await retry_db(partial(self._outbox.newest, lane)) > 0:
                await asyncio.sleep(_LOOK_SECONDS)
                continue
            if not waiting or self.stopping:
                break
            if waiting.key in self.in_flight:
                # Readdressed by a migration while it was on its way to the old chat.
                await asyncio.sleep(0.05)
                continue
            # An answer outlasts a mute of any length.
            exempt = isinstance(error, Muted) and waiting.reply.urgency is Urgency.ANSWER
            if self._is_stale(waiting, 0 if exempt else failures):
                await self._committer.commit(partial(self._outbox.remove, waiting.key))
                # A long run of these must not keep the other chats waiting.
                await asyncio.sleep(0)
                continue
            if not lane.is_press:
                self._overall.spend()
            self.in_flight[waiting.key] = waiting.reply
            try:
                error = await self._send(waiting)
            finally:
                del self.in_flight[waiting.key]
            if not lane.is_press and not isinstance(error, Muted):
                limit.spend(waiting.reply.asker)
            failures = failures + 1 if error else 0
            if error:
                await self._pause(lane, error, failures)
        self._busy.discard(lane)

    async def _pause(self, lane: Lane, error: Exception, failures: int) -> None:
        if isinstance(error, Muted) and failures == 1:
            logger.warning("GB may not speak in chat %s. Its answers wait until it may.", lane.chat_id)
        if isinstance(error, RetryAfter):
            return await asyncio.sleep(pause_after(error, failures))
        # A send that got no answer may have arrived, so an outage is sat out with a harmless call.
        if not isinstance(error, Muted) and not await self._reachable():
            while not await self._reachable():
                await asyncio.sleep(1)
            return None
        newest = partial(self._outbox.newest, lane)
        known = await retry_db(newest)
        until = time.monotonic() + pause_after(error, failures, _RETRY_SECONDS)
        # Whoever asks for something new should not wait for the pause to end.
        while time.monotonic() < until and await retry_db(newest) == known:
            await asyncio.sleep(_LOOK_SECONDS)

    async def _reachable(self) -> bool:
        try:
            await self._api.bot.get_me(read_timeout=_PROBE_SECONDS)
        except Exception:
            return False
        return True

    def _is_stale(self, waiting: Waiting, failures: int) -> bool:
        # Measured both ways, since the clock may have been set back.
        age = abs(self._committer.bot.services.clock() - waiting.time)
        if waiting.reply.press:
            return age > _STALE_PRESS
        if waiting.reply.urgency is Urgency.REMARK:
            return waiting.tried or age > _STALE_REMARK
        return failures > 10 and age > _GIVE_UP

    async def _send(self, waiting: Waiting) -> Exception | None:
        """Try once to send a reply. Return the error if it must be tried again."""
        key, commit = waiting.key, self._committer.commit
        if not (reply := await retry_db(partial(self._committer.bot.still_owed, waiting.reply))):
            await commit(partial(self._outbox.remove, key))
            return None
        if reply.urgency is Urgency.REMARK:
            await commit(partial(self._outbox.mark_tried, key, True))
            # That write may have waited hours for the disk.
            if self._is_stale(waiting, 0):
                return None
        try:
            result = await self._deliver(reply)
        except Muted as error:
            return error
        except RetryAfter as error:
            await commit(partial(self._outbox.mark_tried, key, False))
            return error
        except ChatMigrated as moved:
            await commit(partial(self._committer.bot.handle, Migration(reply.chat_id, moved.new_chat_id)))
        except (BadRequest, Forbidden) as error:
            why = error.message.lower()
            if not reply.has_media and not reply.press and not reply.deletes and _mentions(why, _MUTED):
                return Muted()
            await commit(partial(self._refused, key, reply, why))
        except Exception as error:
            # The library also raises plain errors when a response is not what it expects.
            logger.warning("Sending to chat %s failed (%s).", reply.chat_id, cause_of(error))
            return error if isinstance(error, TelegramError) else TimedOut()
        else:
            sent = partial(self._sent, key, reply, result)
            if not await self._committer.try_commit(sent, "A sent message could not be logged"):
                # Left in the outbox, it would be sent again and again.
                await commit(partial(self._outbox.remove, key))
        return None

    async def _deliver(self, reply: Reply) -> Message | Sequence[Message] | bool:
        """Send a reply to its topic, or else General, or else one in use. Raises `Muted` if none is open."""
        if (result := await self._deliver_if_open(reply)) is not None:
            return result
        for topic in (None, *await retry_db(partial(self._outbox.topics_in_use, reply.chat_id))):
            moved = replace(reply, topic=topic, reply_to=None)
            if topic != reply.topic and (result := await self._deliver_if_open(moved)) is not None:
                return result
        raise Muted

    async def _deliver_if_open(self, reply: Reply) -> Message | Sequence[Message] | bool | None:
        try:
            return await self._api.deliver(reply)
        except BadRequest as error:
            # An edit or a deletion cannot be made anywhere else.
            if reply.edits or reply.deletes or not _mentions(error.message.lower(), _NO_TOPIC):
                raise
            return None

    def _refused(self, key: int, reply: Reply, why: str) -> None:
        """Drop a reply that Telegram refused, or queue it again as plain words."""
        if _mentions(why, _GONE):
            logger.info("GB is no longer in chat %s.", reply.chat_id)
            self._committer.bot.access.removed(reply.chat_id)
            return self._outbox.cancel(reply.chat_id)
        forbidden = reply.picture and ("photo" in why or _mentions(why, _MUTED))
        if forbidden or reply.album or reply.file or reply.poll:
            first, *rest = split(in_words(reply))
            self._outbox.add(rest, self._committer.bot.services.clock())
            return self._outbox.rewrite(key, first)
        if not reply.press and not reply.deletes and "not modified" not in why:
            # Telegram can go on to quote the message.
            why = why.removeprefix("bad request: ").removeprefix("forbidden: ")
            reason = "".join(takewhile(lambda letter: letter not in ":\"'", why))
            logger.warning("Telegram refused a message to chat %s: %s", reply.chat_id, reason)
        self._outbox.remove(key)

    def _sent(self, key: int, reply: Reply, result: Message | Sequence[Message] | bool) -> list[Reply]:
        self._outbox.remove(key)
        if isinstance(result, bool):
            return []
        following: list[Reply] = []
        # Each picture of an album is a message, and a member can reply to any.
        for message in [result] if isinstance(result, Message) else result:
            raw = message.to_dict() | message.api_kwargs[UNPARSED]
            following += self._committer.bot.sent(reply, parse_message(raw, self._bot_id))
        return following
