"""`gb chat`: a group chat in the terminal."""

import hashlib
import json
import logging
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import NamedTuple
from uuid import uuid4

from gb.bot import Bot
from gb.errors import GBError
from gb.messages import (
    GB,
    TERMINAL_CHAT,
    Button,
    ButtonPress,
    Link,
    Message,
    Part,
    Person,
    PollAnswer,
    Quoted,
    Reply,
    Spoiler,
    Urgency,
)
from gb.store.chats import Chat, Chats
from gb.store.log import Log
from gb.store.members import Members

logger = logging.getLogger(__name__)

MAX_LENGTH = 4096
#: Who speaks until someone is named.
GUEST = "Dost"
GUIDE = """You are in a group with GB. Say anything, or try /help. Ctrl-D leaves.
  :as NAME     speak as someone else
  :reply TEXT  reply to the last message
  :edit TEXT   rewrite the last message that was typed
  :1  :2 ...   press one of GB's latest buttons, or vote in its poll"""

#: Replaces the control characters that a terminal would obey, but for tabs and line breaks.
_NO_CONTROLS = {code: "\ufffd" for code in [*range(0x20), *range(0x7F, 0xA0)] if chr(code) not in "\n\t"}


class Shown(NamedTuple):
    """A reply as the terminal gives it."""

    text: str
    kind: str
    #: Rows of labels.
    buttons: Sequence[list[str]] = ()
    picture: str | None = None
    #: The paths of an album's pictures, or of a file.
    files: tuple[str, ...] = ()

    def as_text(self) -> str:
        lines = [self.text, *([f"[picture: {self.picture}]"] if self.picture else [])]
        lines += [f"[file: {path}]" for path in self.files if path != self.picture]
        numbers = count(1)
        lines += ["  ".join(f"[:{next(numbers)} {label}]" for label in row) for row in self.buttons]
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        fields = self._asdict() | {"buttons": [label for row in self.buttons for label in row]}
        return {name: value for name, value in fields.items() if name != "files" or value}


