"""Runs the jobs that features ask for with `later`."""

import logging
from collections.abc import Mapping
from contextlib import closing
from functools import partial

from gb.core.context import SORRY, ChatContext, Finish, JobContext
from gb.core.declarations import JobKind
from gb.core.requests import Refusal
from gb.core.services import Services
from gb.handlers.access import ChatAccess
from gb.messages import Reply
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.jobs import Job, Jobs
from gb.store.members import Members

logger = logging.getLogger(__name__)


class JobRunner:
    """Runs a stored job in two steps: `work` on any thread, then `finish` inside a transaction."""

    def __init__(
        self, db: Database, access: ChatAccess, services: Services, kinds: Mapping[str, JobKind]
    ) -> None:
        self._db, self._access, self._services, self._kinds = db, access, services, kinds

    def waiting(self) -> list[Job]:
        """Those of the chats that this bot serves, oldest first."""
        chats, jobs = Chats(self._db), Jobs(self._db).waiting()
        return [job for job in jobs if (chat := chats.by_key(job.chat)) and self._access.serves(chat)]

    def lane(self, job: Job) -> str:
        return self._kinds[job.name].lane

    def work(self, job: Job) -> Finish:
        try:
            with closing(Database(self._db.path, read_only=True)) as db, db.snapshot():
                if not (chat := Chats(db).by_key(job.chat)):
                    return lambda ctx: []
                return self._kinds[job.name].run(JobContext(self._services, chat, job.args))
        except Refusal as refusal:
            return partial(ChatContext.refuse, refusal=refusal)
        except Exception:
            logger.exception("The job %r failed", job.name)
            return apologise

    def finish(self, job: Job, finish: Finish) -> list[Reply]:
        chat = Chats(self._db).by_key(job.chat)
        if not chat or not Jobs(self._db).remove(job):
            return []
        ctx = ChatContext(
            services=self._services,
            chat=chat,
            now=self._services.clock(),
            member=Members(chat).by_key(job.member) if job.member else None,
            message_id=job.message_id,
            topic=job.topic,
        )
        try:
            return finish(ctx)
        except Refusal as refusal:
            return ctx.refuse(refusal)


def apologise(ctx: ChatContext) -> list[Reply]:
    """Ends a job that failed. Nobody hears of one that nobody asked for."""
    return ctx.say(SORRY, repeats_members=False) if ctx.member else []
