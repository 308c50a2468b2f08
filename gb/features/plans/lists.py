"""/list: shared lists, to add to and tick off."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gb.features.common.context import STALE_BUTTON, ButtonContext, MemberContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, as_command
from gb.features.common.formatting import shorten
from gb.features.common.heard import Heard
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Button, Part, Reply
from gb.quoting.rule import Quoter
from gb.store.checklists import Checklist, Checklists, Item
from gb.talk.checklists import ListRequest, asks_what_remains, read, with_word_list

MAX_LISTS, MAX_ITEMS = 20, 50
MAX_NAME, MAX_ITEM = 30, 60
_MAX_REQUEST = 1_000
_MOST_BUTTONS = 12
#: For this many seconds after its last use, a list is "the list".
_LATEST = 86_400
#: For this many, `kya baaki hai` is about it.
_IN_USE = 3 * 3600
_DONT = re.compile(
    r"(?i)\b(?:mat (?:ka?r|da+l|hat|likh|jod|add|nikal|tick)\w*"
    r"|(?:ka?r|da+l|hata)\w* mat$|don.?t|do not|मत)\b"
)
_VERBS = {verb: verb for verb in ("add", "tick", "untick", "remove")} | {"del": "remove", "delete": "remove"}
#: `list me doodh likh lo` is also how a note is dictated.
_ADDING = ("list_change", "remember")
_USAGE = "Aise: /list packing add charger, towel"


def _key(ctx: MemberContext, text: str) -> tuple[str, ...]:
    """The same for variants of spelling, and for plurals."""
    tokens = [token for token in tokenise(text) if token.kind is not Kind.EMOJI]
    words = (t.word.removesuffix("s") if len(t.word) > 3 else t.word for t in tokens)
    return tuple(map(ctx.services.engine.terms.key, words)) or (text,)


def _masked(ctx: MemberContext, text: str) -> str:
    return Quoter(ctx.chat, ctx.services.engine.terms).masked(text)


def _title(ctx: MemberContext, checklist: Checklist) -> str:
    return f"{_masked(ctx, checklist.name)} list" if checklist.name else "List"


def _named(ctx: MemberContext, name: str) -> Checklist | None:
    """`manali` finds `manali trip`, unless it begins another name too."""
    key, lists = _key(ctx, name), [(_key(ctx, each.name), each) for each in Checklists(ctx.chat).all()]
    fits = [each for own, each in lists if own == key] or [e for own, e in lists if own[: len(key)] == key]
    return fits[0] if len(fits) == 1 else None


def _which(ctx: MemberContext, lists: Sequence[Checklist]) -> Refusal:
    return Refusal("Kaun si list? Naam ke saath phir bolo: " + ", ".join(_title(ctx, each) for each in lists))


def _meant(ctx: MemberContext, name: str | None) -> Checklist | None:
    if name:
        return _named(ctx, name)
    lists = Checklists(ctx.chat).all()
    if len(lists) > 1 and ctx.now - lists[0].used > _LATEST:
        raise _which(ctx, lists)
    return lists[0] if lists else None


def _view(ctx: MemberContext, checklist: Checklist) -> tuple[list[Part], list[list[Button]]]:
    store, quoter = Checklists(ctx.chat), Quoter(ctx.chat, ctx.services.engine.terms)
    store.use(checklist, int(ctx.now))
    shown = [(item, quoter.masked(item.text)) for item in store.items(checklist)]
    lines = "".join(f"\n{'✅' if item.done else '▫️'} {text}" for item, text in shown)
    buttons = [
        Button(f"✓ {shorten(text, 20)}", f"list:{checklist.key}:{item.key}")
        for item, text in shown
        if not item.done
    ][:_MOST_BUTTONS]
    rows = [buttons[at : at + 2] for at in range(0, len(buttons), 2)]
    return [Bold(_title(ctx, checklist)), lines or "\nAbhi khaali hai."], rows


def _show(ctx: MemberContext, checklist: Checklist, remark: str = "") -> list[Reply]:
    parts, buttons = _view(ctx, checklist)
    return ctx.say(*([f"{remark}\n"] if remark else []), *parts, buttons=buttons)


def _overview(ctx: MemberContext) -> list[Reply]:
    store, lines = Checklists(ctx.chat), []
    for checklist in store.all():
        items = store.items(checklist)
        lines.append(f"{_title(ctx, checklist)}: {len(items)} mein se {sum(not i.done for i in items)} baaki")
    return ctx.say("\n".join(lines) or f"Abhi koi list nahi hai. {_USAGE}")


def _add(ctx: MessageContext, request: ListRequest) -> list[Reply]:
    store, name, now = Checklists(ctx.chat), request.name or "", int(ctx.now)
    if any(entity.kind == "spoiler" for entity in ctx.message.entities):
        raise Refusal("List sabko dikhegi, toh bina spoiler ke likho.")
    if not request.items and not (request.verb == "new" and name):
        raise Refusal(f"Kis list mein kya daalun? {_USAGE}")
    if len(name) > MAX_NAME or any(len(text) > MAX_ITEM for text in request.items):
        raise Refusal(f"List ka naam {MAX_NAME} akshar tak, aur har cheez {MAX_ITEM} tak. Kuch nahi joda.")
    # Split into items, a secret would lose the words that give it away.
    if len(request.items) > 1 and _masked(ctx, request.rest) != request.rest:
        raise Refusal("Isme kuch password jaisa hai, toh kuch nahi joda. Uske liye /yk hai.")
    checklist = _meant(ctx, name)
    if not checklist and len(store.all()) >= MAX_LISTS:
        raise Refusal(f"{MAX_LISTS} lists ho gayi. Pehle ek hatao: /list naam delete")
    present = {_key(ctx, item.text): item for item in store.items(checklist)} if checklist else {}
    asked: dict[tuple[str, ...], str] = {}
    for text in request.items:
        asked.setdefault(_key(ctx, text), text)
    if len(present.keys() | asked.keys()) > MAX_ITEMS:
        raise Refusal(f"Ek list mein {MAX_ITEMS} cheezein hi aati hain. Kuch nahi joda.")
    remark = "" if checklist else "Nayi list bana di. "
    checklist = checklist or store.make(name, ctx.member.key, ctx.logged, now)
    for key, text in asked.items():
        if key in present:
            store.tick(present[key], done=False)
        else:
            store.add(checklist, text, ctx.member.key, ctx.logged, now)
    if new := len(asked.keys() - present.keys()):
        remark += f"{new} add ki. "
    if old := len(asked) - new:
        remark += f"{old} pehle se list mein."
    return _show(ctx, checklist, remark.strip())


def _find(ctx: MemberContext, checklist: Checklist, request: ListRequest) -> list[Item]:
    """All the items that it names, or none. `atta` finds `2 kg atta`, unless it fits another too."""
    items = [(_key(ctx, item.text), item) for item in Checklists(ctx.chat).items(checklist)]
    found = []
    for key in (_key(ctx, text) for text in request.items):
        fits = [item for own, item in items if own == key] or [i for own, i in items if set(key) <= set(own)]
        if len(fits) != 1:
            return []
        found += fits
    return found


def _holders(ctx: MemberContext, request: ListRequest) -> list[Checklist]:
    lists = [_named(ctx, request.name)] if request.name else Checklists(ctx.chat).all()
    return [each for each in lists if each and _find(ctx, each, request)]


def _change(ctx: MessageContext, request: ListRequest) -> list[Reply]:
    store, holders = Checklists(ctx.chat), _holders(ctx, request)
    if not holders:
        if not (checklist := _meant(ctx, request.name)):
            raise Refusal("Aisi koi list nahi hai. /list mein sab hain.")
        return _show(ctx, checklist, "Kaun si cheez? Jaise list mein hai, waise likho. Abhi kuch nahi badla.")
    if len(holders) > 1 and holders[0] != _meant(ctx, None):
        raise _which(ctx, holders)
    for item in _find(ctx, holders[0], request):
        if request.verb == "remove":
            store.remove(item)
        else:
            store.tick(item, done=request.verb == "tick")
    return _show(ctx, holders[0], "Hata diya." if request.verb == "remove" else "")


def _delete(ctx: MessageContext, name: str | None) -> list[Reply]:
    """Asks first, since nothing brings a list back."""
    if not (checklist := _meant(ctx, name)):
        raise Refusal("Aisi koi list nahi hai. /list mein sab hain.")
    if checklist.member != ctx.member.key:
        ctx.require_admin()
    button = Button("Haan, delete", f"list:{checklist.key}:delete")
    return ctx.say("Poori ", Bold(_title(ctx, checklist)), " delete kar dun?", buttons=[[button]])


def _carry_out(ctx: MessageContext, request: ListRequest) -> list[Reply]:
    if request.verb in ("add", "new"):
        return _add(ctx, request)
    if request.verb == "remove" and not request.items:
        return _delete(ctx, request.name)
    return _change(ctx, request)


def _check_length(text: str) -> None:
    if len(text) > _MAX_REQUEST:
        raise Refusal(f"Ek baar mein {_MAX_REQUEST} akshar tak. Thoda thoda karke bhejo.")


def _read(ctx: MemberContext, text: str) -> ListRequest:
    _check_length(text)
    return read(text, lambda name: bool(_named(ctx, name)))


def command(ctx: MessageContext) -> list[Reply]:
    if not ctx.args.strip():
        return _overview(ctx)
    _check_length(ctx.args)
    words = ctx.args.split(" ")
    at = next((at for at, word in enumerate(words) if word.partition("\n")[0].lower() in _VERBS), None)
    if at is None:
        if checklist := _named(ctx, ctx.args) or _named(ctx, _read(ctx, ctx.args).name or ctx.args):
            return _show(ctx, checklist)
        raise Refusal(f"Aisi koi list nahi hai. {_USAGE}")
    verb, *rest = " ".join(words[at:]).split(maxsplit=1)
    name, items = " ".join(" ".join(words[:at]).split()).removesuffix(" list"), "".join(rest)
    if verb.lower() == "delete" and not name and _named(ctx, items):
        name, items = items, ""
    return _carry_out(ctx, ListRequest(_VERBS[verb.lower()], name, items))


def pressed(ctx: ButtonContext) -> list[Reply]:
    store = Checklists(ctx.chat)
    if not (checklist := next((each for each in store.all() if each.key == ctx.number(0)), None)):
        raise Refusal(STALE_BUTTON)
    if ctx.arg(1) == "delete":
        if checklist.member != ctx.member.key:
            ctx.require_admin()
        store.delete(checklist)
        return ctx.notice() + ctx.rewrite("List delete kar di.")
    for item in store.items(checklist):
        if item.key == ctx.number(1):
            store.tick(item, done=True)
    parts, buttons = _view(ctx, checklist)
    return ctx.notice() + ctx.rewrite(*parts, buttons=buttons)


def told(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    request = _read(ctx, heard.text)
    if request.verb in ("", "show"):
        request = request._replace(verb=heard.guess.variant.replace("delete", "remove"))
    if _DONT.search(heard.text) or (request.name is None and not _holders(ctx, request)):
        return None
    return _carry_out(ctx, request)


def _implied(ctx: MessageContext, text: str, request: ListRequest) -> ListRequest:
    """A request without the word "list", if it plainly means one: `packing me speaker daal`."""
    if request.name is not None or not (lists := Checklists(ctx.chat).all()):
        return request
    remains = asks_what_remains(text)
    if remains and request.only_asks and ctx.now - lists[0].used < _IN_USE:
        return request._replace(name="")
    names = {_key(ctx, each.name) for each in lists}
    full = _read(ctx, with_word_list(text, lambda name: _key(ctx, name) in names)[:_MAX_REQUEST])
    changes = full.items and (full.verb == "add" or (full.verb in _VERBS and _holders(ctx, full)))
    return (
        full
        if full.name and _named(ctx, full.name) and (changes or (remains and full.only_asks))
        else request
    )


def listen(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """The model cannot know a chat's lists: `charger le liya` is small talk unless a charger is on one."""
    if len(heard.text) > _MAX_REQUEST:
        return None
    request = _implied(ctx, heard.text, _read(ctx, heard.text))
    known = _named(ctx, request.name) if request.name else None
    try:
        asks = request.only_asks or (known and request.verb == "show" and heard.guess.intent == "question")
        if asks and request.name is not None and (checklist := _meant(ctx, request.name)):
            return _show(ctx, checklist)
        if request.only_asks and request.name is not None and heard.guess.intent == "list_change":
            # There is no such list, but someone may have typed one in the chat.
            guesses = sorted(heard.guesses, key=lambda guess: guess.intent != "question")
            return ctx.services.registry.intents["question"].carry_out(ctx, replace(heard, guesses=guesses))
        # `charger le liya?` asks, and `wifi hata do` may mean a note.
        if (
            "?" in heard.text
            or _DONT.search(heard.text)
            or heard.probability("remind") > heard.probability("list_change", "talk")
        ):
            return None
        ticks = request.verb in ("tick", "untick") or (request.verb == "remove" and request.name is not None)
        adds = request.verb in ("add", "new") and request.name is not None and "yaad" not in heard.text
        if (
            (ticks and _holders(ctx, request))
            or (known and request.verb in ("add", "remove"))
            or (adds and heard.guess.intent in _ADDING)
        ):
            return _carry_out(ctx, request)
    except Refusal as refusal:
        return refusal.said(ctx)
    return None


FEATURE = Feature(
    commands=[
        Command(
            ("list",),
            command,
            "packing add charger, towel",
            "sabki shared list",
            "/list: saari lists\n/list packing: dikhao\n/list packing tick towel (ya untick, del)\n"
            "/list packing delete: poori list hatao",
        )
    ],
    intents=[
        Intent("lists", as_command(command), "Saari lists", "list"),
        Intent("list_change", told, "List badlo", "list", costly=True),
    ],
    listeners=[listen],
    buttons={"list": pressed},
)
