"""Events that wait for their chat's turn. One is deleted in the transaction that handles it."""

from typing import NamedTuple, get_args

import msgspec

from gb.messages import Event, Message
from gb.store.database import Database

_KINDS = {kind.__name__: kind for kind in get_args(Event)}
_EARLY_SECONDS = 600


class Queued(NamedTuple):
    """An event in the inbox, and how often GB has started with it first in line."""

    key: int
    event: Event
    starts: int


class Inbox:
    """The queue of every chat's unhandled events."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, chat: int, event: Event) -> None:
        self.db.execute("INSERT INTO inbox (chat, event) VALUES (?, ?)", (chat, _dump(event)))

    def chats(self) -> set[int]:
        return set(
            self.db.column("SELECT key FROM chats WHERE EXISTS (SELECT 1 FROM inbox WHERE chat = chats.key)")
        )

    def first(self, chat: int) -> Queued | None:
        row = self.db.execute(
            "SELECT key, event, starts FROM inbox WHERE chat = ? ORDER BY key LIMIT 1", (chat,)
        ).fetchone()
        return Queued(row[0], _load(row[1]), row[2]) if row else None

    def remove(self, key: int) -> None:
        self.db.execute("DELETE FROM inbox WHERE key = ?", (key,))

    def count_start(self, key: int) -> None:
        self.db.execute("UPDATE inbox SET starts = starts + 1 WHERE key = ?", (key,))


class EarlyMessages:
    """Messages from a new supergroup, held until Telegram says which group it was, or for ten minutes."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def hold(self, message: Message, now: float) -> None:
        sql = "INSERT INTO early_messages (chat_id, received, event) VALUES (?, ?, ?)"
        self.db.execute(sql, (message.chat_id, now, _dump(message)))

    def release(self, chat_id: int, chat: int) -> None:
        """Move a supergroup's messages to the inbox of the chat that it has proved to be."""
        sql = """INSERT INTO inbox (chat, event)
            SELECT ?, event FROM early_messages WHERE chat_id = ? ORDER BY key"""
        self.db.execute(sql, (chat, chat_id))
        self.db.execute("DELETE FROM early_messages WHERE chat_id = ?", (chat_id,))

    def expire(self, now: float) -> None:
        # Measured both ways, since the clock may have been set back.
        if self.db.changed("DELETE FROM early_messages WHERE abs(received - ?) > ?", now, _EARLY_SECONDS):
            self.db.shred()


def _dump(event: Event) -> str:
    return msgspec.json.encode((type(event).__name__, event)).decode()


def _load(stored: str) -> Event:
    kind, fields = msgspec.json.decode(stored)
    event: Event = msgspec.convert(fields, _KINDS[kind])
    return event
