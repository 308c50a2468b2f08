"""Counts over one chat's log, for a stretch of time and perhaps one member."""

import json
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from gb.messages import Entity
from gb.store.chats import Chat, ChatTable
from gb.store.codec import load_marks
from gb.store.search import chat_terms

_HUMAN = "m.kind IN ('chat', 'command')"
# The chat is checked once, on the member: their index lacks it, and fetching each message for it is slow.
_OF_MEMBER = "m.member = (SELECT key FROM members WHERE key = ?4 AND chat = ?1)"
_PER_MEMBER = {
    "messages": ("", _HUMAN),
    "gaalis": ("gaalis", "1"),
    "links": ("links", "1"),
    "corrections": ("corrections", "1"),
    "commands": ("", "kind = 'command'"),
}
MEASURES = tuple(_PER_MEMBER)
# GB's answers and replies to oneself are not quoting.
_QUOTING = f"reply_member != member AND {_HUMAN}"
_REACTED = f"reactions.member IS NOT m.member AND {_HUMAN}"
_NOT_QUIET = "m.member NOT IN (SELECT key FROM members WHERE chat = ?1 AND quiet)"
_OWN_WORDS = f"public AND {_NOT_QUIET} AND NOT forwarded"
# As in the index `marked_messages`.
_MARKED = """instr(text, '`')
OR (marks NOTNULL AND (instr(marks, 'code') OR instr(marks, 'mention') OR instr(marks, 'spoiler')))"""
#: Every time zone's offset is a multiple of this many seconds.
QUARTER = 900


class Totals(NamedTuple):
    """The counts for one period."""

    messages: int
    gaalis: int
    typos: int
    #: The messages in which GB looked for typos.
    checked: int


