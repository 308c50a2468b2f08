"""Brings an export into a chat: first all of it is read and checked, then what is new is written."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import NamedTuple, TypeAlias

from gb.adapters.exports import files, jsonfile, messenger, summer_time, telegram, telegram_html, whatsapp
from gb.adapters.exports.entries import MAX_NAME, MAX_TEXT, Advance, Export, NeedsChoice
from gb.adapters.exports.writer import ImportWriter
from gb.errors import GBError
from gb.language.engine import Engine
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.imports import Imports
from gb.store.links import Links
from gb.store.spool import Spool

Progress: TypeAlias = Callable[[str, float], AbstractContextManager[Advance]]

MAX_MESSAGES = 5_000_000
#: The messages of one moment are compared with the log together, in memory.
MAX_AT_ONCE = 20_000
MAX_TEXT_AT_ONCE = 5_000_000
_YEAR_2100 = 4_102_444_800
_ANY_CHAT = -1


class NotImported(GBError):
    """The error for an export that was refused before anything was written."""

    def __init__(self, path: Path, reason: GBError) -> None:
        super().__init__(f"Nothing was imported from {path}. {str(reason).rstrip()}")
        self.reason = reason


class ImportResult(NamedTuple):
    """The counts of what one import added to a chat."""

    chat: Chat
    added: int
    #: Messages that the log already had.
    known: int
    #: The zone in which times were read, if the export gives none.
    zone: str | None
    #: As in `Export`, unless summer time showed it to be wrong.
    utc_offset: int | None = None


def import_export(
    path: Path,
    db: Database,
    engine: Engine,
    *,
    chat_id: int | None,
    default_zone: str,
    date_order: str | None,
    progress: Progress,
    any_chat: bool = False,
    bot_id: int | None = None,
    force: bool = False,
    upload: int | None = None,
    accept: Callable[[Export], None] = lambda export: None,
) -> ImportResult:
    """Import an export, or raise `NotImported` before anything is written.

    `any_chat` lets an export that names no chat go to an arbitrary one. `bot_id` is GB's Telegram id.
    `force` takes messages from before the chat was erased. `upload` marks what is added, so that it can be
    taken back. `accept` may refuse the export, with a `GBError`.
    """
    if date_order not in (None, *whatsapp.ORDERS):
        raise GBError("--date-order must be dmy, mdy or ymd.")
    if chat_id is not None and not 0 < abs(chat_id) < 2**63:
        raise GBError(f"{chat_id} is not a chat id.")
    chats = Chats(db)
    wanted = [chat_id] if chat_id else []
    if chat_id and (chat := chats.find(chat_id)):
        wanted += [chat.id, *chat.addresses()]
    with closing(Spool()) as spool:
        try:
            # Each file is read twice.
            with files.opened(path) as parts, progress("Checking", 2 * sum(p.size for p in parts)) as advance:
                export = _read(parts, wanted, date_order, advance)
                accept(export)
                if not (target := chat_id or export.chat_id or any_chat * _ANY_CHAT):
                    raise GBError(
                        "This export does not name its chat. Give --chat=ID; `gb chats` lists them."
                    )
                _check(export, spool)
            chat = chats.find(target)
            zone = (Imports(chat).zone() or chat.settings.zone) if chat else default_zone
            zoneless = spool.settle(zone)
            messages, characters = spool.busiest(export.grain)
            if messages > MAX_AT_ONCE or characters > MAX_TEXT_AT_ONCE:
                raise GBError(
                    f"Over {MAX_AT_ONCE:,} of its messages, or {MAX_TEXT_AT_ONCE:,} characters, "
                    "have the same time."
                )
            moved = export.source == "telegram" and summer_time.correct(spool, chat, zone)
            if chat and chat.erased and spool.span()[0] <= chat.erased and not force:
                raise NeedsChoice(
                    f"An admin erased this chat on {chat.local(chat.erased):%Y-%m-%d at %H:%M}, and the "
                    "export has older messages.",
                    "Export only newer ones, or give --force to bring them back.",
                )
        except GBError as error:
            raise NotImported(path, error) from None
        bot_ids = {known for known in (bot_id, chats.bot_id()) if known}
        with db.transaction():
            chat = chats.open(target, export.title, default_zone)
            if not chat.title:
                chat.update(title=export.title)
            Imports(chat).begin()
            if zoneless:
                Imports(chat).keep_zone(zone)
            if spool.has_doubtful_times():
                Imports(chat).mark_doubtful_times()
            for known in bot_ids:
                Imports(chat).recognise_gb(known)
        with progress("Importing", spool.size) as advance:
            added = ImportWriter(chat, engine, export, spool, bot_ids, upload).write(advance)
        with db.transaction():
            Links(chat).refresh()
        utc_offset = None if moved else export.utc_offset
        return ImportResult(chat, added, spool.size - added, zone if zoneless else None, utc_offset)


def _read(
    parts: list[files.ExportFile], wanted: list[int], date_order: str | None, advance: Advance
) -> Export:
    with parts[0].text() as text:
        start = text.read(4096).lstrip()
    if not start:
        raise GBError("The file is empty.")
    if start.startswith("<"):
        return telegram_html.read(parts, advance)
    if not start.startswith("{"):
        return whatsapp.read(parts[0], date_order, advance)
    threads = [thread for part in parts for thread in jsonfile.survey(part, advance)]
    if len(threads) < len(parts):
        raise GBError(f"{whatsapp.UNKNOWN} It has no list of messages.")
    if {"participants", "threadName", "title"}.isdisjoint(threads[0].facts):
        return telegram.read(threads, wanted, advance)
    return messenger.read(threads, advance)


def _check(export: Export, spool: Spool) -> None:
    for entry in export.entries:
        if len(entry.text) > MAX_TEXT:
            raise GBError(f"A message from {entry.name!r:.40} is over {MAX_TEXT:,} characters long.")
        if not 0 <= entry.time < _YEAR_2100:
            raise GBError(f"A message from {entry.name!r:.40} has an impossible time: {entry.time}.")
        if max(abs(entry.id or 0), abs(entry.reply_to or 0)) >= 2**63:
            raise GBError(f"A message from {entry.name!r:.40} has an impossible id.")
        if spool.size == MAX_MESSAGES:
            raise GBError(f"It holds over {MAX_MESSAGES:,} messages. Export a shorter period.")
        spool.add(entry._replace(name=entry.name[:MAX_NAME]) if len(entry.name) > MAX_NAME else entry)
    if not spool.size:
        raise GBError("It holds no messages.")
