"""The state of GB's conversations in one chat, and the votes on what it said."""

import json
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from gb.messages import GB
from gb.store.chats import Chat, ChatTable
from gb.store.members import Members

#: What someone said to GB can be private, so a conversation's state is erased after this long.
STATE_SECONDS = 86400


def fingerprint(text: str) -> int:
    return crc32(text.encode())


class Talk(ChatTable):
    """One chat's conversations with GB, and the votes on its lines."""

    def state(self, member: int, name: str, since: float = 0) -> dict[str, Any]:
        """What one feature remembers of its conversation with a member. Empty if older than `since`."""
        sql = "SELECT state FROM talk_states WHERE member = ? AND name = ? AND time >= ?"
        state: dict[str, Any] = json.loads(self.db.value(sql, member, name, since) or "{}")
        return state

    def keep(self, member: int, name: str, state: dict[str, Any], now: float) -> None:
        """Store what a feature remembers of its conversation with a member. An empty state is deleted."""
        if state:
            row = (self.chat, member, name, int(now), json.dumps(state))
            self.db.execute("INSERT OR REPLACE INTO talk_states VALUES (?, ?, ?, ?, ?)", row)
        else:
            self.db.execute("DELETE FROM talk_states WHERE member = ? AND name = ?", (member, name))

    def expire(self, now: float) -> None:
        sql = "DELETE FROM talk_states WHERE chat = ? AND time < ?"
        if self.db.changed(sql, self.chat, now - STATE_SECONDS):
            self.db.shred()

    def spoke(self, message: int, source: str, said: int) -> None:
        """Mark one of GB's logged messages as said in conversation."""
        row = (message, self.chat, source, said)
        self.db.execute("INSERT OR REPLACE INTO spoken VALUES (?, ?, ?, ?)", row)

    def source(self, message: int) -> str | None:
        source: str | None = self.db.value("SELECT source FROM spoken WHERE message = ?", message)
        return source

    def request_before(self, message: int, seconds: int) -> tuple[int, str] | None:
        """The key and text of the request whose answer `message` replies to, or else of the latest one."""
        answered = """SELECT asked.key, asked.text FROM messages AS m
            JOIN messages AS own ON own.key = m.reply_to JOIN messages AS asked ON asked.key = own.reply_to
            WHERE m.key = ? AND own.kind = 'bot' AND NOT asked.public"""
        latest = """SELECT asked.key, asked.text FROM messages AS m
            JOIN messages AS asked ON asked.chat = m.chat AND asked.time BETWEEN m.time - ? AND m.time
            WHERE m.key = ? AND asked.key < m.key AND asked.kind != 'bot' AND NOT asked.public
            ORDER BY asked.key DESC"""
        row = self.db.execute(answered, (message,)).fetchone()
        row = row or self.db.execute(latest, (seconds, message)).fetchone()
        return (row[0], row[1]) if row and row[1] else None

    def teach(self, message: int, intent: str) -> None:
        self.db.execute(
            "INSERT OR REPLACE INTO taught_intents VALUES (?, ?, ?)", (message, self.chat, intent)
        )

    def taught(self, limit: int) -> list[tuple[str, str]]:
        """The latest short sentences whose intent a member chose, each with that intent."""
        sql = """SELECT m.text, t.intent FROM taught_intents AS t JOIN messages AS m ON m.key = t.message
            WHERE t.chat = ? AND length(m.text) BETWEEN 1 AND 120 ORDER BY t.message DESC LIMIT ?"""
        return self.db.execute(sql, (self.chat, limit)).fetchall()

    def recent(self, limit: int) -> list[int]:
        """The fingerprints of what GB said last, newest first."""
        sql = "SELECT said FROM spoken WHERE chat = ? ORDER BY message DESC LIMIT ?"
        return self.db.column(sql, self.chat, limit)

    def vote(self, message: int, member: int, value: int) -> bool:
        """Set a member's vote to 1, -1, or 0 to take it back. False if the message was not conversation."""
        sql = """INSERT OR REPLACE INTO talk_votes
            SELECT message, ?, chat, source, said, ? FROM spoken WHERE message = ? AND chat = ?"""
        return self.db.changed(sql, member, value, message, self.chat)

    def votes_on(self, texts: Iterable[str]) -> dict[str, int]:
        sql = "SELECT coalesce(sum(value), 0) FROM talk_votes WHERE chat = ? AND said = ?"
        return {text: self.db.value(sql, self.chat, fingerprint(text)) for text in texts}

    def votes_by_source(self) -> dict[str, int]:
        """Return the sum of the latest votes for each part of GB that speaks."""
        sql = """SELECT source, sum(value) FROM
            (SELECT source, value FROM talk_votes WHERE chat = ? ORDER BY message DESC LIMIT 50)
            GROUP BY 1"""
        rows = self.db.execute(sql, (self.chat,))
        return dict(rows)


def chat_state(chat: Chat, name: str) -> dict[str, Any]:
    """Return a state that belongs to the whole chat. It is stored as GB's own, and expires like any other."""
    gb = Members(chat).by_user_id(GB.id)
    return Talk(chat).state(gb.key, name) if gb else {}


def keep_chat_state(chat: Chat, name: str, state: dict[str, Any], now: float) -> None:
    Talk(chat).keep(Members(chat).meet(GB, rename=False).key, name, state, now)
