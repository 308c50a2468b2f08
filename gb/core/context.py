"""What a feature is given: one chat, who is asking, and ways to answer.

A handler is a function of a `RequestContext` and a request. It runs inside a transaction and must be quick.
Slow work goes to `later`: a job is a function of a `JobContext`, which runs on another thread with a
read-only view of the chat, and returns the quick function that stores and says its result.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeAlias

from gb.core.requests import Done, Refusal, Request
from gb.core.services import Services
from gb.messages import Button, ButtonPress, Part, Quoted, Reply
from gb.quoting.rule import Quoter
from gb.statistics import periods
from gb.store.chats import Chat
from gb.store.jobs import Job, Jobs
from gb.store.log import Log, Logged
from gb.store.members import Member, Members
from gb.store.talk import Talk
from gb.values.people import People, Roster

SORRY = "Kuch gadbad ho gayi. Thodi der mein phir try karo."
MAX_JOBS_PER_MEMBER = 10


class AdminUnknown(Exception):
    """Raised to have the request run again, once Telegram has said whether its sender is an admin."""


@dataclass
class Context:
    """One chat, and the services that all chats share. Every handler, tick and job has this much."""

    services: Services
    chat: Chat

    @cached_property
    def quoter(self) -> Quoter:
        """The rule for repeating members' words."""
        return Quoter(self.chat, self.services.engine.terms)


@dataclass(kw_only=True)
class ChatContext(Context):
    """One chat at one moment, and ways to speak in it. Ticks and finished jobs get this."""

    now: float
    #: Who asked, if anyone did.
    member: Member | None = None
    #: The message to answer.
    message_id: int | None = None
    topic: int | None = None

    @cached_property
    def roster(self) -> Roster:
        """The reader of members' names."""
        return Roster(self.chat, self.services.engine, self.member)

    def dates(self, period: str, otherwise: str = "Aisi koi tareekh nahi mili.") -> periods.Period:
        """The span of time that a request's period stands for; all time, if it is empty."""
        if not (span := periods.parse(period or "all", self.chat.local(self.now))):
            raise Refusal(otherwise, repeats_members=False)
        return span

    def say(self, *parts: Part, buttons: Sequence[Sequence[Button]] = (), **options: Any) -> list[Reply]:
        """Answer with one message. `options` are further fields of `Reply`."""
        asker = self.member.key if self.member else 0
        fields: dict[str, Any] = {"reply_to": self.message_id, "topic": self.topic, "asker": asker} | options
        return [Reply(self.chat.id, parts, buttons=tuple(map(tuple, buttons)), **fields)]

    def refuse(self, refusal: Refusal) -> list[Reply]:
        return self.say(str(refusal), repeats_members=refusal.repeats_members)

    def one_of(self, *lines: str) -> str:
        return self.services.random.choice(lines)

    def later(self, name: str, **args: Any) -> list[Reply]:
        """Queue a job, with arguments that JSON can hold."""
        jobs, asker = Jobs(self.chat.db), self.member.key if self.member else None
        if asker and jobs.asked_by(asker) >= MAX_JOBS_PER_MEMBER:
            raise Refusal("Saans toh lene de! Pichhle kaam nipta ke aata hoon.", repeats_members=False)
        jobs.add(Job(0, self.chat.key, asker, self.message_id, self.topic, name, args))
        return []

    def daily(self, post: Callable[["ChatContext"], list[Reply]]) -> list[Reply]:
        """Run `post` once a day, from the chat's hour for posts. A restart may run it again that day."""
        now, hour, replies = self.chat.local(self.now), self.chat.settings.post_hour, list[Reply]()
        if now.hour >= hour:
            self.chat.db.cached((post, self.chat.key, now.date(), hour), lambda: replies.extend(post(self)))
        return replies

    def delegate(self, request: Request) -> list[Reply] | None:
        """Have another feature handle a shared request, for the same member. None if it declines."""
        if not self.member:
            return None
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        ctx = self if isinstance(self, RequestContext) else RequestContext(**own, sent_at=self.now)
        outcome = self.services.registry.dispatch(ctx, request)
        return outcome.replies if isinstance(outcome, Done) else outcome


