"""How a feature declares itself: `FEATURE = Feature(...)`, in the `feature.py` of its folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from gb.core.arguments import Arguments, InWords
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.requests import Outcome, Request, Stored
from gb.messages import Reaction, Reply
from gb.store.chats import Chat
from gb.store.members import Member

T = TypeVar("T")
Handler: TypeAlias = Callable[[RequestContext, Any], Outcome]


class Command(NamedTuple):
    """A slash command, with what `/help` and Telegram's menu say of it."""

    #: The short name first.
    names: tuple[str, ...]
    #: Turns the arguments into a request. A kind of request has them read as a sentence that asks for it.
    read: Callable[[Arguments], Request | InWords] | type[Request]
    args: str
    summary: str
    #: Other ways to use it, for `/help name`.
    details: str = ""
    #: It is in the admins' menu only. The handler must still call `require_admin`.
    for_admins: bool = False


class JobKind(NamedTuple):
    """Slow work that `later` can ask for, and the queue in which it waits."""

    run: Callable[[JobContext], Finish]
    #: Heavy jobs run one at a time, so they queue apart from the rest. One picture fits beside them.
    lane: Literal["heavy", "picture", "wikipedia", "telegram", "voice", "model", "quick"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    """All the ways in which one feature is reached."""

    handlers: Mapping[type[Request], Handler] = field(default_factory=dict)
    #: For a request that stores something: lists what the chat has of it, newest first.
    stored: Mapping[type[Request], Callable[[ChatContext], Iterable[Stored]]] = field(default_factory=dict)
    #: For a request whose parts must add up: says what it would store, or raises as its handler would.
    #: The dialogue then weighs several readings of a sentence, and shows the best if it is unsure.
    previews: Mapping[type[Request], Callable[[RequestContext, Any], str]] = field(default_factory=dict)
    commands: Sequence[Command] = ()
    #: Waiting jobs are stored by name, so a rename needs a migration.
    jobs: Mapping[str, JobKind] = field(default_factory=dict)
    #: Run for each chat that GB is in, every second.
    ticks: Sequence[Callable[[ChatContext], list[Reply]]] = ()
    #: The same, but also for chats that GB has left. One that has more to do returns True.
    chores: Sequence[Callable[[ChatContext], bool | None]] = ()
    reactions: Sequence[Callable[[Chat, Reaction], None]] = ()
    #: Give a line for a member's catch-up, on what has concerned them since that time; else nothing.
    missed: Sequence[Callable[[ChatContext, Member, float], str]] = ()
    #: Give a sentence for the confirmation of erasing a member, or with None the whole chat.
    erasure_warnings: Sequence[Callable[[ChatContext, Member | None], str]] = ()


class Area(NamedTuple):
    """Related features, which share one button and one page of `/help`."""

    #: Old messages keep it in their buttons' data, so it must not change.
    name: str
    title: str
    #: Things to say after "GB". Each must work in a new group.
    examples: Sequence[str]
    features: Sequence[Feature]


class Registry:
    """The declarations of all features, by the names under which they are looked up."""

    def __init__(self, areas: Sequence[Area]) -> None:
        features = [feature for area in areas for feature in area.features]
        self.areas = _unique("area", ((area.name, area) for area in areas))
        self.commands = [command for feature in features for command in feature.commands]
        self.by_name = _unique("command", ((name, c) for c in self.commands for name in c.names))
        self.handlers: dict[type[Request], list[Handler]] = {}
        for kind, handler in (pair for feature in features for pair in feature.handlers.items()):
            self.handlers.setdefault(kind, []).append(handler)
        kinds = self.handlers.keys()
        self.requests = _unique("request", ((kind.__name__, kind) for kind in kinds))
        self.intents = _unique("intent", ((kind.intent, kind) for kind in kinds if kind.intent))
        self.buttons = _unique("button", ((kind.button_name, kind) for kind in kinds if kind.button_name))
        self.threads = _unique("thread", ((kind.thread, kind) for kind in kinds if kind.thread))
        self.stored = {kind: listing for feature in features for kind, listing in feature.stored.items()}
        self.previews = {kind: preview for feature in features for kind, preview in feature.previews.items()}
        self.jobs = _unique("job", (pair for feature in features for pair in feature.jobs.items()))
        self.ticks = [tick for feature in features for tick in feature.ticks]
        self.chores = [chore for feature in features for chore in feature.chores]
        self.reactions = [listener for feature in features for listener in feature.reactions]
        self.missed = [tell for feature in features for tell in feature.missed]
        self.erasure_warnings = [warn for feature in features for warn in feature.erasure_warnings]

    def dispatch(self, ctx: RequestContext, request: Request) -> Outcome:
        """Give a request to its handlers in turn, until one does not decline."""
        outcomes = (handler(ctx, request) for handler in self.handlers[type(request)])
        return next((outcome for outcome in outcomes if outcome is not None), None)


def _unique(kind: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    table: dict[str, T] = {}
    for name, value in pairs:
        if name in table:
            raise ValueError(f"Two features declare the {kind} {name!r}.")
        table[name] = value
    return table
