"""Erases a message, a member or a chat, and text that is past its time.

Large erasures are stored as debts and paid in slices, so that they survive a crash and hold up nobody.
"""

from gb.store import search
from gb.store.chats import Chat, ChatTable
from gb.store.database import Database
from gb.store.log import Log

#: Keys looked at, and messages erased, in one slice.
_SCANNED, _SLICE = 20_000, 250


def _remove_copies(db: Database, log: Log, keys: list[int]) -> None:
    """The notes made from these messages, and the words learned from votes on their typos."""
    for key in keys:
        db.execute(
            """DELETE FROM words WHERE chat = ?1 AND source = 'vote'
            AND word IN (SELECT typo FROM corrections WHERE message = ?2)""",
            (log.chat, key),
        )
        for note in db.column(
            "SELECT note FROM note_copies JOIN messages ON key = message WHERE key = ? AND kind != 'bot'", key
        ):
            log.blank(db.column("SELECT message FROM note_copies WHERE note = ?", note))
            db.execute("DELETE FROM notes WHERE key = ?", (note,))
    db.uncache(("verdicts", log.chat))


class Erasure(ChatTable):
    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self._log = Log(chat)

    def message(self, key: int) -> None:
        """An empty row stays, which no statistic counts, so that no import or edit brings it back."""
        time, member, text = self.db.execute(
            "SELECT time, member, text FROM messages WHERE key = ?", (key,)
        ).fetchone()
        _remove_copies(self.db, self._log, [key])
        self.db.execute(
            "DELETE FROM incidents WHERE chat = ? AND (source = ? OR (about = ? AND text = ?))",
            (self.chat, key, member, text),
        )
        # GB answers within a day or not at all, and its answer may repeat the words.
        answers = self.db.column(
            """SELECT key FROM messages WHERE chat = ? AND time BETWEEN ? AND ?
            AND kind = 'bot' AND reply_to = ?""",
            *(self.chat, time - 60, time + 2 * 86400, key),
        )
        self.db.execute("DELETE FROM outbox WHERE asker = ? AND urgency > 0", (member,))
        self.db.execute("DELETE FROM talk_states WHERE member = ?", (member,))
        self.db.execute("DELETE FROM reminders WHERE ? IN (request, source)", (key,))
        self._log.blank([key, *answers])
        self._log.clear_findings(key)
        self.db.execute("DELETE FROM corrections WHERE message = ?", (key,))
        self.db.execute("UPDATE messages SET kind = 'erased', reply_member = NULL WHERE key = ?", (key,))
        search.start_sweep(self.db)

    def member(self, member: int, now: float) -> None:
        """All that the member has sent so far."""
        latest = self.db.value("SELECT max(time) FROM messages WHERE chat = ?", self.chat) or 0
        self.db.execute(
            "UPDATE members SET forgotten = ?, gender = NULL WHERE key = ?",
            (max(int(now), latest), member),
        )
        for table in ("presses", "cooldowns", "jobs", "talk_states", "talk_votes", "asli_guesses"):
            self.db.execute(f"DELETE FROM {table} WHERE member = ?", (member,))
        self.db.execute("DELETE FROM outbox WHERE asker = ?", (member,))
        self.db.execute(
            """DELETE FROM reminders
            WHERE ? IN (member, target, (SELECT member FROM messages WHERE key = source))""",
            (member,),
        )
        self.db.execute(
            "DELETE FROM incidents WHERE chat = ?1 AND ?2 IN (about, member)", (self.chat, member)
        )
        self.db.execute("UPDATE asli_rounds SET author = NULL WHERE author = ?", (member,))
        self.db.uncache()
        self.owe(member)

    def owe(self, member: int | None) -> None:
        self.db.execute(
            """INSERT INTO erasures (chat, member, done, last)
            SELECT ?, ?, 0, coalesce(max(key), 0) FROM messages""",
            (self.chat, member),
        )

    def whole_chat(self, now: float) -> None:
        """The chat starts afresh under a new key, with its pairing, settings and members' opt-outs."""
        fresh = self.db.insert(
            """INSERT INTO chats (id, title, paired, joined, posted, settings, erased)
            SELECT id, title, paired, joined, posted, settings, ? FROM chats WHERE key = ?""",
            *(int(now), self.chat),
        )
        keys = {"old": self.chat, "fresh": fresh}
        for sql in (
            "UPDATE addresses SET chat = :fresh WHERE chat = :old",
            "UPDATE members SET chat = :fresh WHERE chat = :old AND (quiet OR forgotten)",
            "UPDATE aliases SET chat = :fresh WHERE member IN (SELECT key FROM members WHERE chat = :fresh)",
            # Deleting a member makes SQLite scan every message, so the rows stay, empty.
            "UPDATE members SET name = '', username = NULL, user_id = NULL, gender = NULL WHERE chat = :old",
            "DELETE FROM outbox WHERE chat_id IN (SELECT id FROM addresses WHERE chat = :fresh)",
            "UPDATE chats SET id = 0, title = '', paired = 0, joined = NULL WHERE key = :old",
        ):
            self.db.execute(sql, keys)
        for table, column in self.db.references("chats"):
            if table not in ("members", "messages"):
                self.db.execute(f"DELETE FROM {table} WHERE {column} = ?", (self.chat,))
        self.db.uncache()
        self.owe(None)

    def expire(self, chat: Chat, before: int) -> bool:
        """Blank a slice of the text from before that time. True if there is more."""
        rows = self.db.execute(
            """SELECT key, time FROM messages WHERE chat = ? AND time >= ? AND time < ? AND NOT blanked
            ORDER BY time LIMIT ?""",
            (self.chat, chat.expired, before, _SLICE),
        ).fetchall()
        if rows:
            self._log.blank([key for key, _ in rows], keep_votes=True)
            chat.update(expired=rows[-1][1])
        return len(rows) == _SLICE


def pay(db: Database) -> bool:
    """One slice of the oldest erasure that is owed. True if any is left."""
    row = db.execute("SELECT key, chat, member, done, last FROM erasures ORDER BY key").fetchone()
    if not row:
        return False
    debt, chat, member, done, last = row
    end = min(last, done + _SCANNED)
    until = db.value("SELECT forgotten FROM members WHERE key = ?", member)
    rows = db.execute(
        """SELECT key, member, kind FROM messages NOT INDEXED WHERE key > ?1 AND key <= ?2 AND chat = ?3
        AND (?4 IS NULL OR (member = ?4 AND time <= ?5) OR reply_member = ?4) ORDER BY key LIMIT ?6""",
        (done, end, chat, member, until, _SLICE),
    ).fetchall()
    own = [key for key, sender, _ in rows if member in (None, sender)]
    if member:
        log = Log.of(db, chat)
        _remove_copies(db, log, own)
        log.blank([key for key, _, kind in rows if kind == "bot"])
        db.executemany("UPDATE messages SET reply_member = NULL WHERE key = ?", [row[:1] for row in rows])
    db.executemany("DELETE FROM messages WHERE key = ?", [(key,) for key in own])
    done = rows[-1][0] if len(rows) == _SLICE else end
    db.execute("UPDATE erasures SET done = ? WHERE key = ?", (done, debt))
    if done == last:
        db.execute("DELETE FROM erasures WHERE key = ?", (debt,))
        search.start_sweep(db)
        db.shred()
    return bool(db.value("SELECT 1 FROM erasures"))
