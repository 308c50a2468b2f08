"""One chat's reminders."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from gb.store.chats import ChatTable

# The text of a message that was replied to is read from the log, so erasing it there leaves no copy.
_SELECT = """SELECT r.key, r.member, r.target, r.due, r.schedule, r.topic,
    iif(r.source IS NULL, r.text, m.text), m.origin, m.id
    FROM reminders AS r JOIN messages AS m ON m.key = coalesce(r.source, r.request) WHERE r.chat = ?"""


class Reminder(NamedTuple):
    """A reminder that is still to fire."""

    key: int
    #: Who set it.
    member: int
    #: Who is reminded.
    target: int
    due: int
    schedule: list[Any]
    topic: int | None
    text: str
    #: The Telegram chat and id of the message that it is about.
    origin: int
    message_id: int


class Reminders(ChatTable):
    """One chat's reminders."""

    def add(
        self,
        member: int,
        due: int,
        schedule: Sequence[Any],
        *,
        target: int,
        text: str,
        request: int,
        source: int | None,
        topic: int | None,
    ) -> int:
        return self.db.insert(
            """INSERT INTO reminders (chat, member, target, due, schedule, text, request, source, topic)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            *(self.chat, member, target, due, json.dumps(schedule), text, request, source, topic),
        )

    def _select(self, clause: str, *args: object) -> list[Reminder]:
        rows = self.db.execute(f"{_SELECT} {clause}", (self.chat, *args))
        return [found._replace(schedule=json.loads(row[4])) for row in rows for found in [Reminder(*row)]]

    def all(self) -> list[Reminder]:
        return self._select("ORDER BY r.due, r.key")

    def get(self, key: int) -> Reminder | None:
        return next(iter(self._select("AND r.key = ?", key)), None)

    def due(self, now: float, limit: int) -> list[Reminder]:
        return self._select("AND r.due <= ? ORDER BY r.due, r.key LIMIT ?", now, limit)

    def has_message(self, key: int) -> bool:
        sql = "SELECT 1 FROM messages WHERE key = ? AND chat = ? AND kind != 'erased'"
        return bool(self.db.value(sql, key, self.chat))

    def move(self, key: int, due: int, schedule: Sequence[Any]) -> None:
        sql = "UPDATE reminders SET due = ?, schedule = ? WHERE key = ? AND chat = ?"
        self.db.execute(sql, (due, json.dumps(schedule), key, self.chat))

    def remove(self, key: int) -> None:
        self.db.execute("DELETE FROM reminders WHERE key = ? AND chat = ?", (key, self.chat))
        self.db.shred()
