"""Erases a message, a member or a chat, and text that is past its time.

A large erasure is queued in `erasures` and run in slices, so that it survives a crash and holds up nobody.
"""

import json

from gb.store import personal_data, search, waiting
from gb.store.chats import Chat, ChatTable
from gb.store.database import Database
from gb.store.fates import Way
from gb.store.log import Log

#: Keys looked at, and messages erased, in one slice.
_SCANNED, _SLICE = 20_000, 250


def _erase(log: Log, way: Way, keys: list[int], *, until: int | None = None, withdraw: bool = True) -> None:
    """Give every table its declared fate. With `until`, only dated rows, and those up to that time."""
    db, args = log.db, personal_data.arguments(log.chat, keys, until=until)
    if way == "mita" and withdraw:
        waiting.withdraw_messages(db, log.chat, keys)
    copies: list[int] = []
    for table, fate in personal_data.changes(db, way):
        if until and not fate.dated:
            continue
        where = f"WHERE ({fate.where}) AND {fate.dated} <= :until" if until else f"WHERE {fate.where}"
        if fate.words:
            texts = db.execute(f"SELECT {fate.words} FROM {table} {where}", args)
            waiting.withdraw(db, log.chat, [text for (text,) in texts])
        if fate.copies:
            found = db.execute(fate.copies.format(f"SELECT key FROM {table} {where}"), args)
            copies += [key for (key,) in found]
        db.execute(f"{fate.change.format(table)} {where}", args)
    log.blank(copies)
    db.uncache()
    db.shred()


class Erasure(ChatTable):
    """The ways to erase what one chat has stored."""

    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        self._log = Log(chat)

    def message(self, key: int) -> None:
        """Erase a message. An empty, uncounted row stays, so that no import or edit brings it back."""
        if not (message := self._log.get(key)):
            return
        # GB answers within a day or not at all, and its answer may repeat the words.
        sql = """SELECT key FROM messages WHERE chat = ? AND time BETWEEN ? AND ?
            AND kind = 'bot' AND reply_to = ?"""
        answers = self.db.column(sql, self.chat, message.time - 60, message.time + 2 * 86400, key)
        _erase(self._log, "mita", [key])
        self._log.blank([key, *answers])
        waiting.restart_jobs(self.db, self.chat)

    def unlog(self, keys: list[int]) -> None:
        """Remove messages and all that came from them. No row stays, so an import can bring them again."""
        # Among so many, some would share a word with every reply that waits.
        _erase(self._log, "mita", keys, withdraw=False)
        self._log.blank(keys, keep_votes=True)
        self.db.executemany("DELETE FROM messages WHERE key = ?", [(key,) for key in keys])

    def member(self, member: int, now: float) -> None:
        """Erase all that a member has sent so far."""
        latest = self.db.value("SELECT max(time) FROM messages WHERE chat = ?", self.chat) or 0
        self.db.execute("UPDATE members SET forgotten = ? WHERE key = ?", (max(int(now), latest), member))
        _erase(self._log, "forgetme", [member])
        self.schedule(member)

    def schedule(self, member: int | None) -> None:
        """Queue the erasure of the chat's messages, or of a member's from before they were forgotten."""
        if member and (until := self.db.value("SELECT forgotten FROM members WHERE key = ?", member)):
            _erase(self._log, "forgetme", [member], until=until)
        sql = """INSERT INTO erasures (chat, member, done, last)
            SELECT ?, ?, 0, coalesce(max(key), 0) FROM messages"""
        self.db.execute(sql, (self.chat, member))

    def whole_chat(self, now: float) -> None:
        """Erase the chat. It starts afresh under a new key, with its pairing, settings and opt-outs."""
        sql = """INSERT INTO chats (id, title, paired, joined, posted, settings, gaali_digest, erased)
            SELECT id, title, paired, joined, posted, settings, gaali_digest, ? FROM chats WHERE key = ?"""
        fresh = self.db.insert(sql, int(now), self.chat)
        personal_data.apply(self.db, "erasechat", self.chat, [self.chat], fresh=fresh)
        self.db.uncache()
        self.schedule(None)

    def expire(self, chat: Chat, before: int) -> bool:
        """Blank a slice of the text from before that time. True if there is more."""
        sql = """SELECT key, time FROM messages WHERE chat = ? AND time >= ? AND time < ? AND NOT blanked
            ORDER BY time LIMIT ?"""
        rows = self.db.execute(sql, (self.chat, chat.expired, before, _SLICE)).fetchall()
        if rows:
            self._log.blank([key for key, _ in rows], keep_votes=True)
            chat.update(expired=rows[-1][1])
        return len(rows) == _SLICE

    def auto_delete(self, now: float) -> bool:
        """Blank a slice of the text that Telegram's timer has deleted. True if there is more."""
        sql = """SELECT key FROM messages INDEXED BY expiring_messages
            WHERE chat = ? AND expires <= ? AND NOT blanked LIMIT ?"""
        keys = self.db.column(sql, self.chat, now, _SLICE)
        self._log.blank(keys, keep_votes=True)
        return len(keys) == _SLICE


def run_slice(db: Database) -> bool:
    """Run one slice of the oldest queued erasure. True if any work is left."""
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
    # One lesson is thousands of rows, so it ends its slice.
    lesson = db.value(
        """SELECT min(message) FROM lessons
        WHERE article NOTNULL AND message IN (SELECT value FROM json_each(?))""",
        json.dumps([key for key, _, _ in rows]),
    )
    done = lesson or (rows[-1][0] if len(rows) == _SLICE else end)
    rows = [row for row in rows if row[0] <= done]
    own = [key for key, sender, _ in rows if member in (None, sender)]
    if member:
        log = Log.of(db, chat)
        _erase(log, "mita", own)
        # Their rows stay, empty, since an export may have the member under a name that GB has never seen.
        log.blank([*own, *(key for key, _, kind in rows if kind == "bot")])
        db.executemany("UPDATE messages SET reply_member = NULL WHERE key = ?", [row[:1] for row in rows])
    else:
        db.executemany("DELETE FROM messages WHERE key = ?", [(key,) for key in own])
    db.execute("UPDATE erasures SET done = ? WHERE key = ?", (done, debt))
    if done == last:
        db.execute("DELETE FROM erasures WHERE key = ?", (debt,))
        waiting.restart_jobs(db, chat)
        search.start_sweep(db)
        db.shred()
    return bool(db.value("SELECT 1 FROM erasures"))
