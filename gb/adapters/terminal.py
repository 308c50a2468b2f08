"""`gb chat`: a group chat in the terminal."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, Queue
from threading import Thread
from uuid import uuid4

import regex

from gb.bot import Bot
from gb.messages import GB, Button, ButtonPress, Link, Message, Part, Person, Quoted, Reply, Spoiler
from gb.store.chats import Chats
from gb.store.log import Log

#: No Telegram chat has this id.
CHAT_ID = 0
MAX_LENGTH = 4096
GUIDE = """You are in a group with GB. Say anything, or try /help. Ctrl-D leaves.
  :as NAME     speak as someone else
  :reply TEXT  reply to the last message
  :1  :2 ...   press one of GB's latest buttons"""

_CONTROL = regex.compile(r"[^\P{Cc}\n\t]")


class Terminal:
    def __init__(self, bot: Bot, name: str) -> None:
        self._bot = bot
        self._interactive = sys.stdin.isatty()
        self._speaker = _person(name)
        self._last: Quoted | None = None
        #: The last message that a person typed.
        self._asked: Quoted | None = None
        self._buttons: list[tuple[int, Button]] = []
        # Everyone at the keyboard is an admin.
        bot.services.is_admin = lambda chat_id, user_id: True

    def run(self) -> None:
        if self._interactive:
            print(GUIDE)
        self._apply(self._bot.tick)
        for line in self._typed() if self._interactive else sys.stdin:
            self._enter(line.rstrip("\r\n"))
            self._apply(self._bot.tick)
            while self._bot.busy:
                self._apply(self._bot.tick)

    def _typed(self) -> Iterator[str]:
        """Lines from the keyboard. The clock ticks while GB waits for one."""
        lines: Queue[str] = Queue()
        while True:
            print(f"{self._speaker.name}: ", end="", flush=True)
            Thread(target=lambda: lines.put(sys.stdin.readline()), daemon=True).start()
            line = None
            while line is None:
                with suppress(Empty):
                    line = lines.get(timeout=1)
                if line is None and self._apply(self._bot.tick):
                    print(f"{self._speaker.name}: ", end="", flush=True)
            if not line:
                print()
                return
            yield line

    def _enter(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        if len(line) > MAX_LENGTH:
            print(f"Not sent: a message holds at most {MAX_LENGTH} characters.", file=sys.stderr)
        elif verb == ":as" and rest.strip():
            self._speaker = _person(rest)
        elif verb == ":reply":
            self._apply(partial(self._say, rest, self._last))
        elif regex.fullmatch(r":[1-9][0-9]?", line) and int(line[1:]) <= len(self._buttons):
            message_id, button = self._buttons[int(line[1:]) - 1]
            press = ButtonPress(CHAT_ID, uuid4().hex, self._speaker, button.data, message_id)
            self._apply(partial(self._bot.handle, press))
        elif line.strip():
            self._apply(partial(self._say, line.strip(), None))

    def _message(self, sender: Person, text: str, quoted: Quoted | None, edits: int | None = None) -> Message:
        chat = Chats(self._bot.db).find(CHAT_ID)
        message_id = edits or (Log(chat).last_id(CHAT_ID) if chat else 0) + 1
        now = int(self._bot.services.clock())
        self._last = Quoted(message_id, sender, text, now)
        return Message(CHAT_ID, message_id, sender, now, text, "Terminal", reply_to=quoted)

    def _say(self, text: str, quoted: Quoted | None) -> list[Reply]:
        message = self._message(self._speaker, text, quoted)
        self._asked = self._last
        return self._bot.handle(message)

    def _apply(self, change: Callable[[], Iterable[Reply]]) -> bool:
        """Make a change, then do the jobs that it left. True if GB said anything."""
        with self._bot.db.transaction():
            shown = [self._post(reply) for reply in change() if reply.text]
        for text in shown:
            print(f"\rGB: {text}" if self._interactive else text, flush=True)
        spoke = bool(shown)
        while jobs := self._bot.jobs.waiting():
            spoke |= self._apply(partial(self._bot.jobs.finish, jobs[0], self._bot.jobs.work(jobs[0])))
        return spoke

    def _post(self, reply: Reply) -> str:
        lines = [_CONTROL.sub("\ufffd", "".join(map(_shown, reply.parts)))]
        if reply.press:
            return lines[0]
        quoted = self._asked if self._asked and self._asked.id == reply.reply_to else None
        message = self._message(GB, reply.text, quoted, reply.edits)
        if self._last and any(isinstance(part, Spoiler) for part in reply.parts):
            self._last = self._last._replace(spoiler=True)
        self._bot.sent(reply, message)
        if reply.picture:
            # A hundred names, reused, so that the folder does not grow for ever.
            path = self._bot.services.home / "pictures" / f"{message.id % 100}.png"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(reply.picture)
            lines.append(f"[picture: {path}]")
        if reply.buttons:
            self._buttons = [(message.id, button) for row in reply.buttons for button in row]
            numbers = iter(range(1, len(self._buttons) + 1))
            lines += [
                "  ".join(f"[:{next(numbers)} {button.label}]" for button in row) for row in reply.buttons
            ]
        return "\n".join(lines)


def _shown(part: Part) -> str:
    if isinstance(part, Spoiler):
        return regex.sub(r"\S", "▒", part.text)
    if isinstance(part, Link):
        return f"{part.text} <{part.url}>"
    return part if isinstance(part, str) else part.text


def _person(name: str) -> Person:
    name = " ".join(name.split())
    digest = hashlib.sha256(name.casefold().encode()).digest()
    return Person(1 + int.from_bytes(digest[:6]), name)
