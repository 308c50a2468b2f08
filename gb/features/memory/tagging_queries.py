"""Which messages are still to be read for mood and names, and what was found in the rest."""

from collections.abc import Mapping
from typing import NamedTuple

from gb.store.database import Database


class Unread(NamedTuple):
    """A message that waits to be tagged. It may not be public."""

    key: int
    chat: int
    time: int
    text: str
    marks: str | None
    public: bool
    forwarded: bool


_COLUMNS = "key, chat, time, text, marks, public, forwarded"


class Readings:
    """The readings of all chats. Keys only rise, so one bookmark finds new messages however they came."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def unread(self, limit: int) -> list[Unread]:
        """Return the next messages to tag: edited ones, or else the oldest new ones."""
        edited = f"SELECT {_COLUMNS} FROM rereadings CROSS JOIN messages ON key = message WHERE message <= ?"
        new = f"SELECT {_COLUMNS} FROM messages WHERE key > ? ORDER BY key"
        reached = self.db.fact("read") or 0
        rows = self.db.all(Unread, f"{edited} ORDER BY message LIMIT ?", reached, limit)
        return rows + self.db.all(Unread, f"{new} LIMIT ?", reached, limit - len(rows))

    def add(self, message: Unread, mood: float | None, names: Mapping[str, str]) -> None:
        """Store a message's mood and its names, which are as typed, by search term."""
        self.db.execute("INSERT OR REPLACE INTO readings VALUES (?, ?)", (message.key, mood))
        if names:
            self.db.executemany(
                "INSERT OR IGNORE INTO name_mentions VALUES (?, ?, ?, ?, ?)",
                [(message.key, term, message.chat, message.time, name) for term, name in names.items()],
            )

    def done(self, last: int) -> None:
        """Mark what `unread` returned as tagged, up to this key."""
        self.db.execute("DELETE FROM rereadings WHERE message <= ?", (last,))
        self.db.set_fact("read", max(last, self.db.fact("read") or 0))

    def arrivals(self) -> int:
        """How many messages were stored since the last call, as far as the cache remembers."""
        newest = int(self.db.value("SELECT max(key) FROM messages") or 0)
        seen = self.db.cached("newest message", lambda: [newest])
        before, seen[0] = seen[0], newest
        return newest - before
