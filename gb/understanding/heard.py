"""A sentence that was said to GB, with its likely intents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from gb.core.message_context import MessageContext
from gb.language.addressing import address
from gb.language.intents.features import Unit, units
from gb.language.intents.model import Guess, guess_intents
from gb.store.talk import Talk
from gb.values.names import Name
from gb.values.people import Roster

_MOST_TAUGHT = 40
#: A run of blanks that no layout needs. Thousands of them would make any pattern slow.
_LONG_GAP = re.compile(r"(\s{16})\s+")


@dataclass(frozen=True)
class Heard:
    """The sentence, and all that its values are read against."""

    #: Without GB's name.
    text: str
    words: list[Unit]
    names: list[Name]
    #: Likeliest first.
    guesses: list[Guess]
    roster: Roster
    said_at: datetime

    @property
    def guess(self) -> Guess:
        return self.guesses[0]

    def guess_of(self, intent: str) -> Guess:
        return next((guess for guess in self.guesses if guess.intent == intent), Guess(intent, 0.0))

    def probability(self, *intents: str) -> float:
        return sum(guess.probability for guess in self.guesses if guess.intent in intents)


def _words(ctx: MessageContext, text: str) -> tuple[list[Unit], list[Name]]:
    names = ctx.roster.names_in(text)
    return units(text, [(name.start, name.end) for name in names], ctx.services.engine.terms), names


def without_name(ctx: MessageContext, text: str) -> str:
    """A logged message, without the words that call GB."""
    said = address(text, ctx.services.username)
    return said.text if said else text


def hear(ctx: MessageContext, text: str, odds: Mapping[str, float] = {}) -> Heard:
    """`odds` say how much likelier the situation makes some intents."""
    text = _LONG_GAP.sub(r"\1", text)
    words, names = _words(ctx, text)
    lessons = Talk(ctx.chat).taught(_MOST_TAUGHT)
    taught = [(_words(ctx, without_name(ctx, said))[0], intent) for said, intent in lessons]
    return Heard(
        text, words, names, guess_intents(words, taught, odds), ctx.roster, ctx.chat.local(ctx.sent_at)
    )
