"""Finds a stored thing: the one that an exchange made, or the one that some words name (`chai wala`)."""

from collections.abc import Iterator
from itertools import islice

from gb.core.context import RequestContext
from gb.core.requests import Stored, fields_of
from gb.dialogue.acting import values_of
from gb.dialogue.exchanges import Exchange
from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.values.names import Name
from gb.values.numbers import find_amounts
from gb.values.people import Roster

#: Of each kind, only so many of the newest are looked at.
_SEARCHED = 200


def made_by(ctx: RequestContext, exchange: Exchange) -> Stored | None:
    """Return the thing that an exchange stored. None if it stored nothing, or that is gone."""
    registry = ctx.services.registry
    listing = registry.stored.get(registry.requests.get(exchange.kind))  # type: ignore[arg-type]
    things = islice(listing(ctx), _SEARCHED) if listing and exchange.stored else ()
    return next((thing for thing in things if getattr(thing.request, "key") == exchange.stored), None)  # noqa: B009


def _all(ctx: RequestContext) -> Iterator[Stored]:
    for listing in ctx.services.registry.stored.values():
        yield from islice(listing(ctx), _SEARCHED)


def terms_in(ctx: RequestContext, text: str) -> set[str]:
    """The spelling keys of a text's words, but for stop words and numbers."""
    words = (
        token for token in tokenise(text) if not is_stop_word(token.word) and not token.word[0].isdecimal()
    )
    return set(ctx.services.engine.terms.of(words))


def numbers_in(text: str) -> set[int]:
    """The numbers that a text gives in digits, in hundredths."""
    return {found.amount.hundredths for found in find_amounts(text) if text[found.start].isdecimal()}


def _is_known_by(thing: Stored, name: Name) -> bool:
    """Whether a name alone picks out a thing. `Ravi wala` is a bill that he paid, not one that he shared."""
    fields = (field for field in fields_of(type(thing.request)).values() if field.is_doer)
    doers = {key for field in fields for people in values_of(thing.request, field) for key in people.named}
    return not doers or len(thing.members) <= 2 or any(member.key in doers for member in name.members)


def named(ctx: RequestContext, words: str) -> list[Stored]:
    """The things that fit these words best, the member's own if any do.

    A thing must have every member and number that is named, and some of the other words unless those are
    enough by themselves.
    """
    if number := next((word[1:] for word in words.split() if word[0] == "#" and word[1:].isdecimal()), ""):
        return [thing for thing in _all(ctx) if thing.number and str(thing.number) == number]
    names = Roster(ctx.chat, ctx.services.engine).names_in(words)
    terms = terms_in(ctx, words) - {term for name in names for term in terms_in(ctx, name.typed)}
    numbers, scored = numbers_in(words), []
    for thing in _all(ctx):
        has_people = all(any(member.key in thing.members for member in name.members) for name in names)
        shared = len(terms & terms_in(ctx, thing.words))
        enough = 2 * shared >= len(terms) or bool(names and numbers)
        is_named = shared or numbers or (names and all(_is_known_by(thing, name) for name in names))
        if has_people and numbers <= numbers_in(thing.words) and enough and is_named:
            scored.append(((shared, ctx.member.key in thing.members), thing))
    best = max((score for score, _ in scored), default=None)
    return [thing for score, thing in scored if score == best]
