"""`gb chat`: talk to GB in the terminal, in a chat of its own or in a copy of an export's."""

from pathlib import Path
from typing import Annotated

import typer

from gb.cli import assembly
from gb.cli.options import DateOrder
from gb.errors import GBError
from gb.logs import start_logging
from gb.messages import TERMINAL_CHAT
from gb.store.chats import Chats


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
    if not export:
        Terminal(assembly.bot({TERMINAL_CHAT}, pairing=False), name or GUEST, as_json=as_json).run()
        return
    from gb.cli.temporary_import import temporary_import

    with temporary_import(export, chat_id, date_order) as (outcome, engine):
        db = outcome.chat.db
        with db.transaction():
            Chats(db).move(outcome.chat, TERMINAL_CHAT)
        bot = assembly.bot_in(db.path.parent, db, engine, {TERMINAL_CHAT}, pairing=False)
        Terminal(bot, name or GUEST, as_json=as_json, imported=True).run()
