"""Asks Telegram how the bot is set up. It never polls or sets anything, so a running bot is not disturbed."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from typing import NamedTuple

from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken

from gb.adapters.telegram.admins import RANKS
from gb.adapters.telegram.api import WRONG_TOKEN, Api, cause_of
from gb.adapters.telegram.incoming import is_present
from gb.errors import GBError

_TIMEOUT = 10
_AT_ONCE = 5


class TelegramUnreachable(Exception):
    """The error for no answer. It has only the cause, since the library's own words can hold the token."""


class Setup(NamedTuple):
    """What Telegram says of the bot and its groups."""

    username: str
    privacy_mode: bool
    #: None if Telegram did not say.
    webhook: bool | None
    #: For each group: admin, member, absent, moved or unknown.
    standing: dict[int, str]


def ask(url: str, token: str, groups: Sequence[int]) -> Setup:
    try:
        return asyncio.run(_ask(url, token, groups))
    except InvalidToken:
        raise GBError(WRONG_TOKEN) from None
    except Exception as error:
        raise TelegramUnreachable(cause_of(error)) from None


async def _ask(url: str, token: str, groups: Sequence[int]) -> Setup:
    turns = asyncio.Semaphore(_AT_ONCE)
    async with aclosing(Api(url, token)) as api:
        me = await api.bot.get_me(read_timeout=_TIMEOUT)
        standing = await asyncio.gather(*(_standing(api, turns, group, me.id) for group in groups))
        by_group = dict(zip(groups, standing, strict=True))
        return Setup(me.username or "", not me.can_read_all_group_messages, await _webhook(api), by_group)


async def _webhook(api: Api) -> bool | None:
    try:
        return bool((await api.bot.get_webhook_info(read_timeout=_TIMEOUT)).url)
    except Exception:
        return None


async def _standing(api: Api, turns: asyncio.Semaphore, group: int, bot_id: int) -> str:
    try:
        async with turns:
            member = await api.bot.get_chat_member(group, bot_id, read_timeout=_TIMEOUT)
        if not is_present(member.to_dict()):
            return "absent"
        return "admin" if member.status in RANKS else "member"
    except ChatMigrated:
        return "moved"
    except (Forbidden, BadRequest):
        return "absent"
    except Exception:
        return "unknown"
