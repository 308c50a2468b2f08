"""Queries on a chat's own voice and what it learned from. The weights are files, in the folder named here.

Triggers delete a voice's row the moment that any of its text is erased or any of its members opts out.
"""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from gb.store.chats import ChatTable
from gb.store.database import Database
from gb.store.history import USABLE, Said


class ChatVoice(NamedTuple):
    """A voice that is trained on one chat's messages."""

    key: int
    folder: str
    #: It learns from messages of this time or later, up to the key `last`.
    since: int
    last: int


def folders(db: Database) -> list[str]:
    """Return the folders of every chat's voices."""
    return db.column("SELECT folder FROM voices")


class Voices(ChatTable):
    """One chat's voices: the ready one, and the one in training."""

    def _newest(self, condition: str, *args: object) -> ChatVoice | None:
        sql = f"SELECT key, folder, since, last FROM voices WHERE chat = ? AND {condition} ORDER BY key DESC"
        return self.db.one(ChatVoice, sql, self.chat, *args)

    def ready(self) -> ChatVoice | None:
        return self._newest("ready")

    def get(self, key: int) -> ChatVoice | None:
        return self._newest("key = ?", key)

    def latest(self, since: int, limit: int, last: int = 2**62) -> list[Said]:
        """The newest messages that GB may learn from, oldest first."""
        sql = f"""SELECT key, member, time, text FROM messages AS m
            WHERE chat = ? AND time >= ? AND key <= ? AND {USABLE} ORDER BY time DESC LIMIT ?"""
        rows = self.db.execute(sql, (self.chat, since, last, limit))
        return sorted(map(Said._make, rows), key=lambda said: (said.time, said.key))

    def begin(self, since: int, last: int, lines: Mapping[int, int]) -> ChatVoice:
        """Start a new voice, from so many lines of each member. The ready one speaks until this is done."""
        self.db.execute("DELETE FROM voices WHERE chat = ? AND NOT ready", (self.chat,))
        folder = secrets.token_hex(8)
        key = self.db.insert(
            "INSERT INTO voices (chat, folder, since, last) VALUES (?, ?, ?, ?)",
            *(self.chat, folder, since, last),
        )
        self.db.executemany(
            "INSERT INTO voice_members SELECT ?, key, ? FROM members WHERE key = ?",
            [(key, count, member) for member, count in lines.items()],
        )
        return ChatVoice(key, folder, since, last)

    def finish(self, key: int) -> bool:
        """Mark a voice as ready. Return False if it was discarded meanwhile."""
        if not self.db.execute("UPDATE voices SET ready = 1 WHERE key = ?", (key,)).rowcount:
            return False
        self.db.execute("DELETE FROM voices WHERE chat = ? AND key < ?", (self.chat, key))
        return True

    def lines(self, voice: ChatVoice) -> dict[int, int]:
        return dict(self.db.execute("SELECT member, lines FROM voice_members WHERE voice = ?", (voice.key,)))
