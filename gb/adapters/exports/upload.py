"""Imports an export that an admin sent through Telegram. Runs in a child process."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from gb.adapters.exports.entries import Advance, Export, NeedsChoice
from gb.adapters.exports.importer import NotImported, import_export
from gb.adapters.exports.writer import Stopped
from gb.core.uploading import ANYWAY, ImportOutcome, ImportRequest
from gb.errors import GBError
from gb.language.engine import Engine
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.uploads import Uploads

#: The part of the whole, in percent, that each stage covers.
_STAGES = {"Checking": (0, 20), "Importing": (20, 100)}
_STEP = 5
_LONGEST_REFUSAL = 600


def import_upload(home: Path, request: ImportRequest) -> ImportOutcome:
    """Import an upload. A refusal is returned, since it can quote the export and errors are logged."""
    with closing(Database(request.database)) as db:
        if not (chat := Chats(db).find(request.chat_id)):
            return ImportOutcome()
        anyway = request.choice == ANYWAY
        try:
            result = import_export(
                request.file,
                db,
                Engine(home / "cache"),
                chat_id=chat.id,
                default_zone=chat.settings.zone,
                date_order=None if anyway else request.choice or None,
                progress=partial(_progress, Uploads(chat), request.upload),
                upload=request.upload,
                accept=partial(_check_group, chat, anyway),
            )
        except Stopped as error:
            return _refusal(error)
        except NotImported as error:
            return _refusal(error.reason)
        return ImportOutcome(result.added + result.known, result.zone)


def _check_group(chat: Chat, anyway: bool, export: Export) -> None:
    if export.chat_id and export.chat_id not in chat.addresses():
        raise GBError(f"It is the export of another chat, {export.title[:80]!r}.")
    titled = export.source == "telegram" and not export.chat_id and export.title
    if titled and export.title.casefold() != chat.title.casefold() and not anyway:
        problem = f"It is the export of {export.title[:80]!r}, and this group has another name."
        raise NeedsChoice(problem, buttons=(ANYWAY,))


def _refusal(reason: GBError) -> ImportOutcome:
    if isinstance(reason, NeedsChoice):
        return ImportOutcome(refusal=reason.problem, choices=reason.buttons)
    return ImportOutcome(refusal=str(reason).rstrip()[:_LONGEST_REFUSAL])


@contextmanager
def _progress(uploads: Uploads, key: int, stage: str, total: float) -> Iterator[Advance]:
    start, end = _STAGES[stage]
    done, stored = 0.0, -1

    def advance(amount: float) -> None:
        nonlocal done, stored
        done += amount
        percent = min(int(start + (end - start) * done / max(total, 1)), end - 1) // _STEP * _STEP
        if percent > stored:
            stored = percent
            with uploads.db.transaction():
                if not uploads.get(key, "running"):
                    raise Stopped
                uploads.advance(key, percent)

    advance(0)
    yield advance
