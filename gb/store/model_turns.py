"""What a language model has lately said in one chat, so that it can carry on a conversation."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from gb.store.chats import ChatTable

SECONDS = 3600


class Turn(NamedTuple):
    """The model's reply to a message."""

    message: int
    reply: str
    #: The keys of all the messages that the model had been given, then or earlier in the conversation.
    sources: list[int]


class ModelTurns(ChatTable):
    """The turns of the last hour."""

    def add(self, message: int, reply: str, sources: Iterable[int], now: float) -> None:
        row = (message, self.chat, int(now), reply, json.dumps(sorted(sources)))
        self.db.execute("INSERT OR REPLACE INTO model_turns VALUES (?, ?, ?, ?, ?)", row)

    def latest(self, limit: int) -> list[Turn]:
        sql = "SELECT message, reply, sources FROM model_turns WHERE chat = ? ORDER BY message DESC LIMIT ?"
        rows = self.db.execute(sql, (self.chat, limit))
        return [Turn(message, reply, json.loads(sources)) for message, reply, sources in rows]

    def public_before(self, message: int, limit: int) -> list[int]:
        """Return the keys of the message that this one replies to, and of the last hour's public ones."""
        sql = """SELECT other.key FROM messages AS m JOIN messages AS other
            ON other.chat = m.chat AND other.time BETWEEN m.time - ? AND m.time
            WHERE m.key = ? AND other.key < m.key AND other.public ORDER BY other.time DESC, 1 DESC LIMIT ?"""
        parent = self.db.column("SELECT reply_to FROM messages WHERE key = ? AND reply_to NOTNULL", message)
        return parent + self.db.column(sql, SECONDS, message, limit)

    def expire(self, now: float) -> None:
        if self.db.changed("DELETE FROM model_turns WHERE chat = ? AND time < ?", self.chat, now - SECONDS):
            self.db.shred()
