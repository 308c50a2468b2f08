"""Runs an admin's import as a heavy job, tells the group of it, and takes it back on request."""

import logging
import shutil
from pathlib import Path
from typing import Literal

from gb.core import imported_names
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.requests import STALE_BUTTON, Refusal, Request
from gb.core.shared_requests import DISMISS
from gb.core.uploading import ImportOutcome, ImportRequest
from gb.errors import GBError
from gb.features.importing import status_message
from gb.messages import Reply
from gb.store import uploads
from gb.store.database import Database
from gb.store.jobs import Jobs
from gb.store.members import Members
from gb.store.outbox import Outbox
from gb.store.uploads import Upload, Uploads

logger = logging.getLogger(__name__)

_NOTHING = "Kuch import nahi hua."
_NOT_DOWNLOADED = "Telegram did not hand over the file. Send it again."
_CUT_SHORT = "The import was cut short. Send the file again, or ask GB's operator to look at the log."


class TakeBackImport(Request, button="import"):
    """Remove what an upload added: "back" asks for confirmation, and "sure" does it."""

    step: Literal["back", "sure"] = "back"
    upload: int = 0


def _folder(home: Path) -> Path:
    return home.absolute() / "uploads"


def start(ctx: ChatContext, key: int, choice: str) -> list[Reply]:
    upload = Uploads(ctx.chat).get(key, "running")
    assert upload
    return ctx.later("import", upload=key, choice=choice) + status_message.progress(upload, ctx.chat)


def run(job: JobContext) -> Finish:
    """Download and import the file. After a restart it begins again, and skips what is already logged."""
    if not (upload := Uploads(job.chat).get(job.args["upload"], "running")):
        return lambda ctx: []
    # An open snapshot would make the write-ahead log grow by all that the import writes.
    job.chat.db.end_snapshot()
    outcome = _import(job, upload)
    return lambda ctx: _conclude(ctx, upload.key, outcome)


def _import(job: JobContext, upload: Upload) -> ImportOutcome:
    folder = _folder(job.services.home) / str(upload.key)
    file = folder / f"export{upload.suffix}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not job.services.download(upload.file_id, file):
            return ImportOutcome(refusal=_NOT_DOWNLOADED)
        database = job.chat.db.path.absolute()
        request = ImportRequest(file, database, job.chat.id, upload.key, job.args["choice"])
        return job.services.import_file(request)
    except (GBError, OSError) as error:
        logger.error("An import into chat %s failed. %s", job.chat.id, error)
        return ImportOutcome(refusal=_CUT_SHORT)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _conclude(ctx: ChatContext, key: int, outcome: ImportOutcome) -> list[Reply]:
    table = Uploads(ctx.chat)
    if not (upload := table.get(key, "running")):
        return []
    if outcome.refusal:
        table.take_back(key)
        buttons = [
            status_message.pick_button(status_message.CHOICES[each], ctx.chat, each)
            for each in outcome.choices
        ]
        asked = [*buttons, status_message.CANCEL] if buttons else []
        return status_message.show(
            upload, f"{'Ek baat batao.' if asked else _NOTHING} {outcome.refusal}", asked
        )
    if not (added := table.size(key)):
        table.take_back(key)
        return status_message.show(
            upload, f"Is file mein {ctx.chat.title} ke liye koi naya message nahi tha."
        )
    table.finish(key)
    done = f"Ho gaya! {ctx.chat.title} mein {added:,} messages aa gaye."
    if (others := outcome.messages - added) > 0:
        done += f" Baaki {others:,} pehle se the, ya mitaye ja chuke hain."
    if outcome.zone:
        done += (
            f"\nFile mein time zone nahi tha, toh {outcome.zone} maana. Galat ho toh group mein import "
            "wapas lo, /settings mein zone badlo, aur file phir bhejo."
        )
    member = Members(ctx.chat).by_key(upload.member) if upload.member else None
    names, name_buttons = imported_names.overview(ctx.chat)
    return status_message.show(upload, done) + ctx.say(
        f"{member.name if member else 'Ek admin'} ne {added:,} purane messages import kiye. Ab main unmein "
        "se bhi dhoondh aur gin sakta hoon. Apne mitane hon toh /forgetme.",
        f"\n\n{names}" if names else "",
        buttons=[*name_buttons, [TakeBackImport("back", key).button("Import wapas lo (admins)")]],
        topic=ctx.chat.settings.post_topic,
    )


def take_back(ctx: RequestContext, request: TakeBackImport) -> list[Reply]:
    table = Uploads(ctx.chat)
    if not (upload := table.get(request.upload, "done")):
        raise Refusal(STALE_BUTTON)
    ctx.require_admin()
    size = table.size(upload.key)
    if request.step == "back":
        buttons = [[TakeBackImport("sure", upload.key).button("Haan, hatao"), DISMISS]]
        question = f"Sirf is import se aaye {size:,} messages, aur unse bane kaand, hata doon?"
        return ctx.notice() + ctx.say(question, buttons=buttons, repeats_members=False)
    table.take_back(upload.key)
    return ctx.rewrite(
        f"{ctx.member.name} ne import wapas le liya. Uske {size:,} messages hata raha hoon; "
        "bade import mein kuch minute lagte hain."
    )


def show_progress(ctx: ChatContext) -> list[Reply]:
    table, replies = Uploads(ctx.chat), []
    for upload in table.unfinished():
        if upload.state == "running" and upload.percent > upload.shown:
            table.mark_shown(upload.key)
            replies += status_message.progress(upload, ctx.chat)
    return replies


def clear_up(ctx: ChatContext) -> bool:
    """Carries on with take-backs, and begins one for an import whose job was given up or cancelled."""
    table, db, more = Uploads(ctx.chat), ctx.chat.db, False
    for upload in table.unfinished():
        if upload.state == "undoing":
            more |= table.undo_slice(upload.key)
        elif not any(job.name == "import" and job.args["upload"] == upload.key for job in Jobs(db).waiting()):
            Outbox(db).add(status_message.show(upload, f"{_NOTHING} {_CUT_SHORT}"), ctx.now)
            more |= table.take_back(upload.key)
    return more


def remove_stray_files(db: Database, home: Path) -> None:
    """Delete the downloads that no running import needs. A stop or a kill leaves them behind."""
    if (parent := _folder(home)).is_dir():
        for name in {folder.name for folder in parent.iterdir()}.difference(map(str, uploads.running(db))):
            shutil.rmtree(parent / name, ignore_errors=True)
