"""What the rule for quoting needs to know of one chat's log and notes."""

from collections.abc import Iterable
from typing import NamedTuple

from gb.messages import Entity
from gb.store.chats import ChatTable
from gb.store.codec import load_marks
from gb.store.search import chat_terms

#: An answer can come this many messages, and this many seconds, after its question.
_TURNS, _SECONDS = 4, 3600
#: Bounds the work of `exactly`, however common the words are.
_SCANNED = 2000


class Original(NamedTuple):
    """A logged message that someone wants repeated."""

    key: int
    member: int
    time: int
    text: str
    public: bool
    #: Its author used /chup, or is being forgotten.
    withheld: bool
    #: Its Telegram chat and id, if it was seen live.
    origin: int | None
    id: int | None
    marks: list[Entity]


class Quotes(ChatTable):
    """One chat's quotable messages, their context, and the digests of secrets that notes once held."""

    def original(self, key: int) -> Original | None:
        sql = """SELECT m.key, member, time, text, public, quiet OR time <= coalesce(forgotten, -1),
                origin, id, marks
            FROM messages AS m JOIN members ON members.key = member WHERE m.key = ? AND m.chat = ?"""
        row = self.db.execute(sql, (key, self.chat)).fetchone()
        return Original._make((*row[:-1], load_marks(row[-1]))) if row else None

    def still_quotable(self, key: int) -> bool:
        """Whether a message may still be quoted. It can be erased while a job that quotes it runs."""
        original = self.original(key)
        return bool(original and original.public and not original.withheld)

    def before(self, original: Original) -> list[str]:
        """The texts that a message may answer: the one that it replies to, then members' latest few.

        GB's own are left out, since `/help` mentions a password without asking for one.
        """
        sql = "SELECT text FROM messages WHERE key = (SELECT reply_to FROM messages WHERE key = ?)"
        parent = self.db.column(sql, original.key)
        # In a flood, going by key saves sorting all of that second's messages.
        sql = """SELECT text FROM messages WHERE key BETWEEN ?1 - 100 AND ?1 - 1 AND +chat = ?2
            AND +time BETWEEN ?3 - 1 AND ?3 AND text != '' AND +kind != 'bot' ORDER BY key DESC LIMIT ?4"""
        if len(latest := self.db.column(sql, original.key, self.chat, original.time, _TURNS)) == _TURNS:
            return parent + latest
        return parent + self.db.column(
            """SELECT text FROM messages WHERE chat = ?1 AND time BETWEEN ?2 - ?3 AND ?2
            AND (time < ?2 OR key < ?4) AND text != '' AND +kind != 'bot'
            ORDER BY time DESC, key DESC LIMIT ?5""",
            *(self.chat, original.time, _SECONDS, original.key, _TURNS),
        )

    def uses(self, terms: Iterable[str], limit: int, *, latest: bool = False) -> list[int]:
        """The keys of the first, or latest, public messages that hold all these terms."""
        if not (query := chat_terms(self.chat, terms)):
            return []
        order = "DESC" if latest else "ASC"
        return self.db.column(
            f"SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid {order} LIMIT ?", query, limit
        )

    def exactly(self, terms: Iterable[str], limit: int) -> list[int]:
        """The keys of the latest public messages that hold these terms, in order, and nothing else."""
        if not (indexed := chat_terms(self.chat, terms)):
            return []
        sql = """SELECT key FROM (
                SELECT rowid AS key, terms FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?
            ) WHERE terms = ? LIMIT ?"""
        return self.db.column(sql, f'"{indexed}"', _SCANNED, indexed, limit)

    def notes(self) -> list[tuple[str, str]]:
        """Return the name and value of every note, retired ones too."""
        return self.db.execute("SELECT name, value FROM notes WHERE chat = ?", (self.chat,)).fetchall()

    def past_secrets(self) -> frozenset[int]:
        return frozenset(self.db.column("SELECT digest FROM past_secrets WHERE chat = ?", self.chat))

    def add_past_secret(self, digest: int) -> None:
        self.db.execute("INSERT OR IGNORE INTO past_secrets VALUES (?, ?)", (self.chat, digest))
