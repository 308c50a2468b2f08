"""Counts of what one chat's members said to each other, which leaves out GB, commands and messages to GB."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from gb.store.chats import Chat, ChatTable
from gb.store.search import chat_terms

#: First and last second.
Window = tuple[float, float]

# A message whose text has expired was still sent.
_TALK = "m.kind = 'chat' AND (m.public OR m.blanked)"
_READABLE = "m.public AND m.member NOT IN (SELECT key FROM members WHERE chat = ?1 AND quiet)"
_OWN_WORDS = f"{_READABLE} AND NOT forwarded"
_NOT_ASCII = "length(text) < length(CAST(text AS BLOB))"
_LAUGHS = (
    *(f"text LIKE '%{laugh}%'" for laugh in ("haha", "hehe", "hihi", "lmao", "lmfao", "rofl", "हाहा")),
    "(text LIKE '%lol%' AND ' ' || lower(text) || ' ' GLOB '*[^a-z]lol[^a-km-y]*')",
    f"({_NOT_ASCII} AND text GLOB '*[😂🤣😆😹]*')",
)
_MEASURES = {
    "messages": _TALK,
    "emoji": f"{_OWN_WORDS} AND {_NOT_ASCII} AND text GLOB '*[🌀-\U0001faff☀-➿]*'",
    "laughs": f"{_OWN_WORDS} AND ({' OR '.join(_LAUGHS)})",
    # In a link, a letter follows the question mark.
    "questions": f"{_OWN_WORDS} AND instr(text, '?') AND text || ' ' GLOB '*[?][^a-zA-Z0-9]*'",
}


class Counts(ChatTable):
    """The counts within some stretches of time, which must not overlap."""

    def __init__(self, chat: Chat, windows: Sequence[Window]) -> None:
        super().__init__(chat)
        self._windows = windows

    def _select(self, columns: str, where: str, group: str = "1", join: str = "") -> Any:
        sql = f"""SELECT {columns} FROM json_each(?2) AS w CROSS JOIN messages AS m {join}
            WHERE m.chat = ?1
            AND m.time BETWEEN json_extract(w.value, '$[0]') AND json_extract(w.value, '$[1]')
            AND {where} GROUP BY {group}"""
        return self.db.execute(sql, (self.chat, json.dumps(self._windows)))

    def per_member(self, measure: str) -> Counter[int]:
        """Count each member's links, or their messages of one kind."""
        if measure == "links":
            rows = self._select("member, count(*)", _TALK, join="CROSS JOIN links ON message = m.key")
        else:
            rows = self._select("member, count(*)", _MEASURES[measure])
        return Counter(dict(rows.fetchall()))

    def per_window(self) -> Counter[int]:
        """Count the messages in each window, by its position."""
        return Counter(dict(self._select("w.key, count(*)", _TALK).fetchall()))

    def mean_lengths(self) -> Counter[int]:
        """Return each member's mean message length, in characters."""
        mean = "CAST(round(avg(length(text))) AS INTEGER)"
        return Counter(dict(self._select(f"member, {mean}", f"{_OWN_WORDS} AND text != ''").fetchall()))

    def edge(self, *, latest: bool, member: int | None = None) -> tuple[int, int] | None:
        """The sender and time of the first or the latest message."""
        sql = f"""SELECT member, time FROM messages AS m WHERE chat = ?1 AND time BETWEEN ?2 AND ?3
            AND (?4 IS NULL OR member = ?4) AND {_TALK} ORDER BY time {"DESC" if latest else ""} LIMIT 1"""
        for window in sorted(self._windows, reverse=latest):
            if row := self.db.execute(sql, (self.chat, *window, member)).fetchone():
                return row[0], row[1]
        return None

    def saying(self, terms: Sequence[str]) -> list[tuple[int, int]]:
        """The key and sender of each message that holds this phrase and no spoiler, newest first."""
        sql = f"""SELECT m.key, member FROM search CROSS JOIN messages AS m ON m.key = search.rowid
            WHERE search MATCH ?2 AND chat = ?1 AND time BETWEEN ?3 AND ?4 AND {_READABLE}
            AND NOT instr(coalesce(marks, ''), 'spoiler') ORDER BY search.rowid DESC"""
        phrase = f'"{chat_terms(self.chat, terms)}"'
        return [row for window in self._windows for row in self.db.execute(sql, (self.chat, phrase, *window))]
