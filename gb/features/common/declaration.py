"""How a feature declares itself: `FEATURE = Feature(...)` at the end of its module."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from gb.features.common.context import ButtonContext, ChatContext, Finish, JobContext, MessageContext, Refusal
from gb.features.common.heard import Heard
from gb.messages import Reaction, Reply
from gb.store.chats import Chat

T = TypeVar("T")
Handler: TypeAlias = Callable[[MessageContext, Heard], list[Reply] | None]


class Command(NamedTuple):
    """A slash command, with what `/help` and Telegram's menu say of it."""

    #: The short name first.
    names: tuple[str, ...]
    run: Callable[[MessageContext], list[Reply]]
    args: str
    summary: str
    #: Other ways to use it, for `/help name`.
    details: str = ""
    #: It is in the admins' menu only. The handler must still call `require_admin`.
    for_admins: bool = False


class Intent(NamedTuple):
    """Something that members ask for in plain words. Its examples are under `# name` in data/intents."""

    name: str
    #: Returns None, having changed nothing, if the sentence turns out not to be for it.
    run: Handler
    #: On a button, when GB is torn. An intent without one is never offered, and is tried on a weaker guess.
    label: str = ""
    #: The command that does the same.
    command: str = ""
    #: It changes something or notifies someone, so GB asks first unless it is sure, and never repeats it.
    costly: bool = False
    #: Heard even in a reply to a command's answer, where GB otherwise keeps quiet.
    answers_posts: bool = False

    def carry_out(self, ctx: MessageContext, heard: Heard) -> list[Reply] | None:
        try:
            replies = self.run(ctx, heard.read_as(self.name))
        except Refusal as refusal:
            replies = refusal.said(ctx)
        return replies and [replace(reply, source=reply.source or "task") for reply in replies]


def as_command(run: Callable[[MessageContext], list[Reply]], args: str = "") -> Handler:
    """Runs a command. `args` may hold {variant}, {member}, {period} and {subject}."""

    def handler(ctx: MessageContext, heard: Heard) -> list[Reply]:
        slots = {"variant": heard.guess.variant, "member": heard.member, "subject": heard.subject}
        return run(
            replace(ctx, args=args.format(**slots, period=heard.period.name if heard.period else "").strip())
        )

    return handler


class JobKind(NamedTuple):
    """Slow work that `later` can ask for, and the queue in which it waits."""

    run: Callable[[JobContext], Finish]
    #: Heavy jobs run one at a time, so they queue apart from the rest.
    lane: Literal["heavy", "wikipedia", "telegram", "voice", "model", "quick"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    """All the ways in which one feature is reached."""

    commands: Sequence[Command] = ()
    intents: Sequence[Intent] = ()
    #: Hear all that is said to GB, before any intent: for the answer to a question that the feature asked.
    listeners: Sequence[Handler] = ()
    #: By the first field of a button's data. Old messages keep their buttons, so these names last.
    buttons: Mapping[str, Callable[[ButtonContext], list[Reply]]] = field(default_factory=dict)
    #: Waiting jobs are stored by name, so a rename needs a migration.
    jobs: Mapping[str, JobKind] = field(default_factory=dict)
    #: Run for each chat that GB is in, every second.
    ticks: Sequence[Callable[[ChatContext], list[Reply]]] = ()
    #: The same, but also for chats that GB has left. One that has more to do returns True.
    chores: Sequence[Callable[[ChatContext], bool | None]] = ()
    reactions: Sequence[Callable[[Chat, Reaction], None]] = ()


class Area(NamedTuple):
    """Related features, which share one button and one page of `/help`."""

    #: In the button's data, so it lasts.
    name: str
    title: str
    #: Things to say after "GB". Each must work in a new group.
    examples: Sequence[str]
    #: Under gb.features.
    modules: Sequence[str]


class Registry:
    """The declarations of all features, by the names under which they are looked up."""

    def __init__(self, modules: Mapping[str, Feature], areas: Sequence[Area] = ()) -> None:
        self._modules, features = modules, modules.values()
        self.areas = _unique("area", ((area.name, area) for area in areas))
        self.commands = [command for feature in features for command in feature.commands]
        self.by_name = _unique("command", ((name, c) for c in self.commands for name in c.names))
        self.intents = _unique("intent", ((i.name, i) for feature in features for i in feature.intents))
        self.listeners = [listener for feature in features for listener in feature.listeners]
        self.buttons = _unique("button", (pair for feature in features for pair in feature.buttons.items()))
        self.jobs = _unique("job", (pair for feature in features for pair in feature.jobs.items()))
        self.ticks = [tick for feature in features for tick in feature.ticks]
        self.chores = [chore for feature in features for chore in feature.chores]
        self.reactions = [listener for feature in features for listener in feature.reactions]

    def commands_in(self, area: Area) -> list[Command]:
        return [command for module in area.modules for command in self._modules[module].commands]


def _unique(kind: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    table: dict[str, T] = {}
    for name, value in pairs:
        if name in table:
            raise ValueError(f"Two features declare the {kind} {name!r}.")
        table[name] = value
    return table
