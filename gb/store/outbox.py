"""The queue of unsent replies. One is deleted only when it has been sent, refused or given up."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from gb.messages import Reply
from gb.store.codec import dump_reply, load_reply
from gb.store.database import Database

#: Five minutes of a group's allowance. Past it, a flooder's commands still work but go unanswered.
MAX_WAITING_PER_MEMBER = 100
_RECENT_MESSAGES, _MOST_TOPICS = 200, 4


class Lane(NamedTuple):
    """A queue whose replies leave one after another. Notices for presses have no rate limit."""

    chat_id: int
    is_press: bool


class Waiting(NamedTuple):
    """A reply in the outbox."""

    key: int
    time: float
    tried: bool
    reply: Reply


class Outbox:
    """The queue of every chat's unsent replies."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, replies: Iterable[Reply], now: float) -> None:
        for reply in replies:
            row = (reply.chat_id, reply.press is not None, int(reply.urgency), reply.asker)
            waiting = self.db.value(
                "SELECT count(*) FROM outbox WHERE (chat_id, is_press, urgency, asker) = (?, ?, ?, ?)",
                *row,
            )
            if waiting < MAX_WAITING_PER_MEMBER:
                self.db.execute(
                    """INSERT INTO outbox (chat_id, is_press, urgency, asker, note, time, reply, picture)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                    (*row, reply.note, now, dump_reply(reply), reply.picture),
                )

    def lanes(self) -> list[Lane]:
        """List the lanes with waiting replies. It hops along the index, so a long queue costs no more."""
        sql = """WITH RECURSIVE owed (id) AS (
                SELECT min(chat_id) FROM outbox UNION ALL
                SELECT (SELECT min(chat_id) FROM outbox WHERE chat_id > id) FROM owed WHERE id NOTNULL
            )
            SELECT id, column1 FROM owed, (VALUES (0), (1))
            WHERE EXISTS (SELECT 1 FROM outbox WHERE chat_id = id AND is_press = column1)"""
        return self.db.all(Lane, sql)

    def next(self, lane: Lane, served: Mapping[int, float], held: Container[int] = ()) -> Waiting | None:
        """Return the most urgent reply, for whichever asker was served longest ago and is not `held`."""
        sql = "SELECT urgency, asker, min(key) FROM outbox WHERE chat_id = ? AND is_press = ? GROUP BY 1, 2"
        heads = [head for head in self.db.execute(sql, lane) if head[1] not in held]
        if not heads:
            return None
        key = min(heads, key=lambda head: (head[0], served.get(head[1], 0), head[2]))[2]
        time, tried, stored, picture = self.db.execute(
            "SELECT time, tried, reply, picture FROM outbox WHERE key = ?", (key,)
        ).fetchone()
        return Waiting(key, time, bool(tried), load_reply(stored, picture))

    def newest(self, lane: Lane) -> int:
        """The key of the lane's latest reply, or 0."""
        return int(
            self.db.value("SELECT max(key) FROM outbox WHERE chat_id = ? AND is_press = ?", *lane) or 0
        )

    def topics_in_use(self, chat_id: int) -> list[int]:
        """A few forum topics that may be open: those of waiting replies, then those of recent messages."""
        owed = "SELECT json_extract(reply, '$.topic') FROM outbox WHERE chat_id = ? ORDER BY key DESC"
        recent = """SELECT json_extract(json, '$.message_thread_id') FROM raw_messages
            JOIN (SELECT key, id FROM messages WHERE origin = ? ORDER BY id DESC LIMIT ?) ON key = message
            WHERE json_extract(json, '$.is_topic_message') ORDER BY id DESC"""
        topics = self.db.column(owed, chat_id) + self.db.column(recent, chat_id, _RECENT_MESSAGES)
        return list(dict.fromkeys(filter(None, topics)))[:_MOST_TOPICS]

    def mark_tried(self, key: int, tried: bool) -> None:
        self.db.execute("UPDATE outbox SET tried = ? WHERE key = ?", (tried, key))

    def rewrite(self, key: int, reply: Reply) -> None:
        sql = "UPDATE outbox SET reply = ?, picture = ?, tried = 0 WHERE key = ?"
        self.db.execute(sql, (dump_reply(reply), reply.picture, key))

    def remove(self, key: int) -> None:
        self.db.execute("DELETE FROM outbox WHERE key = ?", (key,))

    def cancel(self, chat_id: int) -> None:
        self.db.execute("DELETE FROM outbox WHERE chat_id = ?", (chat_id,))

    def move(self, chat_id: int, new_id: int) -> None:
        """Readdress a chat's waiting replies to its supergroup, where the old message ids mean nothing."""
        sql = """DELETE FROM outbox WHERE chat_id = ?
            AND coalesce(json_extract(reply, '$.edits'), json_extract(reply, '$.deletes')) NOTNULL"""
        self.db.execute(sql, (chat_id,))
        sql = """UPDATE outbox SET chat_id = :new, tried = 0,
            reply = json_set(reply, '$.chat_id', :new, '$.reply_to', NULL, '$.closes', NULL)
            WHERE chat_id = :old"""
        self.db.execute(sql, {"new": new_id, "old": chat_id})
