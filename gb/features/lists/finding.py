"""Finds the list, and the items, that members mean."""

from collections.abc import Sequence
from typing import TypeVar

from gb.core.context import ChatContext
from gb.core.requests import Missing
from gb.features.lists.queries import Checklist, Checklists, Item
from gb.language.tokens import Kind, tokenise

T = TypeVar("T")
#: For this many seconds after its last use, a list is "the list".
_LATEST = 86_400
#: For this many, `kya baaki hai` is about it.
IN_USE = 3 * 3600


def spelling_key(ctx: ChatContext, text: str) -> tuple[str, ...]:
    """Reduce a name or an item to a key that its spellings and its plural share."""
    tokens = [token for token in tokenise(text) if token.kind is not Kind.EMOJI and token.word != "list"]
    words = (t.word.removesuffix("s") if len(t.word) > 3 else t.word for t in tokens)
    return tuple(map(ctx.services.engine.terms.key, words)) or (text,)


def title(ctx: ChatContext, checklist: Checklist) -> str:
    return f"{ctx.quoter.masked(checklist.name)} list" if checklist.name else "List"


def _only_fit(key: tuple[str, ...], things: Sequence[tuple[tuple[str, ...], T]]) -> T | None:
    """The one thing with this spelling key, or else the one that has all its words: `manali trip`."""
    fits = [each for own, each in things if own == key] or [e for own, e in things if set(key) <= set(own)]
    return fits[0] if len(fits) == 1 else None


def named(ctx: ChatContext, name: str) -> Checklist | None:
    lists = [(spelling_key(ctx, each.name or "List"), each) for each in Checklists(ctx.chat).all()]
    return _only_fit(spelling_key(ctx, name), lists)


def meant(ctx: ChatContext, name: str) -> Checklist | None:
    """The list of this name, or with none the latest."""
    if name:
        return named(ctx, name)
    lists = Checklists(ctx.chat).all()
    if len(lists) > 1 and ctx.now - lists[0].used > _LATEST:
        raise Missing("name", "Kaun si list?", [title(ctx, each) for each in lists])
    return lists[0] if lists else None


def items_in(ctx: ChatContext, checklist: Checklist, wanted: Sequence[str]) -> list[Item]:
    """Find all of these items in a list, or none. `atta` finds `2 kg atta`, unless it fits another too."""
    items = [(spelling_key(ctx, item.text), item) for item in Checklists(ctx.chat).items(checklist)]
    found = [item for text in wanted if (item := _only_fit(spelling_key(ctx, text), items))]
    return found if len(found) == len(wanted) else []
