"""`gb report`: every statistic, in one HTML file."""

import gc
import os
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from datetime import timedelta, timezone
from pathlib import Path
from typing import Annotated

import typer

from gb.cli import assembly
from gb.cli.backup import check_place
from gb.cli.options import DateOrder, Output
from gb.cli.progress import progress
from gb.errors import GBError
from gb.language.engine import Engine
from gb.statistics import periods
from gb.statistics.scope import Scope
from gb.store.chats import Chat
from gb.store.stats import Stats
from gb.subprocesses import Size, be_killed_first, turn


def report(
    export: Annotated[
        Path | None, typer.Argument(help="Read this export instead, and store nothing.")
    ] = None,
    chat_id: Annotated[int | None, typer.Option("--chat", metavar="ID", help="A chat's id.")] = None,
    days: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N days of it.")] = None,
    date_order: DateOrder = None,
    output: Output = Path("gb-report.html"),
) -> None:
    """Write a chat's statistics as one HTML file that works offline."""
    if export and output.exists() and output.samefile(export):
        raise GBError("That would overwrite the export. Give another --output.")
    check_place(output)
    be_killed_first()
    if export:
        with _turn(Size.LONG):
            html = _from_export(export, chat_id, date_order, days)
    elif chat_id is None:
        raise GBError("Give --chat=ID (`gb chats` lists the ids), or an export file.")
    else:
        chat = assembly.known_chat(chat_id)
        with _turn(Size.LONG):
            html = _page(chat, days, time.time(), assembly.engine)
    if str(output) == "-":
        sys.stdout.write(html)
    else:
        output.write_text(html, encoding="utf-8")
        print(output)


def _turn(size: Size) -> AbstractContextManager[None]:
    home = assembly.settings().home
    # With no state folder there is no job to wait for, and this makes none.
    return turn(home, size) if home.is_dir() else nullcontext()


def _from_export(export: Path, chat_id: int | None, date_order: str | None, days: int | None) -> str:
    from gb.cli.temporary_import import temporary_import

    with temporary_import(export, chat_id, date_order) as (outcome, engine):
        # The days since the export was made are unknown, not silent.
        span = Stats(outcome.chat, 0, periods.FOREVER).span()
        chat, end = outcome.chat, span[1] if span else time.time()
        # The configured zone is better where it agrees, since it knows about summer time.
        if outcome.utc_offset is not None:
            offset = timedelta(seconds=outcome.utc_offset)
            if offset != chat.local(end).utcoffset():
                chat = replace(chat, clock=timezone(offset))
        return _page(chat, days, end, lambda: engine)


def _page(chat: Chat, days: int | None, end: float, engine: Callable[[], Engine]) -> str:
    os.environ["MPLCONFIGDIR"] = str(chat.db.path.parent / "matplotlib")
    from gb.reports.page import render
    from gb.statistics.report import contents

    period = periods.last_days(days, end) if days else periods.ALL_TIME
    with progress("Counting", 1), chat.db.snapshot():
        counted = contents(Scope(chat, period, end, engine=engine))
    if not counted:
        raise GBError("That chat has no messages in that period.")
    # For the second that drawing takes, this process needs a picture's memory too.
    with _turn(Size.PICTURE):
        html = render(*counted)
    # The next picture may start now, so Python must not linger over its objects as it exits.
    gc.freeze()
    return html