class Terminal:
    """Gives a bot the lines of standard input, and prints its replies."""

    def __init__(self, bot: Bot, name: str, *, as_json: bool = False, imported: bool = False) -> None:
        """`imported` says that the chat is a copy of an export's, so that names are its members'."""
        self._bot = bot
        self._as_json = as_json
        self._imported = imported
        self._interactive = sys.stdin.isatty() and not as_json
        self._speaker = self._person(name)
        self._last: Quoted | None = None
        #: The last message that a person typed.
        self._asked: Quoted | None = None
        self._editable: Message | None = None
        self._buttons: list[tuple[int, Button]] = []
        #: The id of the poll whose options those buttons are, if they are.
        self._poll_id: str | None = None
        #: For the next line of JSON.
        self._unprinted: list[Shown] = []
        # Everyone at the keyboard is an admin.
        bot.services.is_admin = lambda chat_id, user_id: True

    def run(self) -> None:
        if self._interactive:
            print(GUIDE)
        if not self._as_json:
            self._apply(self._tick)
        for line in self._typed() if self._interactive else sys.stdin:
            try:
                self._enter(line.rstrip("\r\n"))
            except GBError as error:
                print(error, file=sys.stderr)
            self._apply(self._tick)
            while self._bot.busy:
                self._apply(self._tick)
            if self._as_json:
                print(json.dumps({"replies": [shown.as_json() for shown in self._unprinted]}), flush=True)
                self._unprinted.clear()

    def _chat(self) -> Chat | None:
        return Chats(self._bot.db).find(TERMINAL_CHAT)

    def _tick(self) -> list[Reply]:
        if (self._as_json or self._imported) and (chat := self._chat()):
            # A daily post would pass for the answer to some line, so none is ever due.
            today = chat.local(self._bot.services.clock()).date().isoformat()
            if chat.posted != today:
                chat.update(posted=today)
            return [reply for reply in self._bot.tick() if reply.urgency != Urgency.POST]
        return self._bot.tick()

    def _typed(self) -> Iterator[str]:
        """Lines from the keyboard. The clock ticks while GB waits for one."""
        lines: Queue[str] = Queue()
        while True:
            self._prompt()
            Thread(target=lambda: lines.put(sys.stdin.readline()), daemon=True).start()
            line = None
            while line is None:
                with suppress(Empty):
                    line = lines.get(timeout=1)
                if line is None and self._apply(self._tick):
                    self._prompt()
            if not line:
                print()
                return
            yield line

    def _prompt(self) -> None:
        print(f"{_printable(self._speaker.name)}: ", end="", flush=True)

    def _enter(self, line: str) -> None:
        if len(line) > MAX_LENGTH:
            raise GBError(f"Not sent: a message holds at most {MAX_LENGTH} characters.")
        line = line.strip()
        verb, rest, *_ = *line.split(maxsplit=1), "", ""
        if verb == ":as":
            self._speaker = self._person(rest)
        elif verb == ":reply":
            self._say(rest, self._last)
        elif verb == ":edit":
            self._edit(rest)
        elif line in (f":{number}" for number, _ in enumerate(self._buttons, 1)):
            self._press(int(line[1:]) - 1)
        elif line in (":1", ":2"):  # `:3` is also a face
            raise GBError("There is no such button. Buttons last only until you leave the chat.")
        elif line:
            self._say(line, None)

    def _press(self, position: int) -> None:
        message_id, button = self._buttons[position]
        if self._poll_id:
            self._handle(PollAnswer(TERMINAL_CHAT, self._poll_id, self._speaker, (position,)))
            self._show([Shown(f"[{self._speaker.name} voted for {button.label}]", "vote")])
        elif button.copies:
            self._show([Shown(f"[copied {button.data}]", "answer")])
        else:
            self._handle(ButtonPress(TERMINAL_CHAT, uuid4().hex, self._speaker, button.data, message_id))

    def _person(self, name: str) -> Person:
        if not (name := " ".join(name.split())):
            raise GBError("Give a name to speak as.")
        if not self._imported or not (chat := self._chat()):
            return _newcomer(name)
        members = Members(chat)
        found = [member for member in members.labelled(name, full=True) if not member.is_gb]
        if len(found) > 1:
            labels = members.labels(full=True)
            choices = ", ".join(repr(labels[member.key]) for member in found)
            raise GBError(f"{name!r} fits several members. Choose from: {choices}.")
        if not found:
            if name != GUEST:
                print(f"{name!r} is not in the export, and joins as a new member.", file=sys.stderr)
            return _newcomer(name)
        [member] = found
        user_id = member.user_id
        if user_id is None:
            # WhatsApp and Messenger have no ids, and a live message needs one.
            user_id = _newcomer(f"{member.key}\n").id
            with self._bot.db.transaction():
                members.update(member, user_id=user_id)
                self._bot.db.uncache()
        return Person(user_id, member.full_name, member.username)

    def _message(self, sender: Person, text: str, quoted: Quoted | None, edits: int | None = None) -> Message:
        chat = self._chat()
        message_id = edits or (Log(chat).last_id(TERMINAL_CHAT) if chat else 0) + 1
        now = int(self._bot.services.clock())
        self._last = Quoted(message_id, sender, text, now)
        title = chat.title if chat and self._imported else "Terminal"
        return Message(TERMINAL_CHAT, message_id, sender, now, text, title, reply_to=quoted)

    def _say(self, text: str, quoted: Quoted | None) -> None:
        message = self._message(self._speaker, text, quoted)
        self._asked, self._editable = self._last, message
        self._handle(message)

    def _edit(self, text: str) -> None:
        if not (old := self._editable) or not text:
            raise GBError("Say something first, then give its new text: :edit TEXT")
        self._last = self._asked = Quoted(old.id, old.sender, text, old.time)
        self._handle(replace(old, text=text, edited=int(self._bot.services.clock())))

    def _handle(self, event: Message | ButtonPress | PollAnswer) -> None:
        try:
            self._apply(partial(self._bot.handle, event))
        except (sqlite3.DatabaseError, OSError):
            raise
        except Exception:
            # As on Telegram, one line that breaks a feature does not end the chat.
            logger.exception("A line could not be handled")
            self._apply(partial(self._bot.handle, event, log_only=True))

    def _apply(self, change: Callable[[], Iterable[Reply]]) -> bool:
        """Make a change, then do the jobs that it left. True if GB said anything."""
        with self._bot.db.transaction():
            shown = [
                self._post(reply) for reply in change() if reply.text or reply.has_media or reply.deletes
            ]
        self._show(shown)
        spoke = bool(shown)
        while jobs := self._bot.jobs.waiting():
            spoke |= self._apply(partial(self._bot.jobs.finish, jobs[0], self._bot.jobs.work(jobs[0])))
        return spoke

    def _show(self, shown: list[Shown]) -> None:
        if self._as_json:
            self._unprinted += shown
        else:
            for each in shown:
                print(("\rGB: " if self._interactive else "") + _printable(each.as_text()), flush=True)

    def _post(self, reply: Reply) -> Shown:
        if reply.poll:
            keys = tuple(Button(option, "") for option in reply.poll.options)
            reply = replace(reply, parts=(reply.text,), buttons=(keys,))
        if reply.closes:
            self._buttons = [each for each in self._buttons if each[0] != reply.closes]
        if reply.deletes:
            self._buttons = [each for each in self._buttons if each[0] != reply.deletes]
            return Shown("[deleted its message]", "deletion")
        labels = [[button.label for button in row] for row in reply.buttons]
        shown = Shown("".join(map(_text_of, reply.parts)), reply.source or "answer", labels)
        if reply.press:
            return shown
        quoted = self._asked if self._asked and self._asked.id == reply.reply_to else None
        message = self._message(GB, reply.text, quoted, reply.edits)
        if reply.poll:
            message = replace(message, poll_id=uuid4().hex)
        if self._last and any(isinstance(part, Spoiler) for part in reply.parts):
            self._last = self._last._replace(spoiler=True)
        self._bot.sent(reply, message)
        if reply.buttons:
            self._poll_id = message.poll_id
            self._buttons = [(message.id, button) for row in reply.buttons for button in row]
        # A hundred names, reused, so that a folder that is kept does not grow for ever.
        number = message.id if self._imported else message.id % 100
        files = [self._save(f"{number}-{n}.png", png) for n, png in enumerate(reply.album, 1)]
        picture = self._save(f"{number}.png", reply.picture) if reply.picture else None
        picture = picture or next(iter(files), None)
        if reply.file:
            files.append(self._save(f"{number}-{Path(reply.file.name).name}", reply.file.content))
        return shown._replace(picture=picture, files=tuple(files))

    def _save(self, name: str, content: bytes) -> str:
        path = self._bot.services.home / "pictures" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return str(path)


def _printable(text: str) -> str:
    return text.translate(_NO_CONTROLS)


def _text_of(part: Part) -> str:
    if isinstance(part, Spoiler):
        return "".join(letter if letter.isspace() else "▒" for letter in part.text)
    if isinstance(part, Link):
        return f"{part.text} <{part.url}>"
    return part if isinstance(part, str) else part.text


def _newcomer(name: str) -> Person:
    digest = hashlib.sha256(name.casefold().encode()).digest()
    return Person(1 + int.from_bytes(digest[:6]), name)
