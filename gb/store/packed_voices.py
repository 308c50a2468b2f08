"""The added voices, as rows of one extra table in a backup, so that a backup stays one SQLite file."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

_PIECE = 2**20
#: `ghalib/voice.npz`. It leaves out locks and half-written files, and lets no name lead out of the folder.
_FILE = re.compile(r"[\w-]+/(training/)?[\w-]+\.(npz|json)", re.ASCII)


def _root(home: Path) -> Path:
    return home / "voices" / "added"


def files(home: Path) -> dict[str, Path]:
    found = {path.relative_to(_root(home)).as_posix(): path for path in _root(home).rglob("*")}
    return {name: path for name, path in found.items() if _FILE.fullmatch(name)}


def pack(home: Path, backup: Path) -> None:
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("DROP TABLE IF EXISTS packed_voices")
        if found := files(home):
            connection.execute("CREATE TABLE packed_voices (name TEXT NOT NULL, piece BLOB NOT NULL)")
        for name, path in found.items():
            # `gb voice remove` may be running.
            with suppress(FileNotFoundError), path.open("rb") as file:
                while piece := file.read(_PIECE):
                    connection.execute("INSERT INTO packed_voices VALUES (?, ?)", (name, piece))


def strip(draft: Path) -> None:
    """Makes a copy of a backup a plain database again."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        if _holds_voices(connection):
            connection.execute("DROP TABLE packed_voices")
            connection.execute("VACUUM")


def unpack(backup: sqlite3.Connection, home: Path, *, keep: Collection[str]) -> list[str]:
    """Brings back each voice but those in `keep`, whole or not at all. Returns their names."""
    if not _holds_voices(backup):
        return []
    root = _root(home)
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        for name, piece in backup.execute("SELECT name, piece FROM packed_voices ORDER BY rowid"):
            if _FILE.fullmatch(name) and name.partition("/")[0] not in keep:
                path = Path(scratch, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as file:
                    file.write(piece)
                    file.flush()
                    os.fsync(file.fileno())
        names = sorted(os.listdir(scratch))
        for name in names:
            shutil.rmtree(root / name, ignore_errors=True)
            Path(scratch, name).rename(root / name)
    return names


def _holds_voices(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA table_info(packed_voices)").fetchall())
