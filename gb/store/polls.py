"""The polls that GB has posted in one chat, and their votes."""

import json
from typing import NamedTuple

from gb.messages import Poll
from gb.store.chats import ChatTable
from gb.store.database import Database


class Posted(NamedTuple):
    key: int
    question: str
    options: list[str]
    #: The member who asked for it.
    member: int
    #: The time of GB's message that holds it, its id, and the chat id under which that counts.
    time: int
    message_id: int
    origin: int


def chat_id_of(db: Database, poll_id: str) -> int | None:
    chat_id: int | None = db.value(
        "SELECT chats.id FROM polls JOIN chats ON chats.key = chat WHERE polls.id = ?", poll_id
    )
    return chat_id


class Polls(ChatTable):
    """Polls in which each member has one vote."""

    def add(self, poll_id: str, poll: Poll, post: int) -> None:
        """Nothing is kept if the request was erased while the poll waited to be sent."""
        self.db.execute(
            """INSERT INTO polls (chat, message, post, id, question, options)
            SELECT chat, key, ?, ?, ?, ? FROM messages WHERE key = ? AND chat = ? AND NOT blanked""",
            (
                post,
                poll_id,
                poll.question,
                json.dumps(poll.options, ensure_ascii=False),
                poll.request,
                self.chat,
            ),
        )

    def latest(self, count: int) -> list[Posted]:
        return self._select("ORDER BY p.key DESC LIMIT ?", count)

    def at(self, message: int) -> Posted | None:
        """The poll that a logged message holds or asked for."""
        return next(iter(self._select("AND ? IN (p.post, p.message)", message)), None)

    def with_id(self, poll_id: str) -> Posted | None:
        return next(iter(self._select("AND p.id = ?", poll_id)), None)

    def _select(self, clause: str, value: int | str) -> list[Posted]:
        sql = f"""SELECT p.key, p.question, p.options, asked.member, own.time, own.id, own.origin
            FROM polls AS p JOIN messages AS asked ON asked.key = p.message
            JOIN messages AS own ON own.key = p.post WHERE p.chat = ? {clause}"""
        rows = self.db.execute(sql, (self.chat, value))
        return [Posted(key, question, json.loads(options), *rest) for key, question, options, *rest in rows]

    def vote(self, poll: int, member: int, option: int | None) -> None:
        """None retracts."""
        self.db.execute("DELETE FROM poll_votes WHERE poll = ? AND member = ?", (poll, member))
        if option is not None:
            self.db.execute("INSERT INTO poll_votes VALUES (?, ?, ?)", (poll, member, option))

    def votes(self, poll: int) -> dict[int, int]:
        """Each voter's option."""
        return dict(self.db.execute("SELECT member, option FROM poll_votes WHERE poll = ?", (poll,)))
