"""/merge: shows whose the imported names are, and lets members claim, link and unlink them."""

from collections.abc import Sequence
from zlib import crc32

from gb.features.common.context import STALE_BUTTON, ButtonContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.formatting import in_rows, page_of, shorten
from gb.features.common.heard import Heard
from gb.messages import Bold, Button, Code, Reply
from gb.store.chats import Chat
from gb.store.labels import shown_name
from gb.store.links import CannotMerge, Link, Links, Obstacle
from gb.store.members import Member, Members

_USAGE = "Ek hi insaan ke naam, beech mein = laga ke: /merge @ravi = Ravi College"
_OBSTACLES = {
    Obstacle.SAME: "Yeh toh pehle se ek hi hain.",
    Obstacle.GB: "Main akela hi theek hoon. Mujhe kisi mein mat milao.",
    Obstacle.ACCOUNTS: "Yeh alag-alag Telegram accounts hain. Sirf import se aaye naam jod sakta hoon.",
}
_MOST_NAMES = 10
_PAGE = 20


def claim_buttons(chat: Chat, names: Sequence[Member]) -> list[list[Button]]:
    labels = Members(chat).labels()
    return in_rows([Button(f"🙋 {shorten(labels[m.key], 24)}", f"link:claim:{m.key}") for m in names], 3)


def _undo_button(link: Link) -> Button:
    # An imported name has no key of its own once it is linked, and may be too long for a button's data.
    return Button(f"✂️ {shorten(shown_name(link.name), 24)}", f"link:undo:{crc32(link.name.encode())}")


def overview(chat: Chat, page: str = "", asker: Member | None = None) -> tuple[str, list[list[Button]]]:
    """One page of the imported names, unclaimed first, with a button for each. Empty if none exist."""
    links, labels = Links(chat), Members(chat).labels()
    if not (names := [*links.unclaimed(asker), *links.all()]):
        return "", []
    shown, more = page_of(names, page, _PAGE, "/merge")
    free, linked = [n for n in shown if isinstance(n, Member)], [n for n in shown if isinstance(n, Link)]
    lines = []
    if linked:
        pairs = ", ".join(f"{shown_name(link.name)} = {labels[link.member]}" for link in linked)
        lines.append(f"Import ke yeh naam jod diye: {pairs}. Galat ho toh ✂️ dabao.")
    if free:
        lines.append(f"Yeh kaun hain: {', '.join(labels[m.key] for m in free)}? Apna naam dabao.")
    return "\n".join(lines) + more, claim_buttons(chat, free) + in_rows(list(map(_undo_button, linked)), 3)


def merge(ctx: MessageContext) -> list[Reply]:
    if not ctx.args or ctx.args.isdecimal():
        text, buttons = overview(ctx.chat, ctx.args, ctx.member)
        return ctx.say(text or f"Import se aaya koi naam nahi hai. {_USAGE}", buttons=buttons)
    ctx.require_admin()
    names = [name.strip() for name in ctx.args.split("=")]
    if not 2 <= len(names) <= _MOST_NAMES or not all(names):
        raise Refusal(_USAGE)
    people = [_one(ctx, name) for name in names]
    try:
        kept = Links(ctx.chat).merge(people)
    except CannotMerge as error:
        raise Refusal(_OBSTACLES[error.reason]) from None
    undo = [_undo_button(link) for link in Links(ctx.chat).all() if link.member == kept.key]
    return ctx.say("Ho gaya. Ab yeh sab ek hi hain: ", Bold(kept.name), buttons=in_rows(undo[:_PAGE], 3))


def _one(ctx: MessageContext, name: str) -> Member:
    members = Members(ctx.chat)
    picked = any(e.person and ctx.message.text[e.start : e.end] == name for e in ctx.message.entities)
    found = ctx.named(name) if picked else members.labelled(name) or ctx.named(name)
    if not found:
        raise Refusal(f"“{shorten(name, 40)}” kaun? Is naam ka koi nahi mila.")
    if len(found) > 1:
        labels = members.labels()
        raise Refusal("Kaun sa? Poora likho: " + ", ".join(labels[m.key] for m in found[:_MOST_NAMES]))
    return found[0]


def _claim(ctx: ButtonContext) -> list[Reply]:
    members = Members(ctx.chat)
    name = members.by_key(ctx.number(1))
    if not name or name.user_id is not None:
        raise Refusal("Yeh naam pehle hi kisi ka ho chuka. /merge mein dekho.")
    label = members.labels()[name.key]
    if ctx.member.forgotten and ctx.arg(2) != str(ctx.member.key):
        yes = Button("Haan, main hoon", f"link:claim:{name.key}:{ctx.member.key}")
        question = (
            f"{ctx.member.name}, tumne /forgetme kiya hai, toh “{label}” ke messages bhi mit jaayenge. Pakka?"
        )
        return ctx.say(question, buttons=[[yes, Button("Rehne do", "erase:cancel")]])
    Links(ctx.chat).merge([ctx.member, name])
    if ctx.member.forgotten:
        return ctx.rewrite(f"“{label}” ke messages bhi mita raha hoon.")
    undo = _undo_button(Link(name.full_name, ctx.member.key, "chosen"))
    return ctx.say(f"Import wala “{label}” ab {ctx.member.name} hai.", buttons=[[undo]])


def _undo(ctx: ButtonContext) -> list[Reply]:
    links = Links(ctx.chat)
    if not (link := next((each for each in links.all() if _undo_button(each).data == ctx.press.data), None)):
        raise Refusal(STALE_BUTTON)
    if link.member != ctx.member.key:
        ctx.require_admin()
    name = links.undo(link)
    news = f"Import wala “{Members(ctx.chat).labels()[name.key]}” phir se alag hai. Jiska hai, woh dabaye."
    return ctx.say(news, buttons=claim_buttons(ctx.chat, [name]))


def pressed(ctx: ButtonContext) -> list[Reply]:
    return _claim(ctx) if ctx.arg(0) == "claim" else _undo(ctx)


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    """A merge can erase a forgotten member's messages, so GB spells out the command for an admin to send."""
    ctx.require_admin()
    if len(heard.names) < 2:
        raise Refusal(_USAGE)
    names = " = ".join(name.typed for name in heard.names[:_MOST_NAMES])
    return ctx.say("Pakka ho toh bhejo: ", Code(f"/merge {names}"))


FEATURE = Feature(
    commands=[
        Command(
            ("merge",),
            merge,
            "[naam = naam]",
            "import ke naam: apna claim karo",
            "Admins kisi ke bhi naam jod sakte hain: /merge @ravi = Ravi College",
        )
    ],
    intents=[Intent("merge", asked, "Naam merge karo", "merge", costly=True)],
    buttons={"link": pressed},
    chores=[lambda ctx: Links(ctx.chat).refresh()],
)
