"""The `gb` command."""

import io
import os
import sqlite3
import sys

import typer

# Before numpy loads: on matrices this small, more threads only cost memory and a busy server's time.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from gb.cli import (
    asking,
    backup,
    chatting,
    data,
    doctor,
    exporting,
    importing,
    learning,
    loading,
    report,
    serving,
    text,
    voice,
)
from gb.errors import GBError

app = typer.Typer(
    help="GB, a Telegram bot for groups of friends who chat in Hinglish.",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks can show variables, and one of them is the token.
    pretty_exceptions_enable=False,
)
for command in (
    serving.run,
    chatting.chat,
    text.check,
    text.translit,
    asking.ask,
    importing.import_,
    importing.merge,
    learning.learn,
    data.chats,
    data.stats,
    report.report,
    exporting.export,
    loading.load,
    doctor.doctor,
    backup.backup,
    backup.restore,
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(voice.app, name="voice")


def main(args: list[str] | None = None) -> None:
    # All that GB writes is its owner's alone.
    os.umask(0o077)
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="strict")
    try:
        app(args, prog_name="gb")
    except GBError as error:
        sys.exit(f"gb: {error}")
    except UnicodeDecodeError:
        sys.exit("gb: The input is not UTF-8 text. Save it as UTF-8 and try again.")
    except sqlite3.DatabaseError as error:
        sys.exit(
            f"gb: The database cannot be used: {error}. `gb doctor` finds the cause. "
            "If it is damaged, `gb restore FILE` puts a backup in its place."
        )
    except OSError as error:
        sys.exit(f"gb: {error}")
