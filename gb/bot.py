"""A message, a press or a clock tick goes in, and replies come out.

Every method but `work` must be called inside a transaction, so that an event, its effects and the replies
owed are stored together or not at all.
"""

import logging
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar

from gb.commands import BUTTONS, BY_NAME, CHORES, JOBS, TICKS, JobKind
from gb.features import privacy
from gb.features.common.context import (
    STALE_BUTTON,
    AdminUnknown,
    ButtonContext,
    ChatContext,
    Finish,
    JobContext,
    MessageContext,
    Refusal,
    Services,
)
from gb.features.conversation import candidates
from gb.features.voices import training
from gb.handlers import access as pairing
from gb.handlers import catch_all
from gb.messages import GB, AutoDelete, ButtonPress, Event, Membership, Message, Migration, Reaction, Reply
from gb.store import codec, erasure, nightly_backup, search, seen
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.jobs import Job, Jobs
from gb.store.log import Log
from gb.store.members import Members
from gb.store.notes import Notes
from gb.store.talk import Talk

logger = logging.getLogger(__name__)

R = TypeVar("R", MessageContext, ButtonContext)

_COMMAND = re.compile(r"/([A-Za-z]\w*)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
SORRY = "Kuch gadbad ho gayi. Thodi der mein phir try karo."


class Bot:
    def __init__(self, db: Database, access: pairing.ChatAccess, services: Services) -> None:
        self.db = db
        self.access = access
        self.services = services
        #: The last tick left work unfinished, so the next should come soon.
        self.busy = False
        self._jobs = JOBS | {
            "admin check": JobKind(self._check_admin, "telegram"),
            "greeting": JobKind(pairing.check_and_greet, "telegram"),
        }

    def handle(self, event: Event, *, log_only: bool = False) -> list[Reply]:
        """`log_only` runs no feature. It is for an event that made one fail."""
        now = self.services.clock()
        if isinstance(event, Message):
            return self._message(event, now, log_only)
        if log_only:
            return []
        if isinstance(event, Migration):
            self.access.follow(event, now)
            return []
        if isinstance(event, Membership):
            return self._membership(event, now)
        chat = self.access.admit(event, now)
        if isinstance(event, AutoDelete):
            if chat:
                chat.configure(auto_delete=event.seconds)
            return []
        if isinstance(event, Reaction):
            if chat:
                candidates.reacted(chat, event)
            return []
        if not chat or not seen.first_time(self.db, f"press {event.id} {event.sender.id} {event.data}", now):
            return []
        return self._press(chat, event, now, event.private or None)

    def _membership(self, event: Membership, now: float) -> list[Reply]:
        invited = event.present and self.access.is_owner(event.sender)
        known = Chats(self.db).find(event.chat_id)
        if known and known.id != event.chat_id:
            # News from the shell that a group leaves behind when it becomes a supergroup.
            return []
        # An upgrade to a supergroup is also reported as joining it.
        upgraded = known and known.joined is not None and len(known.addresses()) > 1
        if event.present and event.sender.anonymous and not self.access.admit(event, now):
            self.access.explain_silence(event.chat_id, self.services.username)
        if not (invited or known or self.access.admit(event, now)):
            return []
        if not seen.first_time(self.db, f"member {event.chat_id} {event.time} {event.present}", now):
            return []
        if invited:
            self.access.pair(event)
        chat = self.access.admit(event, now)
        if chat and not event.present:
            self.access.leave(chat)
        elif chat and not (event.private or upgraded):
            return pairing.arrive(ChatContext(services=self.services, chat=chat, now=now), self.access)
        return []

    def _command(self, message: Message) -> tuple[str, str] | None:
        """The name and arguments of a command. The name is empty if GB is not to obey it."""
        match = _COMMAND.fullmatch(message.text)
        if not match:
            return None
        for_gb = not match[2] or match[2].lower() == self.services.username.lower()
        obey = for_gb and not message.forwarded and not message.edited
        return match[1].lower() if obey else "", (match[3] or "").rstrip()

    def _message(self, message: Message, now: float, log_only: bool) -> list[Reply]:
        # A reaction to one of GB's messages can arrive as an edit. An edit with no id matches nothing.
        if message.edited and (message.sender == GB or not message.id):
            return []
        command = self._command(message)
        if command and command[0] == "start" and (refusal := self._try_pairing(message, command[1])):
            return refusal
        chat = self.access.admit(message, now)
        if not chat:
            if command and command[0] == "start" and message.sender.id == message.chat_id < 0:
                self.access.explain_silence(message.chat_id, self.services.username)
            return []
        log = Log(chat)
        old = log.find(message.chat_id, message.id)
        if old and (not message.edited or message.edited < (old.edited or 0) or old.blanked):
            return []
        if old and seen.is_unchanged(self.db, old.key, message):
            return []
        public = not command and not catch_all.is_said_to_gb(message, self.services)
        members = Members(chat)
        member = members.meet(message.sender)
        if (
            not old
            and message.edited
            and message.time <= max(member.forgotten or 0, chat.erased, chat.keeps_text_since(now))
        ):
            return []  # an edit must not bring back what was erased
        if old:
            log.rewrite(logged := old.key, message, public=public)
        else:
            quoted = members.meet(message.reply_to.sender, rename=False).key if message.reply_to else None
            logged = log.add(message, member.key, quoted, "command" if command else "chat", public=public)
            if not message.id:
                seen.drop_id(self.db, logged)
        if log_only:
            return _answer(message, SORRY) if command else []
        # Only an anonymous admin can post as the group itself.
        admin = message.private or message.sender.id == message.chat_id or None
        return self._dispatch(chat, message, logged, now, admin)

    def _try_pairing(self, message: Message, attempt: str) -> list[Reply]:
        has_code = self.access.is_code(attempt)
        if has_code and message.sender.anonymous:
            return _answer(message, pairing.ANONYMOUS)
        chat = Chats(self.db).find(message.chat_id)
        replayed = chat and Log(chat).find(message.chat_id, message.id)
        if not replayed and (has_code or self.access.is_owner(message.sender)):
            self.access.pair(message)
        return []

    def _dispatch(
        self, chat: Chat, message: Message, logged: int, now: float, admin: bool | None
    ) -> list[Reply]:
        call = MessageContext(
            services=self.services,
            chat=chat,
            now=now,
            member=Members(chat).meet(message.sender),
            message_id=message.id if message.id and message.chat_id == chat.id else None,
            topic=message.topic,
            admin=admin,
            message=message,
            logged=logged,
        )
        command = self._command(message)
        if message.reply_to and (command or catch_all.is_said_to_gb(message, self.services)):
            privacy.drop_erased_quote(call)
        if not command:
            return self._obey(catch_all.listen, call, message)
        name, call.args = command
        # An unknown command is probably another bot's.
        return self._obey(BY_NAME[name].run, call, message) if name in BY_NAME else []

    def _press(self, chat: Chat, press: ButtonPress, now: float, admin: bool | None) -> list[Reply]:
        name, *args = press.data.split(":")
        member = Members(chat).meet(press.sender)
        tap = ButtonContext(
            services=self.services,
            chat=chat,
            now=now,
            member=member,
            topic=press.topic,
            admin=admin,
            press=press,
            args=args,
        )
        if name not in BUTTONS:
            return tap.notice(STALE_BUTTON)
        replies = self._obey(BUTTONS[name], tap, press)
        # The button spins until it is answered.
        if any(reply.press for reply in replies) or tap.deferred:
            return replies
        return tap.notice() + replies

    def _obey(
        self, feature: Callable[[R], list[Reply]], request: R, event: Message | ButtonPress
    ) -> list[Reply]:
        try:
            try:
                return feature(request)
            except AdminUnknown:
                logged = request.logged if isinstance(request, MessageContext) else None
                request.later("admin check", event=codec.dump_event(event), logged=logged)
                request.deferred = True
                return []
        except Refusal as refusal:
            return (
                request.notice(str(refusal))
                if isinstance(request, ButtonContext)
                else _refuse(request, refusal)
            )

    def _check_admin(self, work: JobContext) -> Finish:
        event = codec.load_event(work.args["event"])
        admin = self.services.is_admin(work.chat.id, event.sender.id)

        def finish(room: ChatContext) -> list[Reply]:
            if isinstance(event, ButtonPress):
                return self._press(room.chat, event, room.now, admin)
            if not event.id:
                return self._dispatch(room.chat, event, work.args["logged"], room.now, admin)
            logged = Log(room.chat).find(event.chat_id, event.id)
            return self._dispatch(room.chat, event, logged.key, room.now, admin) if logged else []

        return finish

    def sent(self, reply: Reply, message: Message) -> None:
        """Log one of GB's own messages, as Telegram returned it."""
        chat = Chats(self.db).find(message.chat_id)
        if not chat or not self.access.serves(chat):
            return
        log, members = Log(chat), Members(chat)
        if reply.repeats_members:
            message = replace(message, text="", entities=(), raw=None)
        if (old := log.find(message.chat_id, message.id)) or reply.edits:
            if old and reply.edits and not old.blanked:
                log.rewrite(old.key, message, public=False)
            return
        quoted = members.meet(message.reply_to.sender, rename=False).key if message.reply_to else None
        logged = log.add(message, members.meet(GB).key, quoted, "bot", public=False)
        if reply.source:
            Talk(chat).spoke(logged, reply.source, reply.line_hash)
        if reply.note and not Notes(chat).link(reply.note, logged):
            log.blank([logged])

    def removed(self, chat_id: int) -> None:
        """Telegram refused a message because GB is no longer in the chat."""
        if chat := Chats(self.db).find(chat_id):
            self.access.leave(chat)

    def tick(self) -> list[Reply]:
        now = self.services.clock()
        seen.prune(self.db, now)
        nightly_backup.run(self.db, self.services.home, now)
        training.remove_discarded(self.db, self.services.home)
        everywhere = [
            ChatContext(services=self.services, chat=chat, now=now) for chat in Chats(self.db).all()
        ]
        unfinished = [chore(room) for room in everywhere for chore in CHORES]
        self.busy = erasure.run_slice(self.db) or search.sweep(self.db) or any(unfinished)
        rooms = [ChatContext(services=self.services, chat=chat, now=now) for chat in self.access.served()]
        ungreeted = seen.take_greetings(self.db, now)
        replies = [reply for room in rooms if room.chat.key in ungreeted for reply in pairing.greet(room)]
        return replies + [reply for room in rooms for tick in TICKS for reply in tick(room)]

    def jobs(self) -> list[Job]:
        """What is owed to the chats that this bot serves, oldest first."""
        chats = Chats(self.db)
        return [
            j for j in Jobs(self.db).waiting() if (chat := chats.by_key(j.chat)) and self.access.serves(chat)
        ]

    def lane(self, job: Job) -> str:
        return self._jobs[job.name].lane

    def work(self, job: Job) -> Finish:
        """The slow part of a job. Safe on any thread."""
        try:
            with closing(Database(self.db.path, read_only=True)) as db, db.snapshot():
                chat = Chats(db).by_key(job.chat)
                return (
                    self._jobs[job.name].run(JobContext(self.services, chat, job.args))
                    if chat
                    else lambda room: []
                )
        except Refusal as refusal:
            return partial(_refuse, refusal=refusal)
        except Exception:
            logger.exception("The job %r failed", job.name)
            return apologise

    def finish(self, job: Job, finish: Finish) -> list[Reply]:
        chat = Chats(self.db).by_key(job.chat)
        if not chat or not Jobs(self.db).remove(job):
            return []
        room = ChatContext(
            services=self.services,
            chat=chat,
            now=self.services.clock(),
            member=Members(chat).by_key(job.member) if job.member else None,
            message_id=job.message_id,
            topic=job.topic,
        )
        try:
            return finish(room)
        except Refusal as refusal:
            return _refuse(room, refusal)


def _answer(message: Message, fixed: str) -> list[Reply]:
    return [
        Reply(
            message.chat_id, (fixed,), reply_to=message.id or None, topic=message.topic, repeats_members=False
        )
    ]


def _refuse(room: ChatContext, refusal: Refusal) -> list[Reply]:
    return room.say(str(refusal), repeats_members=refusal.repeats_members)


def apologise(room: ChatContext) -> list[Reply]:
    """Ends a job that failed. Nobody hears of one that nobody asked for."""
    return room.say(SORRY, repeats_members=False) if room.member else []
