"""One chat's public talk, read a stretch of time at once."""

from typing import NamedTuple

from gb.store.chats import ChatTable
from gb.store.codec import load_marks

_LONGEST = 600


class Line(NamedTuple):
    """The start of a public message, for ranking. Only a `Quote` may be shown."""

    key: int
    member: int
    time: int
    #: Without its spoilers. Empty if its author may not be quoted.
    text: str
    reply_to: int | None
    reply_member: int | None
    forwarded: bool


def without_spoilers(text: str, marks: str | None) -> str:
    """Put spaces for a logged text's spoilers, so that its other words keep their offsets."""
    for mark in load_marks(marks):
        if mark.kind == "spoiler":
            text = text[: mark.start] + " " * len(text[mark.start : mark.end]) + text[mark.end :]
    return text


class Stretches(ChatTable):
    """One chat's public messages by time."""

    def latest(self, since: float, until: float, limit: int) -> list[Line]:
        """Return the last `limit` messages between two times, oldest first."""
        sql = f"""SELECT m.key, member, time,
                iif(quiet OR time <= coalesce(forgotten, -1), '', substr(text, 1, {_LONGEST})),
                marks, reply_to, reply_member, forwarded
            FROM messages AS m CROSS JOIN members ON members.key = member
            WHERE m.chat = ? AND time BETWEEN ? AND ? AND public ORDER BY time DESC, m.key DESC LIMIT ?"""
        rows = self.db.execute(sql, (self.chat, since, until, limit)).fetchall()
        return [
            Line(key, member, time, without_spoilers(text, marks), *rest)
            for key, member, time, text, marks, *rest in reversed(rows)
        ]

    def has_spoken(self, member: int) -> bool:
        sql = "SELECT 1 FROM messages WHERE chat = ? AND member = ? AND public LIMIT 1"
        return bool(self.db.value(sql, self.chat, member))
