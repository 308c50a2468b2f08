"""/merge: shows whose the imported names are, and lets members claim, link and unlink them."""

from gb.core.arguments import Arguments
from gb.core.context import RequestContext
from gb.core.declarations import Command, Feature
from gb.core.imported_names import PAGE, ClaimName, UnlinkName, claim_buttons, overview, unlink_buttons
from gb.core.requests import STALE_BUTTON, Caution, Missing, Refusal, Request
from gb.core.shared_requests import DISMISS
from gb.messages import Bold, Code, Reply
from gb.store.links import CannotMerge, Link, Links, Obstacle
from gb.store.members import Members
from gb.values.people import People

_USAGE = "Ek hi insaan ke naam, beech mein = laga ke: /merge @ravi = Ravi College"
_OBSTACLES = {
    Obstacle.SAME: "Yeh toh pehle se ek hi hain.",
    Obstacle.GB: "Main akela hi theek hoon. Mujhe kisi mein mat milao.",
    Obstacle.ACCOUNTS: "Yeh alag-alag Telegram accounts hain. Sirf import se aaye naam jod sakta hoon.",
}
_MOST_NAMES = 10


class ShowImportedNames(Request):
    """List a page of the imported names."""

    page: str = ""


class Merge(Request, caution=Caution.COSTLY):
    """Make these members one."""

    names: tuple[People, ...] = ()


class SuggestMerge(Request, intent="merge", label="Naam merge karo", caution=Caution.COSTLY):
    """Spell out the command that merges these members. A merge can erase messages, so speech never does."""

    who: People = People()


def show(ctx: RequestContext, request: ShowImportedNames) -> list[Reply]:
    text, buttons = overview(ctx.chat, request.page, ctx.member)
    return ctx.say(text or f"Import se aaya koi naam nahi hai. {_USAGE}", buttons=buttons)


def merge(ctx: RequestContext, request: Merge) -> list[Reply]:
    ctx.require_admin()
    members = [member for name in request.names for member in ctx.members(People(name.named))]
    if not 2 <= len(members) <= _MOST_NAMES:
        raise Refusal(_USAGE)
    try:
        kept = Links(ctx.chat).merge(members)
    except CannotMerge as error:
        raise Refusal(_OBSTACLES[error.reason]) from None
    links = [link for link in Links(ctx.chat).all() if link.member == kept.key]
    return ctx.say("Ho gaya. Ab yeh sab ek hi hain: ", Bold(kept.name), buttons=unlink_buttons(links[:PAGE]))


def suggest(ctx: RequestContext, request: SuggestMerge) -> list[Reply]:
    ctx.require_admin()
    if len(members := ctx.members(People(request.who.named))) < 2:
        raise Missing("who", "Kaun se naam ek hi insaan ke hain? Dono batao.")
    labels = Members(ctx.chat).labels()
    names = " = ".join(labels[member.key] for member in members[:_MOST_NAMES])
    return ctx.say("Pakka ho toh bhejo: ", Code(f"/merge {names}"))


def claim(ctx: RequestContext, request: ClaimName) -> list[Reply]:
    members = Members(ctx.chat)
    name = members.by_key(request.name)
    if not name or name.user_id is not None:
        raise Refusal("Yeh naam pehle hi kisi ka ho chuka. /merge mein dekho.")
    label = members.labels()[name.key]
    if ctx.member.forgotten and request.confirmed_by != ctx.member.key:
        yes = ClaimName(name.key, ctx.member.key).button("Haan, main hoon")
        question = (
            f"{ctx.member.name}, tumne /forgetme kiya hai, toh “{label}” ke messages bhi mit jaayenge. Pakka?"
        )
        return ctx.say(question, buttons=[[yes, DISMISS]])
    Links(ctx.chat).merge([ctx.member, name])
    if ctx.member.forgotten:
        return ctx.rewrite(f"“{label}” ke messages bhi mita raha hoon.")
    buttons = unlink_buttons([Link(name.full_name, ctx.member.key, "chosen")])
    return ctx.say(f"Import wala “{label}” ab {ctx.member.name} hai.", buttons=buttons)


def unlink(ctx: RequestContext, request: UnlinkName) -> list[Reply]:
    links = Links(ctx.chat)
    if not (link := next((each for each in links.all() if UnlinkName.of(each) == request), None)):
        raise Refusal(STALE_BUTTON)
    if link.member != ctx.member.key:
        ctx.require_admin()
    name = links.undo(link)
    news = f"Import wala “{Members(ctx.chat).labels()[name.key]}” phir se alag hai. Jiska hai, woh dabaye."
    return ctx.say(news, buttons=claim_buttons(ctx.chat, [name]))


def _person(args: Arguments, name: str) -> People:
    """Read one side of `a = b`. Labels come first, since they tell an imported name from its namesake."""
    members = Members(args.roster.chat)
    exact = [] if name in args.roster.picked else members.labelled(name)
    if len(exact) > 1:
        labels = members.labels()
        raise Refusal("Kaun sa? Poora likho: " + ", ".join(labels[m.key] for m in exact[:_MOST_NAMES]))
    return People((exact[0].key,)) if exact else args.person(name)


def _merge(args: Arguments) -> Request:
    if not args.text or args.text.isdecimal():
        return ShowImportedNames(args.text)
    names = [name.strip() for name in args.text.split("=")]
    if not 2 <= len(names) <= _MOST_NAMES or not all(names):
        raise Refusal(_USAGE)
    return Merge(tuple(_person(args, name) for name in names))


FEATURE = Feature(
    handlers={
        ShowImportedNames: show,
        Merge: merge,
        SuggestMerge: suggest,
        ClaimName: claim,
        UnlinkName: unlink,
    },
    commands=[
        Command(
            ("merge",),
            _merge,
            "[naam = naam]",
            "import ke naam: apna claim karo",
            "Admins kisi ke bhi naam jod sakte hain: /merge @ravi = Ravi College",
        )
    ],
    chores=[lambda ctx: Links(ctx.chat).refresh()],
)
