"""The gaalis counted in one chat, and its own rules for counting."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gb.language.gaali import ChatRules
from gb.messages import Entity, Gaali
from gb.store.chats import ChatTable
from gb.store.codec import load_marks
from gb.store.database import Database

ADDED, INNOCENT = "added gaalis", "innocent words"


class Counted(NamedTuple):
    """One gaali in a message, as it is stored."""

    start: int
    end: int
    word: str
    disguises: str


class Countable(NamedTuple):
    """A message to count again, with the gaalis counted in it so far."""

    key: int
    text: str
    entities: list[Entity]
    counted: list[Counted]


def as_counted(gaalis: Iterable[Gaali]) -> list[Counted]:
    return [Counted(g.start, g.end, g.word, ", ".join(g.disguises)) for g in gaalis]


def add_gaalis(db: Database, message: int, gaalis: Iterable[Gaali]) -> None:
    db.executemany(
        "INSERT INTO gaalis VALUES (?, ?, ?, ?, ?)", [(message, *row) for row in as_counted(gaalis)]
    )


class Gaalis(ChatTable):
    """One chat's counted gaalis, and its rules for counting."""

    def rules(self, kind: str) -> list[str]:
        return self.db.column("SELECT entry FROM lists WHERE chat = ? AND list = ?", self.chat, kind)

    def chat_rules(self) -> ChatRules:
        return self.db.cached(
            ("house", self.chat), lambda: ChatRules(self.rules(ADDED), self.rules(INNOCENT))
        )

    def set_rule(self, phrase: str, kind: str | None) -> None:
        """Give a phrase this rule in place of any other. None removes its rule."""
        sql = "DELETE FROM lists WHERE chat = ? AND list IN (?, ?) AND entry = ?"
        self.db.execute(sql, (self.chat, ADDED, INNOCENT, phrase))
        if kind:
            self.db.execute("INSERT INTO lists VALUES (?, ?, ?, NULL)", (self.chat, kind, phrase))
        self.db.uncache(("house", self.chat))

    def in_message(self, key: int) -> list[Counted]:
        return self.db.all(Counted, "SELECT start, end, word, disguises FROM gaalis WHERE message = ?", key)

    def may_show(self, key: int) -> bool:
        """Whether the words that were counted in a message may be shown as they were typed."""
        sql = "SELECT quiet, marks FROM messages AS m JOIN members AS p ON p.key = member WHERE m.key = ?"
        quiet, marks = self.db.execute(sql, (key,)).fetchone()
        return not quiet and all(mark.kind != "spoiler" for mark in load_marks(marks))

    def countable(self, after: int, limit: int) -> list[Countable]:
        """The next messages, by key, whose gaalis count and whose text is still there."""
        sql = """SELECT key, text, marks, EXISTS (SELECT 1 FROM gaalis WHERE message = key)
            FROM messages NOT INDEXED
            WHERE key > ? AND chat = ? AND kind = 'chat' AND NOT forwarded AND text != ''
            ORDER BY key LIMIT ?"""
        rows = self.db.execute(sql, (after, self.chat, limit)).fetchall()
        return [
            Countable(key, text, load_marks(marks), self.in_message(key) if any_counted else [])
            for key, text, marks, any_counted in rows
        ]

    def replace(self, message: Countable, gaalis: Sequence[Gaali]) -> int:
        """Replace a message's gaalis, unless its text has changed. Return the change in their number."""
        if self.db.value("SELECT text FROM messages WHERE key = ?", message.key) != message.text:
            return 0
        before = self.db.execute("DELETE FROM gaalis WHERE message = ?", (message.key,)).rowcount
        add_gaalis(self.db, message.key, gaalis)
        return len(gaalis) - before

    def add_to_recount(self, news: str, change: int) -> int:
        """Add to a recount's total, and return it. It is kept in the job that will announce `news`."""
        sql = """SELECT key, coalesce(json_extract(args, '$.change'), 0) + ? FROM jobs
            WHERE chat = ? AND json_extract(args, '$.news') = ? ORDER BY key"""
        row = self.db.execute(sql, (change, self.chat, news)).fetchone()
        key, total = row or (None, change)
        if change:
            self.db.execute(
                "UPDATE jobs SET args = json_set(args, '$.change', ?) WHERE key = ?", (total, key)
            )
        return int(total)
