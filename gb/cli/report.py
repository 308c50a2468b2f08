"""`gb report`: every statistic, in one HTML file."""

import os
import sys
import tempfile
import time
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from gb import subprocesses
from gb.cli import assembly
from gb.cli.progress import progress
from gb.errors import GBError
from gb.language.engine import Engine
from gb.language.terms import Terms
from gb.language.translit import Transliterator
from gb.messages import plain
from gb.statistics import cards, periods
from gb.statistics.scope import Scope
from gb.statistics.topics import name_graph
from gb.statistics.views import VIEWS
from gb.store.chats import Chat
from gb.store.database import Database

_CARDS = _NAMES = 30


def report(
    export: Annotated[
        Path | None, typer.Argument(help="Read this export instead, and store nothing.")
    ] = None,
    chat_id: Annotated[int | None, typer.Option("--chat", metavar="ID", help="A chat's id.")] = None,
    days: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N days.")] = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy|ymd", help="As for `gb import`.")] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Where to write; - for standard output.")
    ] = Path("gb-report.html"),
) -> None:
    """Write a chat's statistics as one HTML file that works offline."""
    period = periods.last_days(days, time.time()) if days else periods.ALL_TIME
    if export and output.exists() and output.samefile(export):
        raise GBError("That would overwrite the export. Give another --output.")
    subprocesses.be_killed_first()
    if export:
        home = assembly.settings().home
        # With no state folder there is no job to wait for, and this makes none.
        with subprocesses.turn(home) if home.is_dir() else nullcontext():
            html = _from_export(export, chat_id, date_order, period)
    elif chat_id is None:
        raise GBError("Give --chat=ID (`gb chats` lists the ids), or an export file.")
    else:
        chat, home = assembly.known_chat(chat_id), assembly.settings().home
        with subprocesses.turn(home), chat.db.snapshot():
            html = _page(chat, period, home)
    if str(output) == "-":
        sys.stdout.write(html)
    else:
        output.write_text(html, encoding="utf-8")
        print(output)


def _from_export(export: Path, chat_id: int | None, date_order: str | None, period: periods.Period) -> str:
    from gb.adapters.exports.importer import import_export
    from gb.features.memory.reading import read_all

    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder) / "report.sqlite3")) as db:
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
        return _page(outcome.chat, period, Path(folder))


def _page(chat: Chat, period: periods.Period, home: Path) -> str:
    os.environ["MPLCONFIGDIR"] = str(home / "matplotlib")
    from gb.reports.page import Section, render

    scope = Scope(chat, period, time.time())
    if not (span := scope.stats.span()):
        raise GBError("That chat has no messages in that period.")
    members = [key for key, _ in scope.stats.per_member("messages")][:_CARDS]
    with progress("Counting", len(VIEWS) + len(members)) as advance:
        shown = cards.overview(scope)
        for view in VIEWS.values():
            shown.append(view.build(scope))
            advance(1)
        names = name_graph(chat, Terms(Transliterator()), period, _NAMES)
        before_cards = sum(bool(summary) for _, summary in shown)
        for member in members:
            shown.append(cards.member_card(scope, member))
            advance(1)
    sections = [Section(figure, plain(summary)) for figure, summary in shown if summary]
    if names.cards:
        sections.insert(before_cards, Section(names, ""))
    first, last = (f"{chat.local(moment):%d %b %Y}" for moment in span)
    return render(chat.title or "GB report", f"{first} se {last}", sections)
