"""Shows and changes lists."""

from collections.abc import Iterator
from itertools import groupby

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Done, Missing, Outcome, Refusal, Stored, Wording
from gb.core.shared_requests import Question
from gb.core.wording import in_rows, shorten
from gb.features.lists import finding
from gb.features.lists.finding import spelling_key, title
from gb.features.lists.queries import Checklist, Checklists, Item
from gb.features.lists.requests import AddItems, ChangeItems, DeleteList, PressList, ShowList, TakeBackItems
from gb.messages import Bold, Button, Part, Reply

MAX_LISTS, MAX_ITEMS = 20, 50
MAX_NAME, MAX_ITEM = 30, 60
_MOST_BUTTONS = 12
#: These are plainly lists, even without the word.
_USUAL_NAMES = frozenset(
    "groceries grocery shopping packing todo to-do watchlist wishlist saman kirana kirane rashan".split()
)
_USAGE = "Aise: /list packing add charger, towel"
_NO_SUCH_LIST = "Aisi koi list nahi hai. /list mein sab hain."


def _view(ctx: ChatContext, checklist: Checklist) -> tuple[list[Part], list[list[Button]]]:
    store = Checklists(ctx.chat)
    store.use(checklist, int(ctx.now))
    shown = [(item, ctx.quoter.masked(item.text)) for item in store.items(checklist)]
    lines = "".join(f"\n{'✅' if item.done else '▫️'} {text}" for item, text in shown)
    buttons = [
        PressList(checklist.key, str(i.key)).button(f"✓ {shorten(text, 20)}")
        for i, text in shown
        if not i.done
    ]
    return [Bold(title(ctx, checklist)), lines or "\nAbhi khaali hai."], in_rows(buttons[:_MOST_BUTTONS], 2)


def _show(ctx: ChatContext, checklist: Checklist, remark: str = "") -> list[Reply]:
    parts, buttons = _view(ctx, checklist)
    return ctx.say(*([f"{remark}\n"] if remark else []), *parts, buttons=buttons)


def show(ctx: RequestContext, request: ShowList) -> list[Reply] | None:
    store = Checklists(ctx.chat)
    lists = store.all()
    if request.name:
        if checklist := finding.named(ctx, request.name):
            return _show(ctx, checklist)
        if not request.explicit:
            return None
        # Someone may have typed it into the chat, and never told GB.
        return ctx.delegate(Question(Wording(f"{request.name} list?"), "likely")) or ctx.say(_NO_SUCH_LIST)
    is_in_use = lists and ctx.now - lists[0].used < finding.IN_USE
    if request.scope == "one" and (is_in_use or (request.explicit and len(lists) == 1)):
        return _show(ctx, lists[0])
    if not request.explicit:
        return None
    counts = ((title(ctx, each), store.items(each)) for each in lists)
    lines = [f"{name}: {len(items)} mein se {sum(not i.done for i in items)} baaki" for name, items in counts]
    return ctx.say("\n".join(lines) or f"Abhi koi list nahi hai. {_USAGE}")


def _check(ctx: RequestContext, request: AddItems) -> None:
    if ctx.spoiler:
        raise Refusal("List sabko dikhegi, toh bina spoiler ke likho.")
    if len(request.name) > MAX_NAME or any(len(text) > MAX_ITEM for text in request.items):
        raise Refusal(f"List ka naam {MAX_NAME} akshar tak, aur har cheez {MAX_ITEM} tak. Kuch nahi joda.")
    # Split into items, a secret would lose the words that give it away.
    if len(request.items) > 1 and ctx.sources_with_secrets():
        raise Refusal("Isme kuch password jaisa hai, toh kuch nahi joda. Uske liye /yk hai.")


def _batch(store: Checklists, batch: int) -> tuple[Checklist | None, list[Item]]:
    """The items that one request added, and the list that holds them."""
    for checklist in store.all() if batch else ():
        if items := [item for item in store.items(checklist) if item.batch == batch]:
            return checklist, items
    return None, []


