"""One chat's notes. A value that was overwritten or forgotten is kept, retired, while it can be undone."""

import unicodedata
from typing import Literal, NamedTuple

from gb.store.chats import ChatTable
from gb.store.log import Log


class Note(NamedTuple):
    """A value saved under a name."""

    key: int
    name: str
    value: str
    author: int | None
    spoiler: bool
    time: int


class Retired(NamedTuple):
    """A note or an incident that was removed, and is kept while that can be undone."""

    kind: Literal["note", "incident"]
    key: int
    #: An incident's is its number.
    name: str
    time: float
    author: int | None
    #: Removed by someone other than its author.
    taken: bool
    remover: int | None = None
    #: Removed by an undo.
    undone: bool = False


_COLUMNS = "key, name, value, member, spoiler, time"
_TAKEN = "retired_by IS NOT NULL AND retired_by IS NOT member"


def fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Notes(ChatTable):
    """One chat's notes, current and retired."""

    def _newest(self, condition: str, *args: object) -> Note | None:
        sql = f"""SELECT {_COLUMNS} FROM notes WHERE chat = ? AND {condition}
            ORDER BY retired DESC, key DESC"""
        return self.db.one(Note, sql, self.chat, *args)

    def get(self, name: str) -> Note | None:
        return self._newest("folded = ? AND retired IS NULL", fold(name))

    def current(self, key: int) -> Note | None:
        return self._newest("key = ? AND retired IS NULL", key)

    def retired(self) -> list[Retired]:
        sql = f"""SELECT 'note', key, name, retired, member, {_TAKEN}, retired_by, undone FROM notes
            WHERE chat = ? AND retired IS NOT NULL ORDER BY retired DESC, key DESC"""
        return self.db.all(Retired, sql, self.chat)

    def all(self) -> list[Note]:
        sql = f"SELECT {_COLUMNS} FROM notes WHERE chat = ? AND retired IS NULL ORDER BY key DESC"
        return self.db.all(Note, sql, self.chat)

    def names(self) -> list[str]:
        return self.db.column(
            "SELECT name FROM notes WHERE chat = ? AND retired IS NULL GROUP BY folded", self.chat
        )

    def add(
        self,
        name: str,
        value: str,
        member: int | None,
        now: float,
        *,
        spoiler: bool = False,
        about: int | None = None,
    ) -> int:
        """Save a note and return its key. `about` is whose words a loaded note holds, if not its author's."""
        self.retire(name, now, member)
        sql = """INSERT INTO notes (chat, folded, name, value, member, time, spoiler, about)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
        return self.db.insert(sql, self.chat, fold(name), name, value, member, int(now), spoiler, about)

    def retire(self, name: str, now: float, by: int | None = None, *, undone: bool = False) -> None:
        sql = """UPDATE notes SET retired = ?, retired_by = ?, undone = ?
            WHERE chat = ? AND folded = ? AND retired IS NULL"""
        self.db.execute(sql, (now, by, undone, self.chat, fold(name)))

    def give_up(self, name: str, author: int, now: float) -> bool:
        """Mark a value that someone else removed as removed by its author. False if there is none."""
        sql = (
            f"UPDATE notes SET retired = ?, retired_by = member WHERE folded = ? AND member = ? AND {_TAKEN}"
        )
        return self.db.changed(sql, now, fold(name), author)

    def restore(self, note: Retired, now: float, by: int) -> None:
        self.retire(note.name, now, by, undone=True)
        self.db.execute("UPDATE notes SET retired = NULL, retired_by = NULL WHERE key = ?", (note.key,))

    def link(self, note: int, message: int) -> bool:
        """Record that a logged message holds the note's value. False if the note is gone."""
        sql = "INSERT OR REPLACE INTO note_copies SELECT key, ? FROM notes WHERE key = ? AND chat = ?"
        return self.db.changed(sql, message, note, self.chat)

    def past_undoing(self, before: float, taken_before: float) -> list[Note]:
        """Return a few notes too old to undo. `taken_before` is for those that someone else removed."""
        sql = f"""SELECT {_COLUMNS} FROM notes INDEXED BY retired_notes
            WHERE retired < ? AND chat = ? AND (retired < ? OR NOT ({_TAKEN})) LIMIT 20"""
        return self.db.all(Note, sql, before, self.chat, taken_before)

    def erase(self, note: Note, log: Log) -> None:
        """Delete a note, with its author's and GB's copies in the log. Other members' messages stay."""
        copies = """SELECT key FROM note_copies JOIN messages ON key = message
            WHERE note = ? AND (member IS ? OR kind = 'bot')"""
        log.blank(self.db.column(copies, note.key, note.author))
        self.db.execute("DELETE FROM notes WHERE key = ?", (note.key,))
