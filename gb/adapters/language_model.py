"""Replies from an OpenAI-compatible chat endpoint."""

import asyncio
import json
import re
from contextlib import closing, suppress
from ipaddress import ip_address
from typing import Any

import httpx

from gb.config import ModelSettings
from gb.core.language_model import ModelFailed

MAX_BYTES = 200_000
#: A reasoning model's thinking counts against this, so it is far more than an answer needs.
_MAX_TOKENS = 2000
_MAX_REASON = 300
_PATH = "/chat/completions"
#: Thinking inside a reply: "<think>hmm</think>", or with either tag missing.
_THOUGHTS = re.compile(
    r"^.*</(think|thinking|thought)>|<(think|thinking|thought)>.*", re.DOTALL | re.IGNORECASE
)


class Refused(ModelFailed):
    """The error for an answer with an HTTP error status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"HTTP {status}")
        #: The endpoint's own words. They can repeat the request, so they must stay out of the log.
        self.reason = reason


class ChatEndpoint:
    """A language model behind an OpenAI-compatible `/chat/completions`."""

    def __init__(self, settings: ModelSettings) -> None:
        url = httpx.URL(settings.url)
        self._url = url.copy_with(path=url.path.rstrip("/").removesuffix(_PATH) + _PATH)
        self._settings = settings
        #: Ollama reads only this name. OpenAI's reasoning models refuse it, and name the other.
        self._limit_name = "max_tokens"
        self.host, self.daily = url.netloc.decode(), settings.daily
        self.is_local = url.host in ("localhost", "127.0.0.1", "::1")
        #: A proxy that was set for Telegram cannot reach this network, and should not see the chats' text.
        self.skips_proxy = self.is_local or _is_private_address(url.host)

    def complete(self, instructions: str, text: str, seconds: float) -> str:
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        try:
            # Only cancelling bounds a server that drips. `asyncio.run` would then wait for a slow DNS.
            with closing(asyncio.new_event_loop()) as loop:
                answer = loop.run_until_complete(asyncio.wait_for(self._ask(messages), seconds))
            reply = _whole_reply(json.loads(answer)["choices"][0])
        except TimeoutError:
            raise ModelFailed(f"no reply in {seconds:.0f} s") from None
        except httpx.HTTPError as error:
            raise ModelFailed(f"the request failed ({type(error).__name__})") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelFailed("the answer was not a chat completion") from None
        if self._settings.key and self._settings.key in reply:
            raise ModelFailed("the reply repeated the key")
        return reply

    async def _ask(self, messages: list[dict[str, str]]) -> bytes:
        body = {"model": self._settings.name, "messages": messages, "stream": False}
        limit_name = self._limit_name
        try:
            return await self._post(body | {limit_name: _MAX_TOKENS})
        except Refused as refusal:
            if limit_name != "max_tokens" or "max_completion_tokens" not in refusal.reason:
                raise
        answer = await self._post(body | {"max_completion_tokens": _MAX_TOKENS})
        self._limit_name = "max_completion_tokens"
        return answer

    async def _post(self, body: object) -> bytes:
        """Send one request. It follows no redirect, which would lead to a host that nobody agreed to."""
        headers = {"Authorization": f"Bearer {self._settings.key}"} if self._settings.key else {}
        # httpx follows the proxy variables, NO_PROXY included, unless it is given a transport.
        transport = httpx.AsyncHTTPTransport() if self.skips_proxy else None
        async with (
            httpx.AsyncClient(timeout=None, transport=transport) as client,
            client.stream("POST", self._url, json=body, headers=headers) as response,
        ):
            answer = b""
            async for piece in response.aiter_bytes():
                if len(answer := answer + piece) > MAX_BYTES:
                    break
        if response.status_code != 200:
            raise Refused(response.status_code, self._reason(answer))
        return answer[:MAX_BYTES]

    def _reason(self, answer: bytes) -> str:
        """An error's message, or else its whole body, as one short printable line without the key."""
        found: Any = answer.decode(errors="replace")
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            found = json.loads(found)
            found = found["error"]["message"]
        reason = str(found).replace(self._settings.key, "[key]") if self._settings.key else str(found)
        return "".join(filter(str.isprintable, " ".join(reason.split())))[:_MAX_REASON]


def _whole_reply(choice: dict[str, Any]) -> str:
    """The text of a completion, without the model's thinking. Raises `ModelFailed` unless it is whole."""
    content = choice["message"].get("content") or ""
    if choice.get("finish_reason") == "length":
        raise ModelFailed(f"it was still thinking or writing after {_MAX_TOKENS} tokens")
    if choice.get("finish_reason") == "content_filter":
        raise ModelFailed("the endpoint's filter cut the reply")
    if isinstance(content, list):
        content = "".join(chunk["text"] for chunk in content if chunk["type"] == "text")
    if not (reply := _THOUGHTS.sub("", content).strip()):
        raise ModelFailed("the reply was empty, or only thinking")
    return reply


def _is_private_address(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return False
