"""Calls to the Bot API, through python-telegram-bot."""

import os
import socket
import ssl
import time
import warnings
from datetime import timedelta
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.request import getproxies

import telegram
from telegram.error import RetryAfter
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from gb.adapters.telegram.outgoing import html
from gb.errors import GBError
from gb.messages import Reply

_TOLERATED_SKEW = 60


class Api:
    def __init__(self, url: str, token: str) -> None:
        # The library would rather build its own objects. But it drops a whole batch for one update that it
        # cannot parse, loses the fields that it does not know, and takes longer over it than GB's own work.
        warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)
        #: Telegram's time less the monotonic clock's, once a response has told it.
        self._epoch: float | None = None
        try:
            self._request = HTTPXRequest(
                connection_pool_size=256,
                read_timeout=15,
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
        self._bot = telegram.Bot(
            token, f"{url}/bot", f"{url}/file/bot", request=self._request, get_updates_request=self._request
        )

    async def _note_time(self, response: Any) -> None:
        if date := parsedate_tz(response.headers.get("Date", "")):
            self._epoch = mktime_tz(date) - time.monotonic()

    def clock(self) -> float:
        """The server's time, or Telegram's if the two disagree: a leap ahead would expire text for good."""
        own = time.time()
        theirs = own if self._epoch is None else self._epoch + time.monotonic()
        return own if abs(own - theirs) <= _TOLERATED_SKEW else theirs

    async def call(self, method: str, *, read_timeout: float = 15, **params: Any) -> Any:
        """The result, as Telegram's own JSON."""
        given = {name: value for name, value in params.items() if value is not None}
        return await self._bot.do_api_request(method, given, read_timeout=read_timeout)

    async def close(self) -> None:
        await self._request.shutdown()

    async def deliver(self, reply: Reply) -> Any:
        if reply.press:
            return await self.call(
                "answerCallbackQuery", callback_query_id=reply.press, text=reply.text or None
            )
        text = html(reply.parts)
        keyboard = [[{"text": label, "callback_data": data} for label, data in row] for row in reply.buttons]
        params: dict[str, Any] = {
            "chat_id": reply.chat_id,
            "reply_markup": {"inline_keyboard": keyboard} if keyboard else None,
        }
        if reply.edits:
            params["message_id"] = reply.edits
        else:
            params["message_thread_id"] = reply.topic
            if reply.reply_to:
                params["reply_parameters"] = {
                    "message_id": reply.reply_to,
                    "allow_sending_without_reply": True,
                }
        if reply.picture is None:
            # A preview would make Telegram fetch whatever address a note holds.
            params |= {"text": text, "parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
            return await self.call("editMessageText" if reply.edits else "sendMessage", **params)
        if reply.edits:
            media = telegram.InputMediaPhoto(reply.picture, text, "HTML", filename="gb.png")
            return await self.call("editMessageMedia", media=media, **params)
        photo = telegram.InputFile(reply.picture, "gb.png")
        return await self.call("sendPhoto", photo=photo, caption=text, parse_mode="HTML", **params)


def cause_of(error: BaseException) -> str:
    """Why a call failed, for the log. Never an error's own text, which can hold the token or a message."""
    chain = [error]
    while (deeper := chain[-1].__cause__ or chain[-1].__context__) and deeper not in chain:
        chain.append(deeper)
        if isinstance(deeper, ExceptionGroup):
            chain.append(deeper.exceptions[0])
    # The second is the HTTP client's error, which tells a proxy's refusal from a time-out.
    name = type(chain[:2][-1]).__name__
    for link in reversed(chain):
        if isinstance(link, socket.gaierror):
            return f"DNS: {link.strerror}"
        if isinstance(link, ssl.SSLError) and not isinstance(link, ssl.SSLWantReadError):
            return f"TLS: {getattr(link, 'verify_message', None) or link.reason}"
        if isinstance(link, OSError) and not isinstance(link, ssl.SSLError) and link.errno:
            return f"{name}: {os.strerror(link.errno)}{_through_proxy()}"
    if name == "ProxyError":
        # The proxy's own verdict, given before it has seen any request.
        return f"the proxy refused: {chain[1]}"
    return name + (_through_proxy() if len(chain) > 1 else "")


def _through_proxy() -> str:
    return ", with a proxy set" if getproxies().keys() - {"no"} else ""


def pause_after(error: Exception, failures: int, longest: float = 30) -> float:
    """Seconds to wait before trying again."""
    if isinstance(error, RetryAfter):
        with warnings.catch_warnings(action="ignore"):
            wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return min(longest, 0.25 * 2.0 ** min(failures, 20))
