"""Copies of the database. The automatic ones expire, so that what a member erased does not live on."""

import os
import re
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

KEEP_DAYS = 7

_FOLDER = "backups"
# Also matches a copy that a crash left half made, and a journal kept beside a damaged database.
_AUTOMATIC = re.compile(r"auto-([0-9]+)-")


def reading(path: Path) -> closing[sqlite3.Connection]:
    """A connection that creates, migrates and changes nothing."""
    # A read-only connection leaves behind a journal that it made. The other kind folds in one that it found.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=60)
    connection.execute("PRAGMA query_only = ON")
    return closing(connection)


def verify(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


@contextmanager
def staged(target: Path, *, overwrite: bool) -> Iterator[Path]:
    """A private file to fill, which takes the target's name only once it is whole and on disk."""
    handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".partial", dir=target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        _sync(draft)
        if not overwrite:
            target.touch(mode=0o600, exist_ok=False)
        draft.replace(target)
        if os.name == "posix":
            _sync(target.parent)
    finally:
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def copy(source: Path, draft: Path) -> None:
    """One moment of the database, as a single checked file. Writers carry on meanwhile."""
    with reading(source) as original, closing(sqlite3.connect(draft)) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")
        verify(duplicate)


def automatic_path(home: Path, reason: str) -> Path:
    folder = home / _FOLDER
    folder.mkdir(mode=0o700, exist_ok=True)
    moment = int(time.time())
    while (path := folder / f"auto-{moment}-{reason}.sqlite3").exists():
        moment += 1
    return path


def before_migration(database: Path, version: int) -> None:
    reason = f"schema-{version}"
    target = automatic_path(database.parent, reason)
    # A migration that fails at every restart must not fill the disk with copies.
    earlier = list(target.parent.glob(f"auto-*-{reason}.sqlite3*"))
    with staged(target, overwrite=False) as draft:
        copy(database, draft)
    for path in earlier:
        path.unlink(missing_ok=True)


def expire(home: Path, now: float) -> None:
    """Delete the automatic backups that are past their time. It costs one listing of a small folder."""
    with suppress(OSError):
        for name in os.listdir(home / _FOLDER):
            if (match := _AUTOMATIC.match(name)) and now - int(match[1]) >= KEEP_DAYS * 86400:
                with suppress(OSError):
                    (home / _FOLDER / name).unlink()
