"""The polls that GB has posted in one chat, and their votes."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from gb.messages import Poll
from gb.store.chats import ChatTable
from gb.store.database import Database

_SEARCHED = 50


class Posted(NamedTuple):
    """A poll that is in the chat."""

    key: int
    question: str
    options: list[str]
    #: The member who asked for it.
    member: int
    #: The time of GB's message that holds it, its id, and the chat id under which that counts.
    time: int
    message_id: int
    origin: int
    #: The log's key of the message that asked for it.
    request: int
    anonymous: bool
    multiple: bool
    closed: bool


def chat_id_of(db: Database, poll_id: str) -> int | None:
    chat_id: int | None = db.value(
        "SELECT chats.id FROM polls JOIN chats ON chats.key = chat WHERE polls.id = ?", poll_id
    )
    return chat_id


class Polls(ChatTable):
    """One chat's polls."""

    def add(self, poll_id: str, poll: Poll, post: int) -> None:
        """Store a poll that has been sent, unless its request was erased while it waited."""
        sql = """INSERT INTO polls (chat, message, post, id, question, options, anonymous, multiple)
            SELECT chat, key, ?, ?, ?, ?, ?, ? FROM messages WHERE key = ? AND chat = ? AND NOT blanked"""
        own = (poll.question, json.dumps(poll.options, ensure_ascii=False), poll.anonymous, poll.multiple)
        self.db.execute(sql, (post, poll_id, *own, poll.request, self.chat))

    def latest(self) -> list[Posted]:
        """The polls that members may still mean, newest first."""
        return self._select("ORDER BY p.key DESC LIMIT ?", _SEARCHED)

    def at(self, message: int) -> Posted | None:
        """The poll that a logged message holds or asked for."""
        return next(iter(self._select("AND ? IN (p.post, p.message)", message)), None)

    def with_id(self, poll_id: str) -> Posted | None:
        return next(iter(self._select("AND p.id = ?", poll_id)), None)

    def _select(self, clause: str, value: int | str) -> list[Posted]:
        sql = f"""SELECT p.key, p.question, p.options, asked.member, own.time, own.id, own.origin,
                p.message, p.anonymous, p.multiple, p.closed
            FROM polls AS p JOIN messages AS asked ON asked.key = p.message
            JOIN messages AS own ON own.key = p.post WHERE p.chat = ? {clause}"""
        return [
            Posted(key, question, json.loads(options), *rest)
            for key, question, options, *rest in self.db.execute(sql, (self.chat, value))
        ]

    def close(self, poll: int) -> None:
        self.db.execute("UPDATE polls SET closed = 1 WHERE key = ?", (poll,))

    def remove(self, poll: int) -> None:
        self.db.execute("DELETE FROM polls WHERE key = ?", (poll,))

    def vote(self, poll: int, member: int, options: Sequence[int]) -> None:
        """Replace a member's choices. None at all retracts the vote."""
        self.db.execute("DELETE FROM poll_votes WHERE poll = ? AND member = ?", (poll, member))
        self.db.executemany(
            "INSERT OR IGNORE INTO poll_votes VALUES (?, ?, ?)", [(poll, member, n) for n in options]
        )

    def votes(self, poll: int) -> list[tuple[int, int]]:
        """Each voter, with each option that they chose."""
        return self.db.execute("SELECT member, option FROM poll_votes WHERE poll = ?", (poll,)).fetchall()
