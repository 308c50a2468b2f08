"""Judging a database file without changing it, and putting a backup in the database's place."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from gb.errors import GBError
from gb.store import backups
from gb.store.database import may_pass, refuse_newer


class Known(NamedTuple):
    id: int
    paired: bool
    addresses: frozenset[int]


def recognise(path: Path) -> None:
    """Raises unless this GB can use the file."""
    with backups.reading(path) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        refuse_newer(path, version)
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    if version < 1 or not tables >= {"facts", "chats", "messages"}:
        raise sqlite3.DatabaseError("it holds none of GB's tables")


def examine(path: Path) -> list[Known]:
    """The chats in a database, after checking every page of it."""
    recognise(path)
    with backups.reading(path) as connection:
        backups.verify(connection)
        rows = connection.execute(
            """SELECT c.id, paired, group_concat(a.id) FROM chats AS c JOIN addresses AS a ON a.chat = c.key
            GROUP BY c.key"""
        )
        return [Known(id, bool(paired), frozenset(map(int, ids.split(",")))) for id, paired, ids in rows]


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the replaced database is kept, if there was one."""
    with backups.staged(database, overwrite=True) as draft:
        try:
            recognise(backup)
            backups.copy(backup, draft)
        except sqlite3.DatabaseError as error:
            problem = "could not be copied" if may_pass(error) else "is damaged, or is not a GB backup"
            raise GBError(f"{backup} {problem}: {error}. Nothing was changed.") from None
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            # What was waiting to be sent then has been sent since.
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("DELETE FROM outbox")
        kept = _set_aside(database) if database.exists() else None
        # SQLite would play an old journal into the restored file.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
    return kept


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
