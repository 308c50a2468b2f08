"""Requests: the frozen values in which a feature is told what to do, and what it can answer.

A slash command, a button and a sentence all become a request. For a sentence, each field is filled by the
reader for its type, from the words that the examples in data/intents mark with the field's name:

    [kal 6 baje](when) [sabko](who) [chai](text) yaad dilana
    Remind(when=When(day=..., clock=360), who=People(everyone=True), text="chai")

| Type of the field | Read from |
|---|---|
| `People`, `Amount`, `int`, `When`, `str` | The words with its role. `tuple[X, ...]` takes several |
| `bool` | Whether any word has its role |
| `Literal[...]` | The variant of the intent, as in `# stats cloud` |
| `Period`, `CircleKey`; `People`, if no example marks it | The whole sentence |
| `Wording` | It is the whole sentence, for a request whose subject that is, such as a question |
"""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, fields
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    NewType,
    TypeAlias,
    Union,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from gb.messages import Button, Reply

Wording = NewType("Wording", str)


class Caution(Enum):
    """What it would cost to act on a misread sentence. `gb.dialogue.thresholds` turns it into numbers."""

    #: It only shows something.
    HARMLESS = auto()
    #: It stores something or notifies someone, so GB asks first unless it is sure.
    COSTLY = auto()
    #: Its handler declines unless the chat has the very thing that is named, so a weak guess is enough.
    CHECKED = auto()
    #: Its handler declines in the same way, but else replaces what is stored, so a weak guess will not do.
    OVERWRITES = auto()
    #: A joke or a remark. It is never offered on a button.
    BANTER = auto()
    #: It says that GB cannot do something, which is a wrong answer if something else was meant.
    EXCUSE = auto()


@dataclass_transform(frozen_default=True)
class Request:
    """The base of every request. A subclass becomes a frozen dataclass, and says how it is reached:

        class Remind(Request, intent="remind", label="Reminder lagao", caution=Caution.COSTLY): ...

    `intent` is the heading of its examples, and `label` names it on a button when GB is unsure. `button`
    starts the data of its buttons, which old messages keep, so it must never change. `thread` takes replies
    to GB's messages of that source. With `answers_posts` it is heard even in a reply to a command's answer.

    A field named `key` says which stored thing to change; it is empty in a request for a new one.
    """

    intent: ClassVar[str]
    label: ClassVar[str]
    caution: ClassVar[Caution]
    button_name: ClassVar[str]
    thread: ClassVar[str]
    answers_posts: ClassVar[bool]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(
        cls,
        *,
        intent: str = "",
        label: str = "",
        caution: Caution = Caution.HARMLESS,
        button: str = "",
        thread: str = "",
        answers_posts: bool = False,
    ) -> None:
        cls.intent, cls.label, cls.caution = intent, label, caution
        cls.button_name, cls.thread, cls.answers_posts = button, thread, answers_posts
        dataclass(frozen=True)(cls)

    def button(self, label: str) -> Button:
        """A button that makes this request. Anyone can forge its fields, so the handler must check them."""
        values = (getattr(self, name) for name in fields_of(type(self)))
        texts = [str(int(value) if isinstance(value, bool) else value) for value in values]
        return Button(label, ":".join([self.button_name, *texts]).rstrip(":"))

    def stands_alone(self) -> bool:
        """Whether it has all that it needs, and so can be one of two requests in a message."""
        return all(getattr(self, field.name) for field in fields_of(type(self)).values() if field.question)


class Ask(NamedTuple):
    """Marks a field that GB asks for when it is empty: `Annotated[str, Ask("Kya yaad rakhun?")]`."""

    question: str


#: Marks the field that a correction such as `Ravi ne diye the` changes.
DOER = "doer"


class Field(NamedTuple):
    """A request's field, as the resolver and the dialogue see it."""

    name: str
    #: Without `| None` or `tuple[...]`. `Literal` for a choice among `variants`.
    type: Any
    many: bool = False
    variants: tuple[str, ...] = ()
    question: str = ""
    is_doer: bool = False


def fields_of(kind: type[Request]) -> dict[str, Field]:
    """A kind of request's fields by name, in their declared order."""
    return _fields_of(cast(Hashable, kind))


@cache
def _fields_of(kind: Any) -> dict[str, Field]:
    hints, found = get_type_hints(kind, include_extras=True), {}
    for name in (field.name for field in fields(kind)):
        hint, *marks = get_args(hints[name]) if get_origin(hints[name]) is Annotated else [hints[name]]
        if get_origin(hint) in (Union, UnionType):
            hint = next(each for each in get_args(hint) if each is not NoneType)
        many, variants = get_origin(hint) is tuple, get_args(hint) if get_origin(hint) is Literal else ()
        question = next((mark.question for mark in marks if isinstance(mark, Ask)), "")
        hint = Literal if variants else get_args(hint)[0] if many else hint
        found[name] = Field(name, hint, many, variants, question, DOER in marks)
    return found


@dataclass(frozen=True)
class Done:
    """The outcome of a request that changed something. GB can then undo or amend it."""

    replies: list[Reply]
    #: The request that takes it back.
    undo: Request | None
    #: The key of the thing that it stored, under which the feature's `stored` lists it.
    key: int | None = None
    #: The keys of the members whom it was for, whom `same log` then means.
    people: Sequence[int] = ()


class Missing(Exception):
    """Raised, before changing anything, to have GB ask for one field and try again with the answer."""

    def __init__(
        self, field: str, question: str, choices: Sequence[str] = (), *, keep: Request | None = None
    ) -> None:
        """`choices` are answers to offer on buttons. `keep` replaces the request, to drop a wrong part."""
        self.field, self.question, self.choices, self.keep = field, question, choices, keep


class Refusal(Exception):
    """Raised, before changing anything, to say why a request cannot be met."""

    def __init__(self, words: str, *, repeats_members: bool = True) -> None:
        super().__init__(words)
        #: Whether the words may include a member's, and so must be kept out of the log.
        self.repeats_members = repeats_members


class Stored(NamedTuple):
    """Something that a feature has stored, in the form in which members can amend or remove it by talking."""

    #: The request that would store it as it is now, with its `key`.
    request: Request
    removal: Request
    #: What it may be called by: the `chai` of `chai wala`.
    words: str
    #: Whose it is, or whom it concerns.
    members: Collection[int | None]
    #: The number that it is shown with, as in `#3`; 0 if it has none.
    number: int = 0


#: None declines: the request turned out not to be for this handler, which has changed nothing.
Outcome: TypeAlias = list[Reply] | Done | None

STALE_BUTTON = "Yeh button ab purana ho gaya."
