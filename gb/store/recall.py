"""What a search of one chat's past reads: where terms were used, and the messages around them."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from gb.store.chats import ChatTable
from gb.store.search import chat_terms

#: A pause this long ends a stretch of talk.
_PAUSE = 3 * 3600
_COLUMNS = "m.key, m.member, m.time, m.text, m.reply_to, m.marks"


class Use(NamedTuple):
    """A message that holds a term, or another with the same hash."""

    key: int
    member: int
    time: int
    letters: int


class Row(NamedTuple):
    """A public message, before the rule for quoting has seen it."""

    key: int
    member: int
    time: int
    text: str
    reply_to: int | None
    marks: str | None


class Recall(ChatTable):
    """One chat's public messages, by their terms and by time."""

    def _query(self, words: Iterable[Iterable[str]]) -> str:
        return " AND ".join(f"({' OR '.join(chat_terms(self.chat, forms).split())})" for forms in words)

    def size(self, most: int) -> int:
        sql = "SELECT count(*) FROM (SELECT 1 FROM messages WHERE chat = ? LIMIT ?)"
        return int(self.db.value(sql, self.chat, most))

    def count(self, forms: Iterable[str], most: int) -> int:
        sql = "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH ? LIMIT ?)"
        return int(self.db.value(sql, self._query([forms]), most))

    def uses(self, words: Iterable[Iterable[str]], limit: int) -> list[Use]:
        """Return the most recently stored messages that hold a form of each word."""
        sql = """SELECT key, member, time, length(text) FROM search CROSS JOIN messages ON key = search.rowid
            WHERE search MATCH ? ORDER BY search.rowid DESC LIMIT ?"""
        return self.db.all(Use, sql, self._query(words), limit)

    def newest(
        self, words: Iterable[Iterable[str]], members: Collection[int], span: tuple[float, float], limit: int
    ) -> list[Use]:
        """As `uses`, but the latest by time, within a span, and by these members if any are given."""
        sql = """SELECT key, member, time, length(text) FROM search CROSS JOIN messages ON key = search.rowid
            WHERE search MATCH ?1 AND time BETWEEN ?2 AND ?3
            AND (?4 = '[]' OR member IN (SELECT value FROM json_each(?4)))
            ORDER BY time DESC, key DESC LIMIT ?5"""
        return self.db.all(Use, sql, self._query(words), *span, json.dumps([*members]), limit)

    def with_letters(self, letters: str, limit: int) -> list[int]:
        """The keys of the newest messages that hold these lower-case letters. This reads every message."""
        sql = """SELECT key FROM messages WHERE chat = ? AND public AND instr(lower(text), ?)
            ORDER BY time DESC LIMIT ?"""
        return self.db.column(sql, self.chat, letters, limit)

    def during(self, span: tuple[float, float], limit: int) -> list[Use]:
        """Return the latest messages of a span, whatever they hold."""
        sql = """SELECT key, member, time, length(text) FROM messages
            WHERE chat = ? AND time BETWEEN ? AND ? AND public ORDER BY time DESC LIMIT ?"""
        return self.db.all(Use, sql, self.chat, *span, limit)

    def around(self, use: Use, before: int, after: int) -> list[Row]:
        """Return a message and its neighbours, in order."""
        sql = f"""SELECT {_COLUMNS} FROM messages AS m WHERE chat = ?1 AND public AND text != ''
            AND time BETWEEN ?2 - {{}} AND ?2 + {{}} AND {{}} ORDER BY time {{way}}, key {{way}} LIMIT ?4"""
        earlier = sql.format(_PAUSE, 0, "(time < ?2 OR key < ?3)", way="DESC")
        later = sql.format(0, _PAUSE, "(time > ?2 OR key >= ?3)", way="")
        rows = self.db.all(Row, earlier, self.chat, use.time, use.key, before)[::-1]
        return rows + self.db.all(Row, later, self.chat, use.time, use.key, after + 1)

    def replies(self, uses: Sequence[Use], reach: int) -> list[Row]:
        """The replies to these messages, among the next few after each."""
        sql = f"""SELECT * FROM (SELECT {_COLUMNS} FROM messages AS m WHERE chat = ?1 AND time >= ?2
            AND public ORDER BY time LIMIT ?4) WHERE reply_to = ?3"""
        return [row for use in uses for row in self.db.all(Row, sql, self.chat, use.time, use.key, reach)]
