"""The member slot: finds members' names in a sentence."""

from typing import NamedTuple

from gb.features.common.context import MessageContext
from gb.language.tokens import tokenise
from gb.store.members import Member

_MOST_WORDS = 40


class Name(NamedTuple):
    """A name as it was typed, and who may be meant."""

    start: int
    end: int
    typed: str
    #: Several if it is ambiguous.
    members: list[Member]


def find_names(ctx: MessageContext, text: str) -> list[Name]:
    """In order. Never GB's, and never a pronoun."""
    names = []
    for token in tokenise(text)[:_MOST_WORDS]:
        typed = token.text[: len(token.word.removesuffix("'s"))]
        members = [member for member in ctx.named(typed) if not member.is_gb]
        if members and token.word not in ("me", "mujhe", "mujhko", "myself", "mereko", "mera", "meri"):
            names.append(Name(token.start, token.start + len(typed), typed, members))
    return names
