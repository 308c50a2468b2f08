"""Finds the list, and the items, that members mean."""

from collections.abc import Sequence

from gb.core.context import ChatContext
from gb.core.requests import Missing
from gb.features.lists.queries import Checklist, Checklists, Item
from gb.language.tokens import Kind, tokenise

#: For this many seconds after its last use, a list is "the list".
_LATEST = 86_400
#: For this many, `kya baaki hai` is about it.
IN_USE = 3 * 3600


def spelling_key(ctx: ChatContext, text: str) -> tuple[str, ...]:
    """The same for variants of spelling, and for plurals."""
    tokens = [token for token in tokenise(text) if token.kind is not Kind.EMOJI and token.word != "list"]
    words = (t.word.removesuffix("s") if len(t.word) > 3 else t.word for t in tokens)
    return tuple(map(ctx.services.engine.terms.key, words)) or (text,)


def title(ctx: ChatContext, checklist: Checklist) -> str:
    return f"{ctx.quoter.masked(checklist.name)} list" if checklist.name else "List"


def named(ctx: ChatContext, name: str) -> Checklist | None:
    """`manali` finds `manali trip`, unless it is in another name too."""
    key = spelling_key(ctx, name)
    lists = [(spelling_key(ctx, e.name or "List"), e) for e in Checklists(ctx.chat).all()]
    fits = [each for own, each in lists if own == key] or [e for own, e in lists if set(key) <= set(own)]
    return fits[0] if len(fits) == 1 else None


def which(ctx: ChatContext, lists: Sequence[Checklist]) -> Missing:
    return Missing("name", "Kaun si list?", [title(ctx, each) for each in lists])


def meant(ctx: ChatContext, name: str) -> Checklist | None:
    """The list of this name, or with none the latest."""
    if name:
        return named(ctx, name)
    lists = Checklists(ctx.chat).all()
    if len(lists) > 1 and ctx.now - lists[0].used > _LATEST:
        raise which(ctx, lists)
    return lists[0] if lists else None


def items_in(ctx: ChatContext, checklist: Checklist, wanted: Sequence[str]) -> list[Item]:
    """All of these items, or none. `atta` finds `2 kg atta`, unless it fits another too."""
    items = [(spelling_key(ctx, item.text), item) for item in Checklists(ctx.chat).items(checklist)]
    found = []
    for key in (spelling_key(ctx, text) for text in wanted):
        fits = [item for own, item in items if own == key] or [i for own, i in items if set(key) <= set(own)]
        if len(fits) != 1:
            return []
        found += fits
    return found
