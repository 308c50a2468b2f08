"""The throwaway copy of an export that `gb chat EXPORT` and `gb report EXPORT` work on."""

import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gb.adapters.exports.importer import ImportResult, import_export
from gb.cli import assembly
from gb.cli.progress import progress
from gb.features.memory.background_tagging import read_all
from gb.language.engine import Engine
from gb.store.database import Database
from gb.subprocesses import be_killed_first


@contextmanager
def temporary_import(
    export: Path, chat_id: int | None, date_order: str | None
) -> Iterator[tuple[ImportResult, Engine]]:
    """Import an export into a database in a temporary folder, and read its names and mood."""
    be_killed_first()
    # The copy must also go when the process is stopped, or its terminal is closed.
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP"):
            signal.signal(stop, lambda number, frame: sys.exit(128 + number))
    with (
        tempfile.TemporaryDirectory(prefix="gb-") as folder,
        closing(Database(Path(folder, "gb.sqlite3"))) as db,
    ):
        db.disposable()
        engine = Engine(None)
        outcome = import_export(
            export,
            db,
            engine,
            chat_id=chat_id,
            default_zone=assembly.settings().timezone,
            date_order=date_order,
            progress=progress,
            any_chat=True,
        )
        read_all(db, engine)
        yield outcome, engine
