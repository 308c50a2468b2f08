"""The `gb` command."""

import io
import os
import sqlite3
import sys

# Before numpy loads: on matrices this small, more threads only cost memory and a busy server's time.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from gb.errors import GBError


def _dispatch(args: list[str]) -> None:
    # The bot lives for months beside heavy jobs, so it does not carry the other commands and their parser.
    if args == ["run"]:
        from gb.cli.serving import run

        run()
    else:
        from gb.cli.commands import app

        app(args, prog_name="gb")


def main(args: list[str] | None = None) -> None:
    # All that GB writes is its owner's alone.
    os.umask(0o077)
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="strict")
    try:
        _dispatch(sys.argv[1:] if args is None else args)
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
