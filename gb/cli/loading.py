"""`gb load`: adds notes, incidents and nicknames from a file."""

from pathlib import Path
from typing import Annotated

import typer

from gb.cli.options import AlsoErased, ChatId


def load(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON Lines, or one incident a line.")],
    chat_id: ChatId,
    replace: Annotated[
        bool | None,
        typer.Option("--replace/--keep", help="Whether the file wins when a note has another value."),
    ] = None,
    force: AlsoErased = False,
) -> None:
    """Add notes, incidents and nicknames to a chat from a file. Safe to repeat, and beside a running bot."""
    # It needs the features, which would add 12 MB to every other command.
    from gb.cli.load_entries import load_entries

    load_entries(file, chat_id, replace, force)
