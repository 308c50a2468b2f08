"""One chat's notes. A value that was overwritten or forgotten is kept, retired, while it can be undone."""

import unicodedata
from typing import NamedTuple

from gb.store.chats import ChatTable
from gb.store.log import Log


class Note(NamedTuple):
    key: int
    name: str
    value: str


def fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Notes(ChatTable):
    def _newest(self, condition: str, *args: object) -> Note | None:
        row = self.db.execute(
            f"""SELECT key, name, value FROM notes WHERE chat = ? AND {condition}
            ORDER BY retired DESC, key DESC""",
            (self.chat, *args),
        ).fetchone()
        return Note(*row) if row else None

    def get(self, name: str) -> Note | None:
        return self._newest("folded = ? AND retired IS NULL", fold(name))

    def current(self, key: int) -> Note | None:
        return self._newest("key = ? AND retired IS NULL", key)

    def retired(self, since: float, key: int | None = None) -> Note | None:
        """That retired note, or the last one that a member overwrote or forgot."""
        return self._newest("retired >= ? AND coalesce(key = ?, NOT undone)", since, key)

    def names(self) -> list[str]:
        return self.db.column(
            "SELECT name FROM notes WHERE chat = ? AND retired IS NULL GROUP BY folded", self.chat
        )

    def add(self, name: str, value: str, member: int | None, now: float) -> int:
        self.retire(name, now)
        return self.db.insert(
            "INSERT INTO notes (chat, folded, name, value, member, time) VALUES (?, ?, ?, ?, ?, ?)",
            *(self.chat, fold(name), name, value, member, int(now)),
        )

    def retire(self, name: str, now: float, *, undone: bool = False) -> None:
        self.db.execute(
            "UPDATE notes SET retired = ?, undone = ? WHERE chat = ? AND folded = ? AND retired IS NULL",
            (now, undone, self.chat, fold(name)),
        )

    def restore(self, note: Note, now: float) -> None:
        self.retire(note.name, now, undone=True)
        self.db.execute("UPDATE notes SET retired = NULL WHERE key = ?", (note.key,))

    def link(self, note: int, message: int) -> bool:
        """Record that a logged message holds the note's value. False if the note is gone."""
        return bool(
            self.db.execute(
                "INSERT OR REPLACE INTO note_copies SELECT key, ? FROM notes WHERE key = ? AND chat = ?",
                (message, note, self.chat),
            ).rowcount
        )

    def purge(self, log: Log, before: float) -> None:
        """Erase the values retired before that time, here and in the log."""
        for key in self.db.column(
            "SELECT key FROM notes INDEXED BY retired_notes WHERE retired < ? AND chat = ?", before, self.chat
        ):
            log.blank(self.db.column("SELECT message FROM note_copies WHERE note = ?", key))
            self.db.execute("DELETE FROM notes WHERE key = ?", (key,))
