"""What Telegram says of people's rights in a chat, and of GB's own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from telegram import ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden

from gb.adapters.telegram.api import Api, pause_after
from gb.core.services import Services
from gb.features.greeting.feature import PRIVACY_MODE

logger = logging.getLogger(__name__)

T = TypeVar("T")

RANKS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
# Telegram takes the answer to a button press for 150 s.
_TIMEOUT_SECONDS = 120


def connect(services: Services, api: Api, bot_id: int) -> None:
    """Let jobs, which run on other threads, ask through the running event loop."""
    loop, submit = asyncio.get_running_loop(), asyncio.run_coroutine_threadsafe
    services.is_admin = lambda chat_id, user_id: submit(is_admin(api, chat_id, user_id), loop).result()
    services.sees_all = lambda chat_id: submit(sees_all(api, chat_id, bot_id), loop).result()


async def is_admin(api: Api, chat_id: int, user_id: int) -> bool:
    """Whether someone is an admin. The list can omit anonymous admins, so it also asks about them alone."""
    async with asyncio.timeout(_TIMEOUT_SECONDS):
        admins = await _ask(api.bot.get_chat_administrators, chat_id)
        return any(a.user.id == user_id for a in admins) or await _has_rank(api, chat_id, user_id)


async def sees_all(api: Api, chat_id: int, bot_id: int) -> bool:
    """Whether GB gets all of a chat's messages. Privacy mode and its rank both change while it runs."""
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            me = await _ask(lambda _: api.bot.get_me(), chat_id)
            return me.can_read_all_group_messages or await _has_rank(api, chat_id, bot_id)
    except (TimeoutError, BadRequest, Forbidden):
        return False


async def warn_of_privacy_mode(api: Api, groups: Iterable[int], bot_id: int) -> None:
    """Log a warning about privacy mode, unless GB is an admin in every group."""
    answers = [await sees_all(api, group, bot_id) for group in groups]
    if not answers or not all(answers):
        logger.warning(PRIVACY_MODE)


async def _has_rank(api: Api, chat_id: int, user_id: int) -> bool:
    try:
        member = await _ask(lambda chat: api.bot.get_chat_member(chat, user_id), chat_id)
    except (BadRequest, Forbidden):
        return False
    return member.status in RANKS


async def _ask(call: Callable[[int], Awaitable[T]], chat_id: int) -> T:
    failures = 0
    while True:
        try:
            return await call(chat_id)
        except (BadRequest, Forbidden):
            raise
        except Exception as error:
            if isinstance(error, ChatMigrated):
                chat_id = error.new_chat_id
            failures += 1
            await asyncio.sleep(pause_after(error, failures))
