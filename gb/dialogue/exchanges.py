"""Stores each member's open questions and latest actions.

An exchange is one request's life: the messages that made it, the question that GB is waiting on, and once
it is done, what it stored and how to take that back. It is erased with any of its messages.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import Done, Field, Request, fields_of
from gb.dialogue import thresholds
from gb.messages import Person, Quoted
from gb.store.chats import ChatTable
from gb.store.members import Members
from gb.store.quotes import Quotes

_COLUMNS = "key, member, time, kind, request, missing, choices, stored, undo"


class Exchange(NamedTuple):
    """A request that is waiting for an answer, or is done."""

    key: int
    member: int
    time: float
    #: The name of the request's class.
    kind: str
    #: While it waits: the request so far, the field that was asked for, and the words of each button.
    request: Request | None
    missing: str
    choices: dict[str, str]
    #: Once it is done: the key of what it stored, and the request that takes it back.
    stored: int | None
    undo: Request | None

    @property
    def asked_field(self) -> Field | None:
        """The field that GB is waiting for. None if it waits only for a confirmation, or for nothing."""
        return fields_of(type(self.request)).get(self.missing) if self.request else None


def _dump(request: Request | None) -> str | None:
    return msgspec.json.encode([type(request).__name__, request]).decode() if request else None


def _undo_columns(undo: Request | None) -> dict[str, object]:
    texts = (field.name for field in fields_of(type(undo)).values() if field.type is str) if undo else ()
    return {"undo": _dump(undo), "undo_has_words": any(getattr(undo, name) for name in texts)}


class Exchanges(ChatTable):
    """One chat's exchanges."""

    def __init__(self, ctx: RequestContext) -> None:
        super().__init__(ctx.chat)
        self._ctx = ctx

    def _load(self, stored: str | None) -> Request | None:
        """Decode a stored request. None for a kind that this version no longer has."""
        name, fields = json.loads(stored) if stored else ("", {})
        kind = self._ctx.services.registry.requests.get(name)
        return msgspec.convert(fields, kind) if kind else None

    def _parse(self, *row: Any) -> Exchange:
        key, member, time, kind, request, missing, choices, stored, undo = row
        request, choices, undo = self._load(request), json.loads(choices), self._load(undo)
        return Exchange(key, member, time, kind, request, missing, choices, stored, undo)

    def _select(self, clause: str, *args: object) -> list[Exchange]:
        sql = f"SELECT {_COLUMNS} FROM exchanges WHERE chat = ? AND {clause} ORDER BY time DESC, key DESC"
        return self.db.all(self._parse, sql, self.chat, *args)

    def get(self, key: int) -> Exchange | None:
        return next(iter(self._select("key = ?", key)), None)

    def own(self, seconds: float) -> list[Exchange]:
        """Return this member's exchanges of the last so many seconds, the latest first."""
        return self._select("member = ? AND time >= ?", self._ctx.member.key, self._ctx.now - seconds)

    def of_anyone(self, seconds: float) -> list[Exchange]:
        """Return the chat's exchanges of the last so many seconds, the latest first."""
        return self._select("time >= ?", self._ctx.now - seconds)

    def of_message(self, message: int) -> list[Exchange]:
        return self._select("key IN (SELECT exchange FROM exchange_messages WHERE message = ?)", message)

    def replied_to(self) -> list[Exchange]:
        """Return the exchanges of the message that is replied to: a request, or GB's answer to one."""
        if not (row := self._ctx.quoted_row()):
            return []
        return self.of_message(self._parent(row.key) if row.kind == "bot" else row.key)

    def _parent(self, message: int) -> int:
        return int(self.db.value("SELECT reply_to FROM messages WHERE key = ?", message) or 0)

    def messages(self, exchange: Exchange) -> list[int]:
        sql = "SELECT message FROM exchange_messages WHERE exchange = ? ORDER BY message"
        return self.db.column(sql, exchange.key)

    def messages_that_stored(self, request: Request) -> list[int]:
        """Return the messages that made or changed the stored thing for which this request stands."""
        made = self._select("kind = ? AND stored = ?", type(request).__name__, getattr(request, "key", 0))
        return [message for each in made for message in self.messages(each)]

    def quoted_by(self, message: int) -> Quoted | None:
        """What a logged message replied to, as far as the log still has it."""
        original = Quotes(self._ctx.chat).original(self._parent(message))
        author = Members(self._ctx.chat).by_key(original.member) if original else None
        if not original or not original.id or not author or author.user_id is None:
            return None
        spoiler = any(mark.kind == "spoiler" for mark in original.marks)
        sender = Person(author.user_id, author.name, author.username)
        return Quoted(original.id, sender, original.text, original.time, spoiler)

    def last_spoke(self) -> float:
        """Return when this member's latest exchange changed. It is cached, since every message asks."""
        sql = "SELECT member, max(time) FROM exchanges WHERE chat = ? GROUP BY member"
        times = self.db.cached(("exchanges", self.chat), lambda: dict(self.db.execute(sql, (self.chat,))))
        return float(times.get(self._ctx.member.key, 0))

    def is_next_message(self, exchange: Exchange) -> bool:
        """Whether the current message is the first that this member has written since an exchange."""
        sql = "SELECT key FROM messages WHERE member = ? AND key < ? ORDER BY time DESC, key DESC LIMIT 1"
        previous = self.db.value(sql, self._ctx.member.key, self._ctx.logged) or 0
        return any(message >= previous for message in self.messages(exchange))

    def was_interrupted(self, exchange: Exchange) -> bool:
        """Whether anyone wrote between an exchange's last message and the current one."""
        sql = "SELECT 1 FROM messages WHERE key > ? AND key < ? AND +chat = ? AND kind != 'bot' LIMIT 1"
        return bool(self.db.value(sql, self.messages(exchange)[-1], self._ctx.logged, self.chat))

    def _save(self, old: Exchange | None, request: Request, /, **columns: object) -> int:
        ctx = self._ctx
        sql = "INSERT INTO exchanges (chat, member, time, kind) VALUES (?, ?, 0, '')"
        key = old.key if old else self.db.insert(sql, self.chat, ctx.member.key)
        for name, value in (columns | {"time": ctx.now, "kind": type(request).__name__}).items():
            self.db.execute(f"UPDATE exchanges SET {name} = ? WHERE key = ?", (value, key))
        sources = [(key, message) for message in ctx.sources]
        self.db.executemany("INSERT OR IGNORE INTO exchange_messages VALUES (?, ?)", sources)
        self.db.uncache(("exchanges", self.chat))
        return key

    def wait(
        self,
        old: Exchange | None,
        request: Request,
        missing: str,
        choices: Sequence[str],
        undo: Request | None = None,
    ) -> int:
        """Hold a request until its field is answered, and return the exchange's key."""
        numbered = json.dumps({str(at): choice for at, choice in enumerate(choices)})
        way_back = _undo_columns(undo) if undo else {}
        return self._save(old, request, request=_dump(request), missing=missing, choices=numbered, **way_back)

    def finish(self, old: Exchange | None, request: Request, done: Done) -> None:
        self._save(old, request, request=None, choices="{}", stored=done.key, **_undo_columns(done.undo))

    def drop_question(self, exchange: Exchange) -> None:
        """Stop waiting. If the question was about amending something, that can still be undone."""
        self.db.execute("UPDATE exchanges SET request = NULL WHERE key = ?", (exchange.key,))

    def remove(self, exchange: Exchange) -> None:
        self.db.execute("DELETE FROM exchanges WHERE key = ?", (exchange.key,))


def expire(ctx: ChatContext) -> None:
    """Delete the exchanges that no reply or edit can reach any more."""
    sql = "DELETE FROM exchanges WHERE chat = ? AND time < ?"
    if ctx.chat.db.changed(sql, ctx.chat.key, ctx.now - thresholds.REMEMBERED):
        ctx.chat.db.shred()
