"""What follows a slash command's name, for the function that turns it into a request."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from gb.core.requests import Request
from gb.statistics import periods
from gb.store.members import Member
from gb.values.people import People, Roster
from gb.values.times.periods import Period, find_period

ADD = frozenset({"add", "jod", "jodo"})
DELETE = frozenset({"del", "delete", "remove", "rm", "hata", "hatao"})
LIST = frozenset({"list"})


class InWords(NamedTuple):
    """Arguments that are to be read as a sentence which asks for this kind of request."""

    kind: type[Request]
    text: str


@dataclass(frozen=True)
class Arguments:
    """A command's arguments, as typed."""

    text: str
    roster: Roster
    #: Whether the command replies to a message.
    is_reply: bool
    #: By the chat's clock.
    now: datetime

    def split(self) -> tuple[str, str]:
        """The first word, in lower case, and the rest."""
        first, rest, *_ = *self.text.split(maxsplit=1), "", ""
        return first.lower(), rest.strip()

    def is_period(self, words: str) -> bool:
        """Whether these words are a period and nothing else: `30d`, `2 hafte`."""
        return bool(periods.parse(words, self.now))

    def period(self) -> Period:
        """Read all the arguments as a period. Anything else stays as typed, for `ctx.dates` to refuse."""
        said = None if self.is_period(self.text) else find_period(self.text)
        return said.name if said else Period(self.text)

    def named(self, name: str) -> list[Member]:
        """The members that a name may stand for. `me` is the speaker."""
        return self.roster.named(name)

    def person(self, name: str) -> People:
        """One member by name. If it fits none or several, the dialogue asks who is meant."""
        return self.roster.person(name)


def as_subject(kind: Callable[..., Request]) -> Callable[[Arguments], Request]:
    """Return the reader for a command whose arguments, exactly as typed, are its request's `subject`."""
    return lambda args: kind(subject=args.text)


def number_in(text: str) -> int:
    """The number in `3` or `#3`; 0 if it is anything else."""
    digits = text.strip().removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 9 else 0
