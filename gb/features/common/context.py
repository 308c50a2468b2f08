"""What a feature is given: one chat, who is asking, and ways to answer.

A command is a function of a `MessageContext`, and a button a function of a `ButtonContext`. Both run inside
a transaction and must be quick. Slow work goes to `later`: a job is a function of a `JobContext`, which runs
on another thread with a read-only view of the chat, and returns the quick function that stores and says its
result.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from gb.features.common.encyclopedia import Encyclopedia
from gb.features.common.language_model import LanguageModel
from gb.features.common.uploading import ImportOutcome, ImportRequest
from gb.language.addressing import Address
from gb.language.engine import Engine
from gb.messages import Button, ButtonPress, Message, Part, Reply
from gb.store.chats import Chat
from gb.store.jobs import Job, Jobs
from gb.store.log import Log, Logged
from gb.store.members import Member, Members
from gb.store.talk import Talk
from gb.subprocesses import Subprocesses
from gb.talk.rules import SmallTalk, Therapist
from gb.talk.voices.library import Library

if TYPE_CHECKING:
    from gb.features.common.declaration import Registry

SORRY = "Kuch gadbad ho gayi. Thodi der mein phir try karo."
MAX_JOBS_PER_MEMBER = 10
MYSELF = frozenset({"me", "mujhe", "mujhko", "myself", "mereko", "mera", "meri"})


class Refusal(Exception):
    """Says why a request cannot be met. Raise it before changing anything."""

    def __init__(self, words: str, *, repeats_members: bool = True) -> None:
        super().__init__(words)
        #: As in `Reply`.
        self.repeats_members = repeats_members

    def said(self, ctx: "ChatContext") -> list[Reply]:
        return ctx.say(str(self), repeats_members=self.repeats_members)


class AdminUnknown(Exception):
    """The request is run again once Telegram has said whether its sender is an admin."""


@dataclass(slots=True)
class Services:
    """The things that all chats share: models, the clock, and ways to reach the outside."""

    home: Path
    engine: Engine
    subprocesses: Subprocesses
    encyclopedia: Encyclopedia | None
    clock: Callable[[], float]
    random: Random
    model: LanguageModel | None = None
    # The adapter fills in the rest once it knows them.
    username: str = "gb"
    privacy_mode: bool = False
    #: Whether a user is an admin of a chat. Blocks.
    is_admin: Callable[[int, int], bool] = lambda chat_id, user_id: False
    #: Whether Telegram shows GB every message of a group, whatever `privacy_mode` was at the start. Blocks.
    sees_all: Callable[[int], bool] = lambda chat_id: False
    #: Saves the file that has this id in Telegram, and says whether that worked. Blocks.
    download: Callable[[str, Path], bool] = lambda file_id, path: False
    #: Imports an export, as a heavy job. Blocks.
    import_file: Callable[[ImportRequest], ImportOutcome] = field(init=False)
    registry: "Registry" = field(init=False)
    small_talk: SmallTalk = field(init=False)
    therapist: Therapist = field(init=False)
    library: Library = field(init=False)

    def __post_init__(self) -> None:
        terms = self.engine.terms
        self.small_talk = SmallTalk(terms, self.home / "aiml")
        self.therapist = Therapist(terms)
        self.library = Library(self.home)


@dataclass(slots=True, kw_only=True)
class ChatContext:
    """One chat at one moment, and ways to speak in it. Ticks and finished jobs get this."""

    services: Services
    chat: Chat
    now: float
    #: Who asked, if anyone did.
    member: Member | None = None
    #: The message to answer.
    message_id: int | None = None
    topic: int | None = None

    def say(self, *parts: Part, buttons: Sequence[Sequence[Button]] = (), **options: Any) -> list[Reply]:
        asker = self.member.key if self.member else 0
        fields: dict[str, Any] = {"reply_to": self.message_id, "topic": self.topic, "asker": asker} | options
        return [Reply(self.chat.id, parts, buttons=tuple(map(tuple, buttons)), **fields)]

    def one_of(self, *lines: str) -> str:
        return self.services.random.choice(lines)

    def later(self, name: str, **args: Any) -> list[Reply]:
        """Owe this job, with arguments that JSON can hold."""
        jobs, asker = Jobs(self.chat.db), self.member.key if self.member else None
        if asker and jobs.asked_by(asker) >= MAX_JOBS_PER_MEMBER:
            raise Refusal("Saans toh lene de! Pichhle kaam nipta ke aata hoon.", repeats_members=False)
        jobs.add(Job(0, self.chat.key, asker, self.message_id, self.topic, name, args))
        return []


@dataclass(slots=True, kw_only=True)
class MemberContext(ChatContext):
    """A chat in which a member has just done something."""

    member: Member
    #: None until Telegram has been asked.
    admin: bool | None = None
    #: Whether it is waiting for that answer.
    deferred: bool = False

    def require_admin(self) -> None:
        if self.admin is None:
            raise AdminUnknown
        if not self.admin:
            raise Refusal("Yeh sirf admins kar sakte hain.", repeats_members=False)


@dataclass(slots=True, kw_only=True)
class MessageContext(MemberContext):
    """A member's message: what a command handler gets."""

    message: Message
    #: The message's key in the log.
    logged: int
    #: False for a command, and for anything that may be meant for GB.
    public: bool = False
    #: How it names GB, if it does.
    address: Address | None = None
    #: What follows the command's name, as typed.
    args: str = ""

    def split(self) -> tuple[str, str]:
        """The first word of the arguments, in lower case, and the rest."""
        first, rest, *_ = *self.args.split(maxsplit=1), "", ""
        return first.lower(), rest.strip()

    def quoted(self) -> Member | None:
        """Whose message this replies to."""
        quoted = self.message.reply_to
        return Members(self.chat).meet(quoted.sender, rename=False) if quoted else None

    def quoted_row(self) -> Logged | None:
        """The message that this replies to, if it is in the log."""
        quoted = self.message.reply_to
        return Log(self.chat).find(self.message.chat_id, quoted.id) if quoted else None

    def replied_source(self) -> str | None:
        """Which part of GB said what this replies to, if that was conversation."""
        row = self.quoted_row()
        return Talk(self.chat).source(row.key) if row else None

    def named(self, name: str) -> list[Member]:
        """The members that a name, as typed in this message, may stand for."""
        if name.lower() in MYSELF:
            return [self.member]
        members = Members(self.chat)
        for entity in self.message.entities:
            if entity.person and self.message.text[entity.start : entity.end] == name:
                return [members.meet(entity.person, rename=False)]
        return members.matching(members.index().find(name, self.services.engine))


@dataclass(slots=True, kw_only=True)
class ButtonContext(MemberContext):
    """A press of one of GB's buttons."""

    press: ButtonPress
    #: The fields of the button's data after its name. Anyone can forge them.
    args: Sequence[str] = ()

    def arg(self, position: int) -> str:
        return self.args[position] if position < len(self.args) else ""

    def number(self, position: int) -> int:
        if not self.arg(position).isdecimal() or len(self.arg(position)) > 18:
            raise Refusal(STALE_BUTTON)
        return int(self.args[position])

    def notice(self, text: str = "") -> list[Reply]:
        return self.say(text, press=self.press.id, reply_to=None)

    def rewrite(self, *parts: Part, **options: Any) -> list[Reply]:
        """Replace the message that holds the button."""
        return self.say(*parts, edits=self.press.message_id, reply_to=None, **options)


@dataclass(frozen=True, slots=True)
class JobContext:
    """What the slow part of a job gets: its arguments, and a view of its chat."""

    services: Services
    #: Read-only.
    chat: Chat
    args: dict[str, Any]


Finish: TypeAlias = Callable[[ChatContext], list[Reply]]

STALE_BUTTON = "Yeh button ab purana ho gaya."
