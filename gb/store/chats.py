"""Chats, their settings, and who owns the bot."""

import json
from dataclasses import asdict, dataclass, replace
from datetime import datetime, tzinfo
from typing import Any, Self
from zoneinfo import ZoneInfo

import msgspec

from gb.language.gaali_digest import gaali_digest
from gb.store import accounts
from gb.store.database import Database
from gb.store.personal_data import merge_members


@dataclass(frozen=True, slots=True)
class ChatSettings:
    """A chat's settings, which are stored as JSON under these names."""

    zone: str
    corrections: bool = True
    apostrophes: bool = False
    #: The least time between two corrections of one person.
    cooldown_minutes: int = 5
    #: Monday first.
    posts: tuple[bool, ...] = (True,) * 7
    #: The daily post of what made the group laugh on this date.
    on_this_day: bool = False
    post_hour: int = 10
    post_topic: int | None = None
    #: The harshest tier that /g uses.
    severity: int = 2
    #: How long the text of messages is kept; 0 for ever.
    keep_days: int = 0
    #: How many times a day GB may join in unasked.
    chip_in: int = 0
    #: The persona; empty for GB's own voice.
    voice: str = ""
    #: Telegram's auto-delete timer, in seconds; 0 if it is off.
    auto_delete: int = 0
    #: The host of the language model that the chat has agreed to; empty if none.
    model_host: str = ""


@dataclass(slots=True)
class Chat:
    """One Telegram chat, under a key that outlasts a change of its id."""

    db: Database
    key: int
    id: int
    title: str
    paired: bool
    joined: int | None
    posted: str
    expired: int
    erased: int
    rehearsed: str
    gaali_digest: str
    settings: ChatSettings
    #: Stands in for the zone in a report of an export. Never stored.
    clock: tzinfo | None = None

    def local(self, time: float) -> datetime:
        return datetime.fromtimestamp(time, self.clock or ZoneInfo(self.settings.zone))

    def keeps_text_since(self, now: float) -> int:
        return int(now) - self.settings.keep_days * 86400 if self.settings.keep_days else 0

    def addresses(self) -> list[int]:
        return self.db.cached(
            ("addresses", self.key),
            lambda: self.db.column("SELECT id FROM addresses WHERE chat = ?", self.key),
        )

    def update(self, **columns: object) -> None:
        for name, value in columns.items():
            self.db.execute(f"UPDATE chats SET {name} = ? WHERE key = ?", (value, self.key))
            setattr(self, name, value)
        self.db.uncache(("chat", self.key))

    def configure(self, **changes: Any) -> None:
        settings = replace(self.settings, **changes)
        self.update(settings=json.dumps(asdict(settings)))
        self.settings = settings


class ChatTable:
    """Base of every class that reads or writes one chat's rows, and can reach no other chat's."""

    def __init__(self, chat: Chat) -> None:
        self.db = chat.db
        self.chat = chat.key

    @classmethod
    def of(cls, db: Database, chat_key: int) -> Self:
        chat = Chats(db).by_key(chat_key)
        assert chat
        return cls(chat)


class Chats:
    """Every chat, and the ids of the bot and its owner."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def by_key(self, key: int) -> Chat | None:
        return self.db.cached(("chat", key), lambda: self._load(key))

    def _load(self, key: int) -> Chat | None:
        sql = """SELECT id, title, paired, joined, posted, expired, erased, rehearsed, gaali_digest, settings
            FROM chats WHERE key = ?"""
        row = self.db.execute(sql, (key,)).fetchone()
        if row is None:
            return None
        settings = msgspec.json.decode(row[-1], type=ChatSettings, strict=False)
        return Chat(self.db, key, *row[:-1], settings=settings)  # type: ignore[misc]

    def find(self, chat_id: int) -> Chat | None:
        """Return the chat that has this Telegram id, or once had."""
        key = self.db.cached(
            ("address", chat_id), lambda: self.db.value("SELECT chat FROM addresses WHERE id = ?", chat_id)
        )
        return None if key is None else self.by_key(key)

    def open(self, chat_id: int, title: str, zone: str) -> Chat:
        """Return the chat with this id, made if it is new."""
        while (chat := self.find(chat_id)) is None:
            sql = "INSERT INTO chats (id, title, settings, gaali_digest) VALUES (?, ?, ?, ?)"
            key = self.db.insert(sql, chat_id, title, json.dumps(asdict(ChatSettings(zone))), gaali_digest())
            self.db.execute("INSERT INTO addresses VALUES (?, ?)", (chat_id, key))
            self.db.uncache()
        return chat

    def all(self) -> list[Chat]:
        # One with no address has been erased.
        keys = self.db.column("SELECT DISTINCT chat FROM addresses ORDER BY chat")
        return [chat for key in keys if (chat := self.by_key(key))]

    def move(self, chat: Chat, new_id: int) -> None:
        """Follow a group to its supergroup, taking in whatever was already stored under the new id."""
        if chat.id == new_id:
            return
        if other := self.find(new_id):
            twins = self.db.execute(
                """SELECT a.key, b.key FROM members AS a JOIN members AS b USING (user_id)
                WHERE a.chat = ? AND b.chat = ?""",
                (chat.key, other.key),
            ).fetchall()
            for keep, drop in twins:
                self.db.execute(
                    """UPDATE members SET (quiet, uncorrected, forgotten) = (
                        SELECT max(quiet), max(uncorrected), max(forgotten) FROM members WHERE key IN (?1, ?2)
                    ) WHERE key = ?1""",
                    (keep, drop),
                )
                merge_members(self.db, other.key, keep=keep, drop=drop)
            self.db.execute(
                """UPDATE chats SET imported = (SELECT max(imported) FROM chats WHERE key IN (?1, ?2))
                WHERE key = ?1""",
                (chat.key, other.key),
            )
            self._make_room(chat.key, other.key)
            self.db.absorb("chats", keep=chat.key, drop=other.key)
            chat.update(expired=0, paired=chat.paired or other.paired, posted=max(chat.posted, other.posted))
        self.db.execute("INSERT OR IGNORE INTO addresses VALUES (?, ?)", (new_id, chat.key))
        chat.update(id=new_id)
        self.db.uncache()

    def _make_room(self, keep: int, drop: int) -> None:
        """Before two chats merge, renumber one's ledger entries and join the lists that share a name."""
        if last := self.db.value("SELECT max(number) FROM ledger_entries WHERE chat = ?", keep):
            sql = "UPDATE ledger_entries SET chat = ?, number = number + ? WHERE chat = ?"
            self.db.execute(sql, (keep, last, drop))
        sql = """SELECT min(a.key), b.key FROM checklists AS a JOIN checklists AS b
            ON a.name = b.name COLLATE NOCASE WHERE a.chat = ? AND b.chat = ? GROUP BY b.key"""
        for kept, twin in self.db.execute(sql, (keep, drop)).fetchall():
            self.db.absorb("checklists", keep=kept, drop=twin)

    def owner(self) -> int | None:
        owner: int | None = self.db.fact("owner")
        return owner

    def bot_id(self) -> int | None:
        """Return GB's Telegram id, if it has ever run. An import knows GB's own messages by it."""
        bot_id: int | None = self.db.fact("bot")
        return bot_id

    def set_bot_id(self, user_id: int) -> None:
        if (old := self.bot_id()) and old != user_id:
            accounts.switch(self.db, old, user_id)
        self.db.set_fact("bot", user_id)

    def set_owner(self, user_id: int | None) -> None:
        self.db.set_fact("owner", user_id)