class Stats(ChatTable):
    """The counts over one chat's log between two times. Make one for each request: it keeps them."""

    def __init__(self, chat: Chat, since: float, until: float, member: int | None = None) -> None:
        super().__init__(chat)
        self._within = (self.chat, since, until, member)
        self._kept: dict[tuple[str, ...], list[Any]] = {}

    def _select(self, columns: str, join: str = "", where: str = _HUMAN, then: str = "") -> Any:
        # CROSS fixes the order, so that the cost follows the period and not the whole database.
        joined = f"CROSS JOIN {join} ON {join}.message = m.key" if join else ""
        whose = "m.chat = ?1 AND ?4 IS NULL" if self._within[3] is None else _OF_MEMBER
        sql = f"""SELECT {columns} FROM messages AS m {joined}
            WHERE {whose} AND m.time BETWEEN ?2 AND ?3 AND {where} {then}"""
        return self.db.execute(sql, self._within)

    def _rows(self, columns: str, join: str = "", where: str = _HUMAN, then: str = "") -> list[Any]:
        """As `_select`, but asked only once, since cards, awards and charts want the same counts."""
        if (query := (columns, join, where, then)) not in self._kept:
            self._kept[query] = self._select(*query).fetchall()
        return self._kept[query]

    def _ranking(self, column: str, join: str = "", where: str = _HUMAN) -> list[tuple[Any, int]]:
        return self._rows(f"{column}, count(*) AS n", join, where, "GROUP BY 1 ORDER BY n DESC, 1")

    def per_member(self, measure: str) -> list[tuple[int, int]]:
        """(member key, count), largest first."""
        if measure == "quotes":
            return self._ranking("m.member", "", _QUOTING)
        return self._ranking("m.member", *_PER_MEMBER[measure])

    def quotes(self) -> list[tuple[int, int, int]]:
        """(who, whom, count), largest first."""
        return self._rows(
            "member, reply_member, count(*)", "", _QUOTING, "GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2"
        )

    def media(self) -> list[tuple[int, str, int]]:
        """(member key, type, count)."""
        return self._rows("m.member, type, count(*)", "media", then="GROUP BY 1, 2")

    def reactions(self) -> list[tuple[int | None, int, str, int]]:
        """(who if known, to whom, emoji, count), dated by the message. Those to oneself are left out."""
        columns = "reactions.member, m.member, emoji, count(*)"
        return self._rows(columns, "reactions", _REACTED, "GROUP BY 1, 2, 3")

    def gaali_words(self) -> list[tuple[str, int]]:
        return self._ranking("word", "gaalis", _NOT_QUIET)

    def urls(self) -> Iterator[str]:
        where = f"public AND {_NOT_QUIET} AND NOT instr(coalesce(marks, ''), 'spoiler')"
        return (url for (url,) in self._select("url", "links", where))

    def languages(self) -> list[tuple[int, int, int]]:
        """(member key, Hindi words, English words), most words first."""
        order = "GROUP BY 1 ORDER BY sum(hindi + english) DESC"
        return self._rows("member, sum(hindi), sum(english)", "tallies", "NOT forwarded", order)

    def typos(self) -> list[tuple[int, int]]:
        """(member key, typos found), largest first."""
        return self._rows("member, sum(typos) AS n", "tallies", "typos", "GROUP BY 1 ORDER BY n DESC, 1")

    def quarters(self) -> list[tuple[int, int]]:
        """(start of a quarter of an hour, messages)."""
        return self._rows(f"time / {QUARTER} * {QUARTER}, count(*)", then="GROUP BY 1")

    def moods(self) -> Iterator[tuple[int, int, int, float]]:
        """(start of a quarter of an hour, member key, messages read for mood, the sum of their scores)."""
        columns = f"time / {QUARTER} * {QUARTER}, member, count(*), sum(mood)"
        yield from self._select(columns, "readings", f"mood NOTNULL AND {_OWN_WORDS}", "GROUP BY 1, 2")

    def size(self) -> int:
        return int(self._rows("count(*)")[0][0])

    def exceeds(self, count: int) -> bool:
        """Whether there are more messages than this. It reads no further, so it is quick in any chat."""
        return bool(self._select("1", then=f"LIMIT 1 OFFSET {count:d}").fetchone())

    def totals(self) -> Totals:
        return Totals(
            self.size(),
            *self._select("count(*)", "gaalis").fetchone(),
            *self._select("coalesce(sum(typos), 0), count(typos)", "tallies").fetchone(),
        )

    def span(self) -> tuple[int, int] | None:
        """When members' first and last messages were sent. None if they were silent."""
        first, last = (
            self._select("time", then=f"ORDER BY time {way} LIMIT 1").fetchone() for way in ("", "DESC")
        )
        return (first[0], last[0]) if first else None

    def plain_texts(self, every: int) -> Iterator[bytes]:
        """One in `every` of members' own public messages, many at a time, but for the marked ones."""
        # Keys are scrambled, since chats that take turns leave patterns in them.
        chosen = f"m.key * 2654435761 % 4294967296 < 4294967296 / {every:d}"
        cursor = self._select("CAST(text AS BLOB)", where=f"{chosen} AND {_OWN_WORDS} AND NOT ({_MARKED})")
        while batch := cursor.fetchmany(1000):
            yield b" ".join(chain.from_iterable(batch))

    def uses(self, term: str) -> list[int]:
        """The keys of the public messages that hold a search term."""
        sql = "SELECT json_group_array(rowid) FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ?"
        counted = self._counted
        found = self.db.value(sql, chat_terms(self.chat, [term]), counted.find(1), counted.rfind(1))
        return [key for key in json.loads(found) if counted[key]]

    @cached_property
    def _counted(self) -> bytearray:
        """By key, 1 for each message counted. Fetching each use of a word to see its time is far slower."""
        counted = bytearray(1 + self.db.value("SELECT coalesce(max(key), 0) FROM messages"))
        for (key,) in self._select("m.key", where="1"):
            counted[key] = 1
        return counted

    def marked_texts(self) -> Iterator[tuple[str, list[Entity]]]:
        """Those with code, spoilers or marked names in them, which alone can reach across a space."""
        # Asked apart, so that a member's too are found by the small index of these.
        marked = f"SELECT key FROM messages WHERE chat = ?1 AND time BETWEEN ?2 AND ?3 AND ({_MARKED})"
        for text, marks in self._select("text, marks", where=f"m.key IN ({marked}) AND {_OWN_WORDS}"):
            yield text, load_marks(marks)
