"""One chat's circles: named sets of members, such as a flat or a trip."""

from collections.abc import Iterable
from typing import NamedTuple

from gb.store.chats import ChatTable


class Circle(NamedTuple):
    """A named set of members."""

    key: int
    name: str
    teacher: int | None
    #: 0 unless it is a trip, which is under way until then.
    ends: int
    members: tuple[int, ...]

    @property
    def is_trip(self) -> bool:
        return self.ends > 0


class Circles(ChatTable):
    """The circles and their members."""

    def all(self) -> list[Circle]:
        """Return the circles, newest first. One with no members has been forgotten, and is left out."""

        def load() -> list[Circle]:
            sql = "SELECT key, name, teacher, ends FROM circles WHERE chat = ? ORDER BY key DESC"
            members = "SELECT member FROM circle_members WHERE circle = ? ORDER BY rowid"
            rows = self.db.execute(sql, (self.chat,)).fetchall()
            circles = (
                Circle(key, name, teacher, ends, tuple(self.db.column(members, key)))
                for key, name, teacher, ends in rows
            )
            return [circle for circle in circles if circle.members]

        return self.db.cached(("circles", self.chat), load)

    def get(self, key: int | None) -> Circle | None:
        return next((circle for circle in self.all() if circle.key == key), None)

    def under_way(self, now: float) -> list[Circle]:
        """The trips that have begun and not ended, the latest first."""
        return sorted((circle for circle in self.all() if circle.ends > now), key=lambda c: -c.ends)

    def add(self, name: str, teacher: int, message: int | None, now: float) -> int:
        """Add a circle, and return its key. A forgotten one of this name comes back, with its entries."""
        if old := self.db.value("SELECT key FROM circles WHERE chat = ? AND name = ?", self.chat, name):
            return int(old)
        sql = "INSERT INTO circles (chat, name, teacher, message, time) VALUES (?, ?, ?, ?, ?)"
        return self.db.insert(sql, self.chat, name, teacher, message, int(now))

    def update(self, key: int, members: Iterable[int], ends: float) -> None:
        self.db.execute("UPDATE circles SET ends = ? WHERE key = ?", (int(ends), key))
        self.db.execute("DELETE FROM circle_members WHERE circle = ?", (key,))
        self.db.executemany("INSERT INTO circle_members VALUES (?, ?)", [(key, each) for each in members])
        self.db.uncache(("circles", self.chat))
