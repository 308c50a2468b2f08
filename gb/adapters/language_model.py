"""Replies from an OpenAI-compatible chat endpoint."""

import asyncio
import json
import re
from contextlib import closing

import httpx

from gb.config import ModelSettings
from gb.features.common.language_model import ModelFailed

MAX_BYTES = 200_000
_MAX_TOKENS = 300
_PATH = "/chat/completions"
_THOUGHTS = re.compile(r"^.*</think>|<think>.*", re.DOTALL)


class ChatEndpoint:
    def __init__(self, settings: ModelSettings) -> None:
        url = httpx.URL(settings.url)
        self._url = url.copy_with(path=url.path.rstrip("/").removesuffix(_PATH) + _PATH)
        self._settings = settings
        self.host, self.daily = url.netloc.decode(), settings.daily
        self.is_local = url.host in ("localhost", "127.0.0.1", "::1")

    def complete(self, instructions: str, text: str, seconds: float) -> str:
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        body = {
            "model": self._settings.name,
            "messages": messages,
            "max_tokens": _MAX_TOKENS,
            "stream": False,
        }
        try:
            # Only cancelling bounds a server that drips. `asyncio.run` would then wait for a slow DNS.
            with closing(asyncio.new_event_loop()) as loop:
                answer = loop.run_until_complete(asyncio.wait_for(self._post(body), seconds))
            reply = _THOUGHTS.sub("", json.loads(answer)["choices"][0]["message"]["content"] or "").strip()
        except TimeoutError:
            raise ModelFailed(f"no reply in {seconds:.0f} s") from None
        except httpx.HTTPError as error:
            raise ModelFailed(f"the request failed ({type(error).__name__})") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise ModelFailed("the answer was not a chat completion") from None
        if not reply:
            raise ModelFailed("the reply was empty")
        if self._settings.key and self._settings.key in reply:
            raise ModelFailed("the reply repeated the key")
        return reply

    async def _post(self, body: object) -> bytes:
        """Follows no redirect, which would lead to a host that the group has not agreed to."""
        headers = {"Authorization": f"Bearer {self._settings.key}"} if self._settings.key else {}
        # A proxy that was set for Telegram cannot reach this machine.
        async with (
            httpx.AsyncClient(timeout=None, trust_env=not self.is_local) as client,
            client.stream("POST", self._url, json=body, headers=headers) as response,
        ):
            if response.status_code != 200:
                raise ModelFailed(f"HTTP {response.status_code}")
            answer = b""
            async for piece in response.aiter_bytes():
                if len(answer := answer + piece) > MAX_BYTES:
                    break
        return answer[:MAX_BYTES]
