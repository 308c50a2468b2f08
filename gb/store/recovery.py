"""Checks a database file without changing it, and puts a backup in the database's place."""

import os
import sqlite3
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from gb.errors import GBError
from gb.store import backups, packed_voices
from gb.store.carry_over import carry_over
from gb.store.database import may_pass, refuse_newer, refuse_old_sqlite


class Known(NamedTuple):
    """A chat that a database file holds."""

    id: int
    paired: bool
    addresses: frozenset[int]


class Restored(NamedTuple):
    """The outcome of a restore."""

    #: Where the replaced database is kept, if there was one.
    kept: Path | None
    #: Whether its erasures, opt-outs and spent reminders still hold.
    carried_over: bool
    voices: list[str]


def recognise(path: Path) -> None:
    """Raise an error unless this version of GB can use the file."""
    refuse_old_sqlite()
    with backups.reading(path) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        refuse_newer(path, version)
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    if version < 1 or not tables >= {"facts", "chats", "messages"}:
        raise sqlite3.DatabaseError("it holds none of GB's tables")


def examine(path: Path) -> list[Known]:
    """Check every page of a database, and return its chats."""
    recognise(path)
    with backups.reading(path) as connection:
        backups.verify(connection)
        rows = connection.execute(
            """SELECT c.id, paired, group_concat(a.id) FROM chats AS c JOIN addresses AS a ON a.chat = c.key
            GROUP BY c.key"""
        )
        return [Known(id, bool(paired), frozenset(map(int, ids.split(",")))) for id, paired, ids in rows]


def restore(backup: Path, database: Path, *, keep_voices: Collection[str]) -> Restored:
    """Replace the database with a backup. The added voices in `keep_voices` stay as they are."""
    with backups.staged(database, overwrite=True) as draft:
        try:
            recognise(backup)
            backups.copy(backup, draft)
            packed_voices.strip(draft)
        except sqlite3.DatabaseError as error:
            problem = "could not be copied" if may_pass(error) else "is damaged, or is not a GB backup"
            raise GBError(f"{backup} {problem}: {error}. Nothing was changed.") from None
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            # What was waiting then has been sent or done since.
            connection.execute("PRAGMA secure_delete = ON")
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
            for table in tables & {"inbox", "outbox", "jobs"}:
                connection.execute(f"DELETE FROM {table}")
        carried_over = database.exists() and carry_over(database, draft)
        kept = _set_aside(database) if database.exists() else None
        # SQLite would play an old journal into the restored file.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
    with backups.reading(backup) as connection:
        return Restored(
            kept, carried_over, packed_voices.unpack(connection, database.parent, keep=keep_voices)
        )


def _set_aside(database: Path) -> Path:
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        try:
            # Folds the journal into the file, and works only if nobody else has it open.
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise GBError("Another program has the database open. Stop it, then restore.") from None
        kept = backups.automatic_path(database.parent, "replaced")
        # A second name needs no room, and leaves no moment without a database.
        for suffix in ("", "-wal"):
            if Path(f"{database}{suffix}").exists():
                os.link(f"{database}{suffix}", f"{kept}{suffix}")
    return kept
