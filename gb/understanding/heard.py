"""A sentence that was said to GB, with its likely intents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from gb.core.message_context import MessageContext
from gb.core.requests import Caution, Field, Request
from gb.language.addressing import address
from gb.language.intents.features import Unit, units
from gb.language.intents.model import Guess, guess_intents
from gb.store.talk import Talk
from gb.understanding.readers import FieldReader
from gb.values.names import Name

_MOST_TAUGHT = 40
#: More than 16 blanks in a row, as in a pasted table. Thousands of them would make any pattern slow.
_LONG_GAP = re.compile(r"(\s{16})\s+")


@dataclass(frozen=True)
class Heard:
    """A sentence with its words, the members that it names, and the classifier's guesses at its intent."""

    #: Without GB's name.
    text: str
    words: list[Unit]
    names: list[Name]
    #: Likeliest first.
    guesses: list[Guess]
    reader: FieldReader
    #: The kind of request that each intent stands for. Small talk has none.
    kinds: Mapping[str, type[Request]]

    @property
    def guess(self) -> Guess:
        return self.guesses[0]

    @property
    def kind(self) -> type[Request] | None:
        """The likeliest kind of request, or None if the sentence is likelier to ask for nothing."""
        return self.kinds.get(self.guess.intent)

    def guess_of(self, intent: str) -> Guess:
        return next((guess for guess in self.guesses if guess.intent == intent), Guess(intent, 0.0))

    def probability(self, *intents: str) -> float:
        return sum(guess.probability for guess in self.guesses if guess.intent in intents)

    def probability_with(self, caution: Caution) -> float:
        """Return the total probability of the kinds of request that have this caution."""
        return self.probability(*(intent for intent, kind in self.kinds.items() if kind.caution is caution))

    def taken_as(self, intent: str, variant: str) -> Self:
        """Return the same sentence, with this intent and variant taken as certain."""
        return replace(self, guesses=[Guess(intent, 1.0, lambda: {variant: 1.0})])

    def as_answer(self, field: Field) -> Any:
        """Return the field's value if the sentence is that alone, or else None."""
        return self.reader.read_bare(field, self.text)


def _words(ctx: MessageContext, text: str) -> tuple[list[Unit], list[Name]]:
    names = ctx.roster.names_in(text)
    return units(text, [(name.start, name.end) for name in names], ctx.services.engine.terms), names


def without_name(ctx: MessageContext, text: str) -> str:
    """Return a message's text without the words that call GB."""
    said = address(text, ctx.services.username)
    return said.text if said else text


def hear(ctx: MessageContext, text: str, odds: Mapping[str, float] = {}) -> Heard:
    """Classify a sentence. `odds` say how much likelier the situation makes some intents."""
    text = _LONG_GAP.sub(r"\1", text)
    words, names = _words(ctx, text)
    lessons = Talk(ctx.chat).taught(_MOST_TAUGHT)
    taught = [(_words(ctx, without_name(ctx, said))[0], intent) for said, intent in lessons]
    reader = FieldReader(ctx.roster, ctx.chat.local(ctx.sent_at), names)
    return Heard(
        text, words, names, guess_intents(words, taught, odds), reader, ctx.services.registry.intents
    )
