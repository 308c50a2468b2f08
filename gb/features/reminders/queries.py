"""One chat's reminders."""

import json
from itertools import zip_longest
from typing import NamedTuple

from gb.store.chats import ChatTable
from gb.values.times.schedule import Schedule

# A reminder has a row for each person reminded, so that erasing one of them leaves it to the others.
# The text of a message that was replied to is read from the log, so erasing it there leaves no copy.
_SELECT = """SELECT min(r.key), r.member, json_group_array(r.target), r.due, r.schedule, r.topic,
    iif(r.source IS NULL, r.text, m.text), r.request, r.source
    FROM reminders AS r JOIN messages AS m ON m.key = coalesce(r.source, r.request) WHERE r.chat = ? {}
    GROUP BY r.due, r.request, r.schedule, r.text ORDER BY r.due, min(r.key) LIMIT ?"""
_ABOUT = "chat, member, text, request, source, topic"
#: The keys of all the rows of one reminder.
_ROWS = """(SELECT b.key FROM reminders AS a JOIN reminders AS b USING (request, due, schedule, text)
    WHERE a.key = ? AND a.chat = ?)"""


class Reminder(NamedTuple):
    """A reminder that is still to fire."""

    key: int
    #: Who set it.
    member: int
    #: Who is reminded.
    targets: list[int]
    due: int
    schedule: Schedule
    topic: int | None
    text: str
    #: The log's keys of the message that asked for it, and of the one that it is about, if any.
    request: int
    source: int | None

    def involves(self, member: int) -> bool:
        return member == self.member or member in self.targets


class Reminders(ChatTable):
    """One chat's reminders."""

    def add(self, new: Reminder) -> int:
        """Store a reminder, and return its key: `new.key`, or if that is 0 a fresh one."""
        sql = f"INSERT INTO reminders (key, target, due, schedule, {_ABOUT}) VALUES ({', '.join('?' * 10)})"
        when = (new.due, json.dumps(new.schedule))
        about = (self.chat, new.member, new.text, new.request, new.source, new.topic)
        keys = zip_longest([new.key or None], new.targets)
        return min(self.db.insert(sql, key, target, *when, *about) for key, target in keys)

    def _select(self, clause: str = "", *args: object, limit: int = -1) -> list[Reminder]:
        rows = self.db.execute(_SELECT.format(clause), (self.chat, *args, limit))
        return [
            Reminder(*row)._replace(
                targets=sorted(set(json.loads(row[2]))), schedule=Schedule(*json.loads(row[4]))
            )
            for row in rows
        ]

    def all(self) -> list[Reminder]:
        return self._select()

    def get(self, key: int) -> Reminder | None:
        return next(iter(self._select(f"AND r.key IN {_ROWS}", key, self.chat)), None)

    def due(self, now: float, limit: int) -> list[Reminder]:
        return self._select("AND r.due <= ?", now, limit=limit)

    def move(self, key: int, due: int, schedule: Schedule) -> None:
        sql = f"UPDATE reminders SET due = ?, schedule = ? WHERE key IN {_ROWS}"
        self.db.execute(sql, (due, json.dumps(schedule), key, self.chat))

    def remove(self, key: int, target: int | None = None) -> None:
        """Delete a reminder for one of its people, or else for all."""
        sql = f"DELETE FROM reminders WHERE key IN {_ROWS} AND target = coalesce(?, target)"
        self.db.execute(sql, (key, self.chat, target))
        self.db.shred()

    def note_firing(self, key: int, now: float) -> None:
        self.forget_firing(key)
        self.db.execute(
            f"""INSERT INTO fired_reminders SELECT ?, chat, member, target, text, request, source, topic, ?
            FROM reminders WHERE key IN {_ROWS}""",
            (key, int(now), key, self.chat),
        )

    def set_again(self, key: int, target: int, due: int, schedule: Schedule) -> int | None:
        """Copy a reminder for one of its people, and return the new key. None unless it has lately fired."""
        sql = f"""INSERT INTO reminders (target, due, schedule, {_ABOUT}) SELECT target, ?, ?, {_ABOUT}
            FROM fired_reminders WHERE reminder = ? AND chat = ? AND target = ? LIMIT 1"""
        cursor = self.db.execute(sql, (due, json.dumps(schedule), key, self.chat, target))
        return cursor.lastrowid if cursor.rowcount else None

    def fired_in(self, message: int) -> int | None:
        """The key of the reminder that one of GB's logged messages delivered, while it can be snoozed."""
        key: int | None = self.db.value(
            """SELECT f.reminder FROM fired_reminders AS f
            JOIN messages AS m ON m.reply_to = coalesce(f.source, f.request)
            WHERE m.key = ? AND f.chat = ? ORDER BY abs(f.time - m.time)""",
            *(message, self.chat),
        )
        return key

    def forget_firing(self, key: int, target: int | None = None) -> None:
        sql = "DELETE FROM fired_reminders WHERE reminder = ? AND chat = ? AND target = coalesce(?, target)"
        self.db.execute(sql, (key, self.chat, target))

    def expire_firings(self, before: float) -> None:
        old = "FROM fired_reminders WHERE chat = ? AND time < ?"
        if self.db.value(f"SELECT 1 {old}", self.chat, before):
            self.db.execute(f"DELETE {old}", (self.chat, before))
            self.db.shred()
