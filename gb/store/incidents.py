"""One chat's embarrassing incidents."""

from collections.abc import Iterable
from typing import NamedTuple

from gb.store.chats import ChatTable


class Incident(NamedTuple):
    key: int
    number: int
    text: str
    #: The member whose message it quotes.
    about: int | None
    told: int


class Incidents(ChatTable):
    def all(self) -> list[Incident]:
        rows = self.db.execute(
            "SELECT key, number, text, about, told FROM incidents WHERE chat = ? ORDER BY number",
            (self.chat,),
        )
        return [Incident(*row) for row in rows]

    def add(
        self, text: str, about: int | None, member: int | None, now: float, source: int | None = None
    ) -> int:
        number = int(self.db.value("SELECT max(number) FROM incidents WHERE chat = ?", self.chat) or 0) + 1
        self.db.execute(
            """INSERT INTO incidents (chat, number, text, about, member, time, source)
            VALUES (?, ?, ?, ?, ?, ?, ?)""",
            (self.chat, number, text, about, member, int(now), source),
        )
        return number

    def delete(self, incident: Incident) -> None:
        self.db.execute("DELETE FROM incidents WHERE key = ?", (incident.key,))

    def mark_told(self, incident: Incident) -> None:
        self.db.execute(
            "UPDATE incidents SET told = (SELECT max(told) + 1 FROM incidents WHERE chat = ?) WHERE key = ?",
            (self.chat, incident.key),
        )

    def start_round(self, incidents: Iterable[Incident]) -> None:
        self.db.executemany("UPDATE incidents SET told = 0 WHERE key = ?", [(i.key,) for i in incidents])
