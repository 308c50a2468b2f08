"""A real Bot on real SQLite, driven like a chat. Only the clock, drawing and Wikipedia are stand-ins."""

from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zoneinfo import ZoneInfo

from gb.bot import Bot
from gb.core.message_context import MessageContext
from gb.core.services import Services
from gb.handlers.access import ChatAccess
from gb.messages import GB, ButtonPress, Mention, Message, Person, Quoted, Reaction
from gb.reports.figures import Picture
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.members import Members
from gb.store.stats import Stats

ASHA = Person(1, "Asha", "asha")  # the admin
RAVI = Person(2, "Ravi Kumar", "ravi_k")
MEERA = Person(3, "Meera")
KABIR = Person(4, "Kabir")
MONDAY_NOON = datetime(2026, 3, 2, 12, tzinfo=ZoneInfo("Asia/Kolkata")).timestamp()


class InlineSubprocesses:
    """Does the work in this process, and records figures instead of drawing them."""

    def __init__(self, engine):
        self.engine, self.figures = engine, []

    def run(self, function, *args, timeout=None, size=None):
        with (
            patch("gb.reports.draw.draw", self.draw),
            patch("gb.statistics.scope.Engine", lambda cache: self.engine),
        ):
            return function(*args)

    def draw(self, figure):
        self.figures.append(figure)
        return Picture(b"png", "")


@cache
def _empty_database():
    """Running the migrations takes longer than most tests, so it is done once."""
    with TemporaryDirectory() as folder:
        Database(path := Path(folder, "gb.sqlite3")).close()
        return path.read_bytes()


class World:
    def __init__(self, home, engine, listed=(-100, -200)):
        self.home, self.engine, self.listed = home, engine, listed
        if not (path := home / "gb.sqlite3").exists():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            path.write_bytes(_empty_database())
        self.now = MONDAY_NOON
        self.ids = count(1)
        self.subprocesses = InlineSubprocesses(engine)
        #: What GB has said, as (message, reply).
        self.sent = []
        #: What members have said, by id.
        self.said = {}
        self.db = None
        self.restart()

    def restart(self):
        if self.db:
            self.db.close()
        self.db = Database(self.home / "gb.sqlite3")
        self.db.disposable()
        self.services = Services(self.home, self.engine, self.subprocesses, None, lambda: self.now, Random(7))
        self.services.username = "gb_bot"
        self.services.is_admin = lambda chat_id, user_id: user_id == ASHA.id
        self.bot = Bot(self.db, ChatAccess(self.db, self.listed, "Asia/Kolkata"), self.services)

    def group(self, chat_id):
        return Group(self, chat_id)

    def apply(self, change):
        with self.db.transaction():
            replies = change()
            for reply in replies:
                for data in (button.data for row in reply.buttons for button in row if not button.copies):
                    names = {data.partition(":")[0], ":".join(data.split(":")[:2])}
                    assert names & self.services.registry.buttons.keys(), f"Declare the button {data}."
                    assert len(data.encode()) <= 64, "Telegram gives a button's data 64 bytes."
                if not reply.press and not reply.deletes:
                    message_id, quoted = reply.edits or next(self.ids), self.said.get(reply.reply_to)
                    message = Message(
                        reply.chat_id, message_id, GB, int(self.now), reply.text, reply_to=quoted
                    )
                    if reply.poll:
                        message = replace(message, poll_id=str(message_id))
                    self.bot.sent(reply, message)
                    self.sent.append((message, reply))
        while jobs := self.bot.jobs.waiting():
            replies += self.apply(partial(self.bot.jobs.finish, jobs[0], self.bot.jobs.work(jobs[0])))
        return replies

    def handle(self, event):
        return self.apply(partial(self.bot.handle, event))

    def wait(self, seconds=0, *, minutes=0, hours=0, days=0):
        self.now += seconds + 60 * minutes + 3600 * hours + 86400 * days
        return self.apply(self.bot.tick)

    def on_disk(self, text):
        return any(text.encode() in path.read_bytes() for path in self.home.rglob("*") if path.is_file())


class Group:
    def __init__(self, world, chat_id):
        self.world, self.id = world, chat_id
        #: The last message that a member sent.
        self.last = None

    @property
    def chat(self):
        return Chats(self.world.db).find(self.id)

    @property
    def gb_last(self):
        return next(message for message, _ in reversed(self.world.sent) if message.chat_id == self.id)

    def send(self, text, by=ASHA, to=None, **fields):
        """Say something, perhaps as a reply `to` a message, and get GB's replies."""
        defaults = {"time": int(self.world.now), "private": self.id > 0, "raw": f'{{"text": "{text}"}}'}
        quoted = as_quoted(to) if to else None
        self.last = Message(
            self.id, next(self.world.ids), by, text=text, reply_to=quoted, **defaults | fields
        )
        self.world.said[self.last.id] = as_quoted(self.last)
        return self.world.handle(self.last)

    def say(self, text, by=ASHA, to=None, **fields):
        """The same, with the replies as one text."""
        return text_of(self.send(text, by, to, **fields))

    def laugh(self, by=KABIR):
        """React with laughter to the last message."""
        self.world.handle(Reaction(self.id, self.last.id, by, ("🤣",)))

    def edit(self, message, text):
        self.world.now += 1
        return self.world.handle(replace(message, text=text, edited=int(self.world.now), raw=None))

    def press(self, label, by=ASHA):
        """Press the newest button whose label holds this text."""
        message, button = next(
            (message, button)
            for message, reply in reversed(self.world.sent)
            for row in reply.buttons
            for button in row
            if message.chat_id == self.id and label in button.label
        )
        return self.press_data(button.data, by, message.id)

    def context(self, text, by=ASHA):
        """For code that reads a message, without the message being sent."""
        member, message = Members(self.chat).meet(by), Message(self.id, 1, by, int(self.world.now), text)
        return MessageContext.of(self.world.services, self.chat, self.world.now, member, message, 0, None)

    def press_data(self, data, by=ASHA, message_id=1):
        press = ButtonPress(self.id, str(next(self.world.ids)), by, data, message_id, private=self.id > 0)
        return self.world.handle(press)

    def counts(self, measure):
        labels = Members(self.chat).labels()
        return {labels[key]: n for key, n in Stats(self.chat, 0, 2**40).per_member(measure)}


def as_quoted(message):
    spoiler = any(entity.kind == "spoiler" for entity in message.entities)
    return Quoted(message.id, message.sender, message.text, message.time, spoiler)


def text_of(replies):
    return "\n".join(reply.text for reply in replies if reply.text)


def mentioned(replies):
    return [part.user_id for reply in replies for part in reply.parts if isinstance(part, Mention)]
