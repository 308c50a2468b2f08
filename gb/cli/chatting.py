"""`gb chat`: talk to GB in the terminal, in a chat of its own or in a copy of an export's."""

import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gb import subprocesses
from gb.cli import assembly
from gb.cli.options import DateOrder
from gb.cli.progress import progress
from gb.errors import GBError
from gb.language.engine import Engine
from gb.logs import start_logging
from gb.messages import TERMINAL_CHAT
from gb.store.chats import Chats
from gb.store.database import Database

if TYPE_CHECKING:
    from gb.bot import Bot


def chat(
    export: Annotated[
        Path | None, typer.Argument(help="Chat in a copy of this export's group, and store nothing.")
    ] = None,
    name: Annotated[str | None, typer.Option("--as", metavar="NAME", help="Who you are.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each input line.")] = False,
    chat_id: Annotated[
        int | None, typer.Option("--chat", metavar="ID", help="Which chat of a whole account's export.")
    ] = None,
    date_order: DateOrder = None,
) -> None:
    """Chat with GB in the terminal, as in a group. Needs no token.

    `:as NAME` speaks as someone else, and `:reply TEXT` replies to the last message.
    `:edit TEXT` rewrites your last message, and `:1` presses GB's first button.
    """
    from gb.adapters.terminal import GUEST, Terminal

    if name is not None and not name.strip():
        raise GBError("--as needs a name.")
    if not export and (chat_id is not None or date_order):
        raise GBError("--chat and --date-order say how to read an export. Give its file too.")
    start_logging(assembly.settings().token)
    with (
        _copy_of(export, chat_id, date_order)
        if export
        else nullcontext(assembly.bot({TERMINAL_CHAT}, pairing=False))
    ) as bot:
        Terminal(bot, name or GUEST, as_json=as_json, imported=bool(export)).run()


@contextmanager
def _copy_of(export: Path, chat_id: int | None, date_order: str | None) -> Iterator["Bot"]:
    """A bot whose whole state is in a temporary folder."""
    from gb.adapters.exports.importer import import_export
    from gb.features.memory.background_tagging import read_all

    subprocesses.be_killed_first()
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
        with db.transaction():
            Chats(db).move(outcome.chat, TERMINAL_CHAT)
        read_all(db, engine)
        yield assembly.bot_in(Path(folder), db, engine, {TERMINAL_CHAT}, pairing=False)
