"""Copies of the database. The automatic ones expire, so that what a member erased does not live on."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gb.store import packed_voices

KEEP_DAYS = 7
KEEP_NIGHTS = 3

_FOLDER = "backups"
# Left free after a backup, for the database to grow in.
_SPARE = 200 * 10**6


def reading(path: Path) -> closing[sqlite3.Connection]:
    """Open a connection that creates, migrates and changes nothing."""
    # A read-only connection leaves behind a journal that it made. The other kind folds in one that it found.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=60)
    connection.execute("PRAGMA query_only = ON")
    return closing(connection)


def verify(connection: sqlite3.Connection) -> None:
    for (verdict,) in connection.execute("PRAGMA integrity_check(10)").fetchall():
        # SQLite 3.44 checks a search index by writing to it, and reports the refusal as damage.
        if verdict != "ok" and not verdict.endswith("attempt to write a readonly database"):
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])


@contextmanager
def staged(target: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a private file to fill, which takes the target's name only once it is whole and on disk."""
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
    """Copy a snapshot of the database to one file, and check it. Writers carry on meanwhile."""
    with reading(source) as original, closing(sqlite3.connect(draft)) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")
        verify(duplicate)


def write(database: Path, target: Path, *, overwrite: bool) -> None:
    """Write a full backup: the database and the added voices."""
    with staged(target, overwrite=overwrite) as draft:
        copy(database, draft)
        packed_voices.pack(database.parent, draft)


def room_wanted(database: Path) -> int:
    """Return the free bytes that a full backup needs, with room left for the bot to work."""
    files = [database, Path(f"{database}-wal"), *packed_voices.files(database.parent).values()]
    return _SPARE + sum(path.stat().st_size for path in files if path.exists())


def nightlies(home: Path) -> dict[int, Path]:
    """Return the nightly backups, by the time at which they were made."""
    found = (home / _FOLDER).glob("auto-*-nightly.sqlite3")
    return {made: path for path in found if (made := _made_at(path.name)) is not None}


def _made_at(name: str) -> int | None:
    """Read the time in `auto-1700000000-nightly.sqlite3`. A half-made copy or a journal has one too."""
    prefix, moment, rest, *_ = *name.split("-", 2), "", ""
    return int(moment) if prefix == "auto" and moment.isdecimal() and rest else None


def nightly(database: Path, now: float) -> None:
    """Make a nightly backup. The oldest is deleted only once the new one is whole."""
    folder = database.parent / _FOLDER
    folder.mkdir(mode=0o700, exist_ok=True)
    write(database, folder / f"auto-{int(now)}-nightly.sqlite3", overwrite=True)
    # Any that a wrong clock dated in the future go first.
    kept = sorted(nightlies(database.parent).items(), key=lambda made: (made[0] <= now, made[0]))
    for _, path in kept[:-KEEP_NIGHTS]:
        path.unlink(missing_ok=True)


def remove_unfinished(home: Path) -> None:
    """Delete the partial files of a bot that was killed during its nightly backup."""
    for path in (home / _FOLDER).glob("auto-*-nightly.sqlite3.*.partial*"):
        path.unlink(missing_ok=True)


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
            if (made := _made_at(name)) is not None and now - made >= KEEP_DAYS * 86400:
                with suppress(OSError):
                    (home / _FOLDER / name).unlink()
