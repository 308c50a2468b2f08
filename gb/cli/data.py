"""The commands that show what is stored."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from gb.cli import assembly
from gb.cli.options import ChatId
from gb.errors import GBError
from gb.statistics import periods
from gb.store.chats import Chats
from gb.store.members import Members
from gb.store.stats import MEASURES, Stats

_NO_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None)
    for row in rows:
        # As Text and without control characters, so that no name is read as markup or by the terminal.
        table.add_row(*(Text(str(cell).translate(_NO_CONTROLS)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 300).print(table)


def chats() -> None:
    """List the chats, with their ids."""
    listed = assembly.settings().chats
    rows = []
    for chat in Chats(assembly.database()).all():
        served = "paired" if chat.paired else "GB_CHATS" if listed.intersection(chat.addresses()) else "no"
        messages = sum(n for _, n in Stats(chat, 0, periods.FOREVER).per_member("messages"))
        rows.append((chat.id, chat.title, served, messages))
    if rows:
        _table(("id", "title", "served", "messages"), rows)
    else:
        print("No chats yet.", file=sys.stderr)


def stats(
    chat_id: ChatId,
    days: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The last N days; 7 by default.")
    ] = None,
    all_time: Annotated[bool, typer.Option("--all", help="Everything stored.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="JSON instead of a table.")] = False,
) -> None:
    """Count each member's messages, gaalis, links, corrections, commands and quotes."""
    if days and all_time:
        raise GBError("Give --days or --all, not both.")
    chat = assembly.known_chat(chat_id)
    period = periods.ALL_TIME if all_time else periods.last_days(days or 7, time.time())
    source = Stats(chat, period.since, period.until)
    with chat.db.snapshot():
        labels = Members(chat).labels(full=True)
        counts = {name: {labels[key]: n for key, n in source.per_member(name)} for name in MEASURES}
        quotes: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for who, whom, n in source.quotes():
            quotes[labels[who]][labels[whom]] = n
    if as_json:
        print(json.dumps(counts | {"quotes": quotes}, ensure_ascii=False))
        return
    rows = [
        (name, *(counts[measure].get(name, 0) for measure in MEASURES), sum(quotes[name].values()))
        for name in counts["messages"]
    ]
    _table(("member", *MEASURES, "quotes"), rows)
