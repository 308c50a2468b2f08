"""The work that is done each second: chores for every chat, and ticks for those that GB is in."""

from gb.core.context import ChatContext
from gb.core.services import Services
from gb.features.greeting import feature as greeting
from gb.features.importing import import_job
from gb.features.memory import background_tagging
from gb.features.voices import training
from gb.handlers.access import ChatAccess
from gb.messages import Reply
from gb.store import erasure, greetings, nightly_backup, search, seen
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.inbox import EarlyMessages


def run_chores(db: Database, services: Services) -> bool:
    """Do a slice of each piece of housekeeping. Return True if there is more to do."""
    now = services.clock()
    seen.prune(db, now)
    EarlyMessages(db).expire(now)
    nightly_backup.run(db, services.home, now)
    training.remove_discarded(db, services.home)
    import_job.remove_stray_files(db, services.home)
    everywhere = [ChatContext(services=services, chat=chat, now=now) for chat in Chats(db).all()]
    unfinished = [chore(ctx) for ctx in everywhere for chore in services.registry.chores]
    unfinished.append(background_tagging.read_slice(db, services.engine))
    return erasure.run_slice(db) or search.sweep(db) or any(unfinished)


def run_ticks(db: Database, access: ChatAccess, services: Services) -> list[Reply]:
    now = services.clock()
    served = [ChatContext(services=services, chat=chat, now=now) for chat in access.served()]
    ungreeted = greetings.take_due(db, now)
    replies = [reply for ctx in served if ctx.chat.key in ungreeted for reply in greeting.greet(ctx)]
    return replies + [reply for ctx in served for tick in services.registry.ticks for reply in tick(ctx)]
