"""/merge: one person's several names, as imports bring them, become one member."""

from gb.features.common.context import MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.formatting import shorten
from gb.features.common.heard import Heard
from gb.messages import Bold, Reply
from gb.store.members import CannotMerge, Member, Members, Obstacle

_USAGE = "Ek hi insaan ke naam, beech mein = laga ke: /merge @ravi = Ravi College"
_OBSTACLES = {
    Obstacle.SAME: "Yeh toh pehle se ek hi hain.",
    Obstacle.GB: "Main akela hi theek hoon. Mujhe kisi mein mat milao.",
    Obstacle.ACCOUNTS: "Yeh alag-alag Telegram accounts hain. Sirf import se aaye naam jod sakta hoon.",
}
_MOST_NAMES = 10


def merge(ctx: MessageContext) -> list[Reply]:
    ctx.require_admin()
    names = [name.strip() for name in ctx.args.split("=")]
    if not 2 <= len(names) <= _MOST_NAMES or not all(names):
        raise Refusal(_USAGE)
    people = [_one(ctx, name) for name in names]
    try:
        kept = Members(ctx.chat).merge(people)
    except CannotMerge as error:
        raise Refusal(_OBSTACLES[error.reason]) from None
    return ctx.say("Ho gaya. Ab yeh sab ek hi hain: ", Bold(kept.name))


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


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    """A merge cannot be undone, so GB spells out the command and leaves it to be sent."""
    ctx.require_admin()
    if len(heard.names) < 2:
        raise Refusal(_USAGE)
    names = " = ".join(name.typed for name in heard.names[:_MOST_NAMES])
    return ctx.say(f"Merge ka undo nahi hota. Pakka ho toh bhejo: /merge {names}")


FEATURE = Feature(
    commands=[Command(("merge",), merge, "naam = naam", "ek insaan ke kai naam jodo", for_admins=True)],
    intents=[Intent("merge", asked, "Naam merge karo", "merge", costly=True)],
)
