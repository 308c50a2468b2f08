"""Calls to the Bot API, through python-telegram-bot."""

import os
import socket
import ssl
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.request import getproxies

from telegram import (
    Bot,
    CopyTextButton,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    Message,
    ReplyParameters,
)
from telegram.error import BadRequest, RetryAfter
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from gb.adapters.telegram.incoming import ALLOWED_UPDATES, Json
from gb.adapters.telegram.outgoing import html
from gb.errors import GBError
from gb.messages import Button, Reply

BATCH = 100
UNPARSED, _NESTED = "unparsed", ("reply_to_message", "external_reply", "pinned_message")
_READ_SECONDS = 15
_TOLERATED_SKEW = 60

WRONG_TOKEN = (
    "Telegram rejected GB_TOKEN. Send /token to @BotFather and copy the bot's token again. "
    "If you set GB_API_URL, check that too."
)


def _button(button: Button) -> InlineKeyboardButton:
    if button.copies:
        return InlineKeyboardButton(button.label, copy_text=CopyTextButton(button.data))
    return InlineKeyboardButton(button.label, callback_data=button.data)


class _Request(HTTPXRequest):
    @staticmethod
    def parse_json_payload(payload: bytes) -> Json:
        """Parse a response with its nested messages set aside, since one bad one would fail the call."""
        answer = HTTPXRequest.parse_json_payload(payload)
        result = answer.get("result")
        for each in result if isinstance(result, list) else [result]:
            if isinstance(each, dict) and "update_id" not in each:
                each[UNPARSED] = {field: each.pop(field) for field in _NESTED if field in each}
        return answer


class Api:
    """The connection to Telegram. `bot` has the library's typed methods."""

    def __init__(self, url: str, token: str) -> None:
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates", PTBUserWarning)
        #: Telegram's time less the monotonic clock's, once a response has told it.
        self._epoch: float | None = None
        try:
            self._request = _Request(
                connection_pool_size=256,
                read_timeout=_READ_SECONDS,
                pool_timeout=30,
                httpx_kwargs={"event_hooks": {"response": [self._note_time]}},
            )
        except Exception as error:
            # Its own text would show the proxy's password.
            raise GBError(
                f"Cannot set up the connection to Telegram ({cause_of(error)}). ALL_PROXY, "
                "HTTPS_PROXY and HTTP_PROXY must each be unset, or start with "
                "http://, https://, socks5:// or socks5h://."
            ) from None
        self.bot = Bot(
            token, f"{url}/bot", f"{url}/file/bot", request=self._request, get_updates_request=self._request
        )

    async def _note_time(self, response: Any) -> None:
        if date := parsedate_tz(response.headers.get("Date", "")):
            self._epoch = mktime_tz(date) - time.monotonic()

    def clock(self) -> float:
        """Return the server's time, or Telegram's if they differ: a leap ahead expires text for good."""
        own = time.time()
        theirs = own if self._epoch is None else self._epoch + time.monotonic()
        return own if abs(own - theirs) <= _TOLERATED_SKEW else theirs

    async def updates(self, offset: int | None, wait: int) -> list[tuple[int, Json]]:
        """Fetch ids and raw updates. `Bot.get_updates` fails a whole batch for one that it cannot parse."""
        params = {"offset": offset, "limit": BATCH, "timeout": wait, "allowed_updates": ALLOWED_UPDATES}
        updates = await self.bot.do_api_request("getUpdates", params, read_timeout=wait + _READ_SECONDS)
        return [(int(update["update_id"]), update) for update in updates]

    async def aclose(self) -> None:
        await self._request.shutdown()

    async def deliver(self, reply: Reply) -> Message | Sequence[Message] | bool:
        if reply.press:
            return await self.bot.answer_callback_query(reply.press, reply.text or None)
        if reply.deletes:
            return await self.bot.delete_message(reply.chat_id, reply.deletes)
        if reply.closes:
            # A poll that is already closed, or deleted, takes no more votes either.
            with suppress(BadRequest):
                await self.bot.stop_poll(reply.chat_id, reply.closes)
        chat, text = reply.chat_id, html(reply.parts)
        rows = [list(map(_button, row)) for row in reply.buttons]
        keys = InlineKeyboardMarkup(rows) if rows else None
        if reply.edits and reply.picture is not None:
            media = InputMediaPhoto(reply.picture, text, "HTML", filename="gb.png")
            return await self.bot.edit_message_media(media, chat, reply.edits, reply_markup=keys)
        # A preview would make Telegram fetch whatever address a note holds.
        if reply.edits:
            return await self.bot.edit_message_text(
                text, chat, reply.edits, parse_mode="HTML", reply_markup=keys, disable_web_page_preview=True
            )
        to = ReplyParameters(reply.reply_to, allow_sending_without_reply=True) if reply.reply_to else None
        how: Json = {
            "message_thread_id": reply.topic,
            "reply_parameters": to,
            "disable_notification": reply.silent,
        }
        if len(reply.album) > 1:
            # Telegram shows a caption under the album only if just one picture has it.
            photos = [
                InputMediaPhoto(png, None if n else text, "HTML", filename="gb.png")
                for n, png in enumerate(reply.album)
            ]
            return await self.bot.send_media_group(chat, photos, **how)
        how["reply_markup"] = keys
        if reply.poll:
            question, options, _, anonymous, multiple = reply.poll
            return await self.bot.send_poll(
                chat, question, options, is_anonymous=anonymous, allows_multiple_answers=multiple, **how
            )
        how["parse_mode"] = "HTML"
        if reply.file:
            name, content = reply.file
            return await self.bot.send_document(chat, content, text, filename=name, **how)
        if (png := reply.album[0] if reply.album else reply.picture) is not None:
            return await self.bot.send_photo(chat, png, text, filename="gb.png", **how)
        return await self.bot.send_message(chat, text, disable_web_page_preview=True, **how)


def cause_of(error: BaseException) -> str:
    """Why a call failed, for the log. Never an error's own text, which can hold the token or a message."""
    chain = [error]
    while (deeper := chain[-1].__cause__ or chain[-1].__context__) and deeper not in chain:
        chain.append(deeper)
        if isinstance(deeper, ExceptionGroup):
            chain.append(deeper.exceptions[0])
    # The second is the HTTP client's error, which tells a proxy's refusal from a time-out.
    name = type(chain[:2][-1]).__name__
    proxy = ", with a proxy set" if getproxies().keys() - {"no"} else ""
    for link in reversed(chain):
        if isinstance(link, socket.gaierror):
            return f"DNS: {link.strerror}"
        if isinstance(link, ssl.SSLError) and not isinstance(link, ssl.SSLWantReadError):
            return f"TLS: {getattr(link, 'verify_message', None) or link.reason}"
        if isinstance(link, OSError) and not isinstance(link, ssl.SSLError) and link.errno:
            return f"{name}: {os.strerror(link.errno)}{proxy}"
    if name == "ProxyError":
        # The proxy's own verdict, given before it has seen any request.
        return f"the proxy refused: {chain[1]}"
    return name + (proxy if len(chain) > 1 else "")


def pause_after(error: Exception, failures: int, longest: float = 30) -> float:
    """Seconds to wait before trying again."""
    if isinstance(error, RetryAfter):
        with warnings.catch_warnings(action="ignore"):
            wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return min(longest, 0.25 * 2.0 ** min(failures, 20))