def add(ctx: RequestContext, request: AddItems) -> Done:
    _check(ctx, request)
    store, now, batch = Checklists(ctx.chat), int(ctx.now), request.key or ctx.logged
    checklist, earlier = _batch(store, request.key)
    if not checklist or (request.name and request.name != checklist.name):
        checklist = finding.meant(ctx, request.name)
    if not request.items and not request.key and (checklist or not request.name or request.action == "add"):
        raise Missing("items", "List mein kya daalun?")
    if not checklist and not (request.explicit or request.key or request.name.lower() in _USUAL_NAMES):
        raise Missing("explicit", "Aisi koi list abhi nahi hai. Nayi bana doon?", ["Haan", "Nahi"])
    if not checklist and len(store.all()) >= MAX_LISTS:
        raise Refusal(f"{MAX_LISTS} lists ho gayi. Pehle ek hatao: /list naam delete")
    present = {spelling_key(ctx, item.text): item for item in store.items(checklist)} if checklist else {}
    asked = {spelling_key(ctx, text): text for text in request.items}
    if len(present.keys() | asked.keys()) > MAX_ITEMS:
        raise Refusal(f"Ek list mein {MAX_ITEMS} cheezein hi aati hain. Kuch nahi joda.")
    remarks = [] if checklist else ["Nayi list bana di."]
    checklist = checklist or store.make(request.name, ctx.member.key, ctx.logged or None, now)
    dropped = [i for i in earlier if i.checklist != checklist.key or spelling_key(ctx, i.text) not in asked]
    for item in dropped:
        store.remove(item)
    again = [present[key] for key in asked if key in present and present[key] not in earlier]
    for item in again:
        store.tick(item, done=False)
    new = [text for key, text in asked.items() if key not in present]
    for text in new:
        store.add(checklist, text, ctx.member.key, ctx.logged or None, batch, now)
    counts = {"add ki.": len(new), "hata di.": len(dropped), "pehle se list mein.": len(again)}
    remarks += [f"{count} {done}" for done, count in counts.items() if count]
    return Done(_show(ctx, checklist, " ".join(remarks)), TakeBackItems(batch), batch)


def stored(ctx: ChatContext) -> Iterator[Stored]:
    store = Checklists(ctx.chat)
    for checklist in store.all():
        newest_first = sorted(store.items(checklist), key=lambda item: -item.batch)
        for batch, items in groupby(newest_first, lambda item: item.batch):
            request = AddItems(tuple(item.text for item in items), checklist.name, explicit=True, key=batch)
            # No words, since `towel hata do` means that one item, and not all that came with it.
            yield Stored(request, TakeBackItems(batch), "", ())


def take_back(ctx: RequestContext, request: TakeBackItems) -> list[Reply]:
    store = Checklists(ctx.chat)
    checklist, items = _batch(store, request.batch)
    if not checklist:
        raise Refusal("Us baar list mein kuch naya nahi juda tha, ya woh pehle hi hat chuka hai.")
    for item in items:
        store.remove(item)
    return _show(ctx, checklist, f"{len(items)} hata di.")


def change(ctx: RequestContext, request: ChangeItems) -> Outcome:
    store = Checklists(ctx.chat)
    lists = [*filter(None, [finding.named(ctx, request.name)])] if request.name else store.all()
    if request.every and not request.items:
        in_use = [each for each in lists[:1] if request.explicit or ctx.now - each.used < finding.IN_USE]
        found = [(each, items) for each in in_use if (items := store.items(each))]
    else:
        found = [(each, items) for each in lists if (items := finding.items_in(ctx, each, request.items))]
    if not found:
        if not request.explicit:
            return None
        remark = "Kaun si cheez? Jaise list mein hai, waise likho. Abhi kuch nahi badla."
        return _show(ctx, lists[0], remark) if lists else ctx.say(_NO_SUCH_LIST)
    checklist, items = found[0]
    if len(found) > 1 and (checklist != lists[0] or ctx.now - checklist.used > finding.IN_USE):
        raise Refusal(
            "Kaun si list? Naam ke saath phir bolo: " + ", ".join(title(ctx, each) for each, _ in found)
        )
    if request.action != "remove":
        back = _tick(store, checklist, items, done=request.action == "tick")
        return Done(_show(ctx, checklist), back)
    for item in items:
        store.remove(item)
    texts = tuple(item.text for item in items)
    return Done(_show(ctx, checklist, "Hata diya."), AddItems(texts, checklist.name, explicit=True))


def _tick(store: Checklists, checklist: Checklist, items: list[Item], *, done: bool) -> ChangeItems:
    """Tick or untick items, and return the request that takes it back."""
    for item in items:
        store.tick(item, done=done)
    texts = tuple(item.text for item in items)
    return ChangeItems("untick" if done else "tick", texts, checklist.name, explicit=True)


def offer_to_delete(ctx: RequestContext, request: DeleteList) -> list[Reply]:
    """Ask before deleting a list, since nothing brings one back."""
    if not (checklist := finding.meant(ctx, request.name)):
        raise Refusal(_NO_SUCH_LIST)
    if checklist.member != ctx.member.key:
        ctx.require_admin()
    button = PressList(checklist.key, "delete").button("Haan, delete")
    return ctx.say("Poori ", Bold(title(ctx, checklist)), " delete kar dun?", buttons=[[button]])


def press(ctx: RequestContext, request: PressList) -> Done:
    store = Checklists(ctx.chat)
    if not (checklist := next((each for each in store.all() if each.key == request.checklist), None)):
        raise Refusal(STALE_BUTTON)
    if request.item == "delete":
        if checklist.member != ctx.member.key:
            ctx.require_admin()
        store.delete(checklist)
        return Done(ctx.rewrite("List delete kar di."), None)
    ticked = [item for item in store.items(checklist) if str(item.key) == request.item]
    back = _tick(store, checklist, ticked, done=True)
    parts, buttons = _view(ctx, checklist)
    return Done(ctx.rewrite(*parts, buttons=buttons), back)
