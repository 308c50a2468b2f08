"""Asks Telegram how the bot is set up. It never polls or sets anything, so a running bot is not disturbed."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from telegram.error import BadRequest, ChatMigrated, EndPointNotFound, Forbidden, InvalidToken

from gb.adapters.telegram.api import Api, cause_of

_PATIENCE = 10
_AT_ONCE = 5


class Rejected(Exception):
    """Telegram does not know the token."""


class TelegramUnreachable(Exception):
    """Carries only the cause, because the library's own words can hold the token."""


class Setup(NamedTuple):
    username: str
    privacy_mode: bool
    #: None if Telegram did not say.
    webhook: bool | None
    #: For each group: admin, member, absent, moved or unknown.
    standing: dict[int, str]


def ask(url: str, token: str, groups: Sequence[int]) -> Setup:
    try:
        return asyncio.run(_ask(url, token, groups))
    except (InvalidToken, EndPointNotFound):
        raise Rejected from None
    except Exception as error:
        raise TelegramUnreachable(cause_of(error)) from None


async def _ask(url: str, token: str, groups: Sequence[int]) -> Setup:
    api, turns = Api(url, token), asyncio.Semaphore(_AT_ONCE)
    try:
        me = await api.call("getMe", read_timeout=_PATIENCE)
        standing = await asyncio.gather(*(_standing(api, turns, group, me["id"]) for group in groups))
        privacy_mode = not me.get("can_read_all_group_messages")
        return Setup(
            me["username"], privacy_mode, await _webhook(api), dict(zip(groups, standing, strict=True))
        )
    finally:
        await api.close()


async def _webhook(api: Api) -> bool | None:
    try:
        return bool((await api.call("getWebhookInfo", read_timeout=_PATIENCE))["url"])
    except Exception:
        return None


async def _standing(api: Api, turns: asyncio.Semaphore, group: int, bot_id: int) -> str:
    try:
        async with turns:
            member = await api.call("getChatMember", read_timeout=_PATIENCE, chat_id=group, user_id=bot_id)
        if member["status"] in {"left", "kicked"} or member.get("is_member") is False:
            return "absent"
        return "admin" if member["status"] in {"administrator", "creator"} else "member"
    except ChatMigrated:
        return "moved"
    except (Forbidden, BadRequest):
        return "absent"
    except Exception:
        return "unknown"
