"""`gb backup` and `gb restore`."""

import sqlite3
import time
from pathlib import Path
from typing import Annotated

import typer

from gb.chatter.voices.damage import is_whole
from gb.chatter.voices.library import Library
from gb.cli import assembly
from gb.cli.options import Overwrite
from gb.errors import GBError
from gb.store import backups, packed_voices, recovery
from gb.store.database import hold_run_lock, may_pass


def check_place(file: Path) -> None:
    """Refuse an output file that is GB's own database, or whose folder is missing."""
    database = assembly.settings().database
    if file.resolve() in [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]:
        raise GBError(f"{file} is GB's own database. Give another file.")
    if not file.parent.is_dir():
        raise GBError(f"There is no folder {file.parent}.")


def check_target(file: Path, *, force: bool) -> None:
    """Check that a new file can take this name. Only with `force` may it replace an ordinary file."""
    check_place(file)
    if file.exists() and not file.is_file():
        raise GBError(f"{file} is not an ordinary file. Give a file's name.")
    if file.exists() and not force:
        raise GBError(f"{file} already exists. Give another name, or --force to overwrite it.")


def backup(
    file: Annotated[
        Path, typer.Argument(metavar="[FILE]", help="A file, or a folder for one named by the time.")
    ] = Path(),
    force: Overwrite = False,
) -> None:
    """Copy the database and the added voices to one checked file. Safe beside a running bot."""
    database = assembly.settings().database
    if not database.exists() and packed_voices.files(database.parent):
        assembly.database()
    if not database.exists():
        raise GBError(f"There is no database at {database}. Is GB_HOME the same as the bot's?")
    if file.is_dir():
        file /= time.strftime("gb-%Y%m%d-%H%M%S.sqlite3")
    check_target(file, force=force)
    recovery.recognise(database)
    try:
        backups.write(database, file, overwrite=force)
    except sqlite3.DatabaseError as error:
        if may_pass(error):
            raise GBError(f"{file} could not be written: {error}.") from None
        raise
    print(file)


def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")]) -> None:
    """Replace the database with a backup, and bring back its voices. Stop the bot first."""
    settings = assembly.settings()
    if not file.is_file():
        raise GBError(f"There is no file {file}.")
    if settings.database.exists() and file.samefile(settings.database):
        raise GBError(f"{file} is the database itself. Give a backup.")
    with hold_run_lock(settings.home, "GB is running. Stop it, restore, then start it again."):
        whole = [folder.name for folder in Library(settings.home).added.glob("*") if is_whole(folder)]
        kept, carried_over, voices = recovery.restore(file, settings.database, keep_voices=whole)
    print(f"Restored {file}.")
    if voices:
        print(f"Voices brought back: {', '.join(voices)}.")
    if kept:
        print(f"The database that it replaced is kept for {backups.KEEP_DAYS} days as {kept}.")
    if carried_over:
        print("What members erased or opted out of since the backup stays so, and no reminder fires twice.")
    else:
        print(
            ("The replaced database could not be read" if kept else "There was no database to replace")
            + ", so whatever members erased or opted out of since the backup is undone, and reminders may "
            "fire again. Tell them, so they can redo it."
        )