@dataclass(kw_only=True)
class RequestContext(ChatContext):
    """The circumstances of a member's request, without its words."""

    member: Member
    #: When the request was made, which can be long before `now`. Times are read from here.
    sent_at: float
    #: None until Telegram has been asked.
    admin: bool | None = None
    #: The log's keys of the messages that made the request: the first, then any answers. None for a button.
    sources: Sequence[int] = ()
    #: The message that the request replies to, and the Telegram chat within which its id counts.
    reply_to: Quoted | None = None
    origin: int = 0
    private: bool = False
    anonymous: bool = False
    #: Some of the request's words are hidden as a spoiler.
    spoiler: bool = False
    #: The addresses behind any linked words.
    hidden_links: Sequence[str] = ()
    press: ButtonPress | None = None

    @property
    def logged(self) -> int:
        """The log's key of the message that began the request; 0 for a button."""
        return self.sources[0] if self.sources else 0

    def source_of(self, words: str) -> int | None:
        """The log's key of the request's message that holds these words, with which they must be erased."""
        rows = (Log(self.chat).get(key) for key in reversed(self.sources))
        return next((row.key for row in rows if row and words and words in row.text), self.logged or None)

    def sources_with_secrets(self) -> list[tuple[str, str]]:
        """Each of the request's messages that holds a secret: as typed, and masked."""
        texts = (row.text for key in self.sources if (row := Log(self.chat).get(key)))
        return [(text, masked) for text in texts if (masked := self.quoter.masked(text)) != text]

    def require_admin(self, otherwise: str = "Yeh sirf admins kar sakte hain.") -> None:
        """Refuse unless the member is an admin. Call it before changing anything: the request may rerun."""
        if self.admin is None:
            raise AdminUnknown
        if not self.admin:
            raise Refusal(otherwise, repeats_members=False)

    def quoted(self) -> Member | None:
        """Whose message the request replies to."""
        return Members(self.chat).meet(self.reply_to.sender, rename=False) if self.reply_to else None

    def quoted_person(self) -> Member | None:
        """Whose message the request replies to, unless it is GB's."""
        return member if (member := self.quoted()) and not member.is_gb else None

    def quoted_row(self) -> Logged | None:
        """The message that the request replies to, if it is in the log."""
        return Log(self.chat).find(self.origin, self.reply_to.id) if self.reply_to else None

    def replied_source(self) -> str | None:
        """Which part of GB said what the request replies to, if that was conversation."""
        row = self.quoted_row()
        return Talk(self.chat).source(row.key) if row else None

    def members(self, people: People) -> list[Member]:
        """The members that `people` stands for: those named first, then the latest to write."""
        table = Members(self.chat)
        named = [table.by_key(key) for key in people.named]
        if None in named:
            raise Refusal("Is beech inmein se ek naam badal ya hat gaya. Kuch nahi kiya, poora phir bolo.")
        everyone = [self.member, *table.everyone(self.now)] * people.everyone
        chosen = {m.key: m for m in (*named, *everyone) if m and (m in named or (m.user_id or 1) > 0)}
        return [member for key, member in chosen.items() if key not in people.without]

    def notice(self, text: str = "") -> list[Reply]:
        """Answer a button with a passing notice. For a message, this is `say`."""
        return self.say(text, press=self.press.id, reply_to=None) if self.press else self.say(text)

    def rewrite(self, *parts: Part, **options: Any) -> list[Reply]:
        """Replace the message that holds the button. For a message, this is `say`."""
        edit: dict[str, Any] = {"edits": self.press.message_id, "reply_to": None} if self.press else {}
        return self.say(*parts, **edit | options)

    def refuse(self, refusal: Refusal) -> list[Reply]:
        return self.notice(str(refusal)) if self.press else super().refuse(refusal)


@dataclass
class JobContext(Context):
    """What the slow part of a job gets: its arguments, and a read-only view of its chat."""

    args: dict[str, Any]


Finish: TypeAlias = Callable[[ChatContext], list[Reply]]
