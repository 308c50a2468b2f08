"""A sentence that was said to GB: its likely intents, and the slots that every intent reads."""

from dataclasses import dataclass, replace
from functools import cached_property

from gb.features.common.context import MessageContext
from gb.features.common.names import Name, find_names
from gb.language.addressing import address
from gb.language.terms import Terms
from gb.store.talk import Talk
from gb.talk.understanding.amounts import Amount, find_amounts
from gb.talk.understanding.features import Unit, units
from gb.talk.understanding.model import Guess, shipped_model
from gb.talk.understanding.periods import SaidPeriod, find_period

_MYSELF = ("mera", "meri", "mere", "mujhe", "mujhko", "mereko", "maine", "my", "mine", "myself", "i")
_MOST_TAUGHT = 40


@dataclass(frozen=True)
class Heard:
    """The sentence, read as one of its intents."""

    #: Without GB's name.
    text: str
    words: list[Unit]
    names: list[Name]
    #: Whether it speaks of its speaker: `mere stats`.
    myself: bool
    #: Likeliest first.
    guesses: list[Guess]
    #: The one that it is read as.
    guess: Guess

    def read_as(self, intent: str) -> "Heard":
        return replace(self, guess=next(guess for guess in self.guesses if guess.intent == intent))

    def probability(self, *intents: str) -> float:
        return sum(guess.probability for guess in self.guesses if guess.intent in intents)

    @property
    def member(self) -> str:
        """The first member named, as typed, or `me`. `ctx.named` reads it."""
        return self.names[0].typed if self.names else "me" if self.myself else ""

    @cached_property
    def period(self) -> SaidPeriod | None:
        return find_period(self.text)

    @cached_property
    def amounts(self) -> list[Amount]:
        return find_amounts(self.text)

    @cached_property
    def subject_span(self) -> tuple[int, int]:
        return shipped_model().subject(self.words, self.guess.intent)

    @property
    def subject(self) -> str:
        """What this intent's examples put in brackets, as typed."""
        return self.text[slice(*self.subject_span)]


def _words(ctx: MessageContext, text: str) -> tuple[list[Unit], list[Name]]:
    names = find_names(ctx, text)
    return units(text, [(name.start, name.end) for name in names], ctx.services.engine.terms), names


def speaks_of_self(words: list[Unit], terms: Terms) -> bool:
    return not {word.key for word in words}.isdisjoint(map(terms.key, _MYSELF))


def without_name(ctx: MessageContext, text: str) -> str:
    """A logged message, as it was heard."""
    said = address(text, ctx.services.username)
    return said.text if said else text


def hear(ctx: MessageContext, text: str) -> Heard:
    words, names = _words(ctx, text)
    lessons = Talk(ctx.chat).taught(_MOST_TAUGHT)
    taught = [(_words(ctx, without_name(ctx, said))[0], intent) for said, intent in lessons]
    guesses = shipped_model().guesses(words, taught)
    return Heard(text, words, names, speaks_of_self(words, ctx.services.engine.terms), guesses, guesses[0])
