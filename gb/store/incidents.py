"""One chat's embarrassing incidents."""

from collections.abc import Iterable
from typing import NamedTuple

from gb.store.chats import ChatTable
from gb.store.notes import Retired


class Incident(NamedTuple):
    """A numbered story that /r tells."""

    key: int
    number: int
    text: str
    #: The member whose message it quotes.
    about: int | None
    told: int
    #: Who added it.
    author: int | None
    spoiler: bool


class Incidents(ChatTable):
    """One chat's incidents, current and retired."""

    def all(self) -> list[Incident]:
        sql = """SELECT key, number, text, about, told, member, spoiler FROM incidents
            WHERE chat = ? AND retired IS NULL ORDER BY number"""
        return self.db.all(Incident, sql, self.chat)

    def sources(self) -> list[int]:
        """The keys of the messages that incidents were taken from."""
        return self.db.column("SELECT source FROM incidents WHERE chat = ? AND source NOTNULL", self.chat)

    def add(
        self,
        text: str,
        about: int | None,
        member: int | None,
        now: float,
        source: int | None = None,
        *,
        spoiler: bool = False,
    ) -> int:
        number = int(self.db.value("SELECT max(number) FROM incidents WHERE chat = ?", self.chat) or 0) + 1
        sql = """INSERT INTO incidents (chat, number, text, about, member, time, source, spoiler)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
        self.db.execute(sql, (self.chat, number, text, about, member, int(now), source, spoiler))
        return number

    def delete(self, incident: Incident) -> None:
        self.db.execute("DELETE FROM incidents WHERE key = ?", (incident.key,))
        self.db.shred()

    def retire(self, incident: Incident, now: float) -> None:
        self.db.execute("UPDATE incidents SET retired = ? WHERE key = ?", (now, incident.key))

    def retired(self) -> list[Retired]:
        sql = "SELECT key, number, retired, member FROM incidents WHERE chat = ? AND retired IS NOT NULL"
        rows = self.db.execute(sql, (self.chat,))
        return [Retired("incident", key, str(number), time, by, taken=True) for key, number, time, by in rows]

    def restore(self, key: int) -> None:
        self.db.execute("UPDATE incidents SET retired = NULL WHERE key = ? AND chat = ?", (key, self.chat))

    def purge(self, before: float) -> None:
        if self.db.changed("DELETE FROM incidents WHERE chat = ? AND retired < ?", self.chat, before):
            self.db.shred()

    def mark_told(self, incident: Incident) -> None:
        sql = "UPDATE incidents SET told = (SELECT max(told) + 1 FROM incidents WHERE chat = ?) WHERE key = ?"
        self.db.execute(sql, (self.chat, incident.key))

    def start_round(self, incidents: Iterable[Incident]) -> None:
        self.db.executemany("UPDATE incidents SET told = 0 WHERE key = ?", [(i.key,) for i in incidents])

    def rewrite(self, incident: Incident, text: str, *, spoiler: bool) -> None:
        self.db.execute(
            "UPDATE incidents SET text = ?, spoiler = ? WHERE key = ?", (text, spoiler, incident.key)
        )
