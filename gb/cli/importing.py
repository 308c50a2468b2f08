"""`gb import` and `gb merge`: bring in a chat's history, and join the names of one person."""

from pathlib import Path
from typing import Annotated

import typer

from gb import subprocesses
from gb.cli import assembly
from gb.cli.options import AlsoErased, ChatId, DateOrder
from gb.cli.progress import progress
from gb.errors import GBError
from gb.store.links import CannotMerge, Links
from gb.store.members import Members


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export: its file, zip or folder.")],
    chat_id: Annotated[
        int | None, typer.Option("--chat", metavar="ID", help="The chat to fill. Telegram names its own.")
    ] = None,
    date_order: DateOrder = None,
    force: AlsoErased = False,
) -> None:
    """Load a Telegram, WhatsApp, Messenger or Instagram export. Safe to repeat, and beside a running bot."""
    from gb.adapters.exports.importer import import_export

    settings = assembly.settings()
    digits = settings.token.partition(":")[0]
    subprocesses.be_killed_first()
    with subprocesses.turn(settings.home):
        outcome = import_export(
            file,
            assembly.database(),
            assembly.engine(),
            chat_id=chat_id,
            default_zone=settings.timezone,
            date_order=date_order,
            progress=progress,
            force=force,
            bot_id=int(digits) if digits.isdecimal() and len(digits) < 19 else None,
        )
    print(f"Chat {outcome.chat.id}: {outcome.added:,} messages imported, {outcome.known:,} already there.")
    if outcome.zone:
        print(f"The export names no time zone, so its times were read as {outcome.zone}.")
    links, labels = Links(outcome.chat), Members(outcome.chat).labels(full=True)
    for link in links.all():
        print(f"{link.name!r} is linked to {labels[link.member]!r}.")
    if unclaimed := links.unclaimed():
        print(f"Names with no Telegram account: {len(unclaimed)}. Members can claim theirs with /merge.")


def merge(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As `gb stats --all` shows it, or @username.")],
    others: Annotated[list[str], typer.Argument(metavar="OTHER...", help="The same person's other names.")],
    chat_id: ChatId,
) -> None:
    """Make several names one member, now and in later imports. /merge in the chat can undo it."""
    chat = assembly.known_chat(chat_id)
    members = Members(chat)
    with chat.db.transaction():
        people = []
        for each in (name, *others):
            if len(found := members.labelled(each, full=True)) != 1:
                labels = members.labels(full=True)
                choices = ", ".join(repr(labels[member.key]) for member in found or members.all()[:50])
                problem = "fits several members" if found else "is not a member"
                raise GBError(f"{each!r} {problem}. Choose from: {choices}.")
            people += found
        try:
            kept = Links(chat).merge(people)
        except CannotMerge as error:
            raise GBError(f"Nothing was merged: {error.reason.value}.") from None
    print(f"Merged into {kept.full_name!r}.")
