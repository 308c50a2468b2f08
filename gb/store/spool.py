"""Holds an export on disk between reading and writing, so that it is checked and sorted in little memory."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from gb.messages import Entity, Media

_EPOCH = datetime(1970, 1, 1)


class Reacted(NamedTuple):
    """One reaction to an exported message. An export may not say whose it is."""

    emoji: str
    name: str = ""
    user_id: int | None = None


class Entry(NamedTuple):
    """One exported message."""

    #: Unix seconds if `zoned`, else the `wall_clock`.
    time: int
    zoned: bool
    name: str
    text: str
    user_id: int | None = None
    #: These two mean something only within the export.
    id: int | None = None
    reply_to: int | None = None
    forwarded: bool = False
    edited: bool = False
    media: Media | None = None
    #: The UTC offset that Telegram's HTML gave, if the clock may have been an hour ahead of it for summer.
    winter_offset: int | None = None
    entities: tuple[Entity, ...] = ()
    reactions: tuple[Reacted, ...] = ()


def wall_clock(moment: datetime) -> int:
    return int((moment - _EPOCH).total_seconds())


def _entry(row: Sequence[Any]) -> Entry:
    *fields, marks, reactions = row
    fields.append(tuple(map(Entity._make, json.loads(marks))) if marks else ())
    fields.append(tuple(map(Reacted._make, json.loads(reactions))) if reactions else ())
    return Entry._make(fields)


class Spool:
    """A temporary database of one export's messages."""

    def __init__(self) -> None:
        self.size = 0
        # With no name, SQLite makes a private file that goes when the process does.
        self._db = sqlite3.connect("", isolation_level=None)
        sql = f"""PRAGMA journal_mode = OFF;
            CREATE TABLE entries ({", ".join(Entry._fields)});
            CREATE TABLE senders (name PRIMARY KEY) WITHOUT ROWID;
            CREATE TABLE moves (entry INTEGER PRIMARY KEY, time);
            CREATE TABLE logged (id INTEGER PRIMARY KEY, key);
            BEGIN"""
        self._db.executescript(sql)

    def close(self) -> None:
        self._db.close()

    def add(self, entry: Entry) -> None:
        marks = json.dumps(entry.entities) if entry.entities else None
        reactions = json.dumps(entry.reactions) if entry.reactions else None
        sql = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        self._db.execute(sql, (*entry[:-2], marks, reactions))
        self.size += 1

    def settle(self, zone: str) -> bool:
        """Give a zone to the times that lack one, and say whether there were any. Call it after `add`."""
        info = ZoneInfo(zone)
        self._db.create_function(
            "placed", 1, lambda wall: int((_EPOCH + timedelta(seconds=wall)).replace(tzinfo=info).timestamp())
        )
        placed = self._db.execute("UPDATE entries SET time = placed(time), zoned = 1 WHERE NOT zoned")
        self._db.execute("CREATE INDEX entries_by_time ON entries (time)")
        self._db.execute("INSERT OR IGNORE INTO senders SELECT name FROM entries")
        return placed.rowcount > 0

    def busiest(self, seconds: int) -> tuple[int, int]:
        """The most messages, and the most characters, in any one period of this length."""
        sql = """SELECT max(n), max(size)
            FROM (SELECT count(*) AS n, sum(length(text)) AS size FROM entries GROUP BY time / ?)"""
        messages, characters = self._db.execute(sql, (seconds,)).fetchone()
        return messages, characters

    def span(self) -> tuple[int, int]:
        first, last = self._db.execute("SELECT min(time), max(time) FROM entries").fetchone()
        return first, last

    def has_sender(self, name: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM senders WHERE name = ?", (name,)).fetchone())

    def has_doubtful_times(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM entries WHERE winter_offset NOTNULL").fetchone())

    def texts_at(self, time: int) -> list[str]:
        return [text for (text,) in self._db.execute("SELECT text FROM entries WHERE time = ?", (time,))]

    def retime(self, new_time: Callable[[Entry], int]) -> bool:
        """Give each entry another time, and say whether any changed. Call it at most once."""
        for rowid, *row in self._db.execute("SELECT rowid, * FROM entries"):
            if (time := new_time(entry := _entry(row))) != entry.time:
                self._db.execute("INSERT INTO moves VALUES (?, ?)", (rowid, time))
        sql = "UPDATE entries SET time = moves.time FROM moves WHERE moves.entry = entries.rowid"
        return self._db.execute(sql).rowcount > 0

    def in_order(self) -> Iterator[Entry]:
        return map(_entry, self._db.execute("SELECT * FROM entries ORDER BY time, rowid"))

    def without_ids(self) -> Iterator[Entry]:
        """The entries whose sender has no id, in order."""
        return map(_entry, self._db.execute("SELECT * FROM entries WHERE user_id ISNULL ORDER BY time"))

    def logged(self, entry: Entry, key: int) -> None:
        """Note an entry's key in the log, for the replies to it."""
        if entry.id is not None:
            self._db.execute("INSERT OR REPLACE INTO logged VALUES (?, ?)", (entry.id, key))

    def parent(self, entry: Entry) -> int | None:
        """The log's key for the message that this one replies to."""
        if entry.reply_to is None:
            return None
        row = self._db.execute("SELECT key FROM logged WHERE id = ?", (entry.reply_to,)).fetchone()
        return int(row[0]) if row else None
