"""/merge: one person's several names, as imports bring them, become one member."""

from gb.features.context import Call, Refusal
from gb.features.wording import shorten
from gb.messages import Bold, Reply
from gb.store.members import CannotMerge, Member, Members, Obstacle

_USAGE = "Ek hi insaan ke naam, beech mein = laga ke: /merge @ravi = Ravi College"
_OBSTACLES = {
    Obstacle.SAME: "Yeh toh pehle se ek hi hain.",
    Obstacle.GB: "Main akela hi theek hoon. Mujhe kisi mein mat milao.",
    Obstacle.ACCOUNTS: "Yeh alag-alag Telegram accounts hain. Sirf import se aaye naam jod sakta hoon.",
}
_MOST_NAMES = 10


def merge(call: Call) -> list[Reply]:
    call.require_admin()
    names = [name.strip() for name in call.args.split("=")]
    if not 2 <= len(names) <= _MOST_NAMES or not all(names):
        raise Refusal(_USAGE)
    people = [_one(call, name) for name in names]
    try:
        kept = Members(call.chat).merge(people)
    except CannotMerge as error:
        raise Refusal(_OBSTACLES[error.reason]) from None
    return call.say("Ho gaya. Ab yeh sab ek hi hain: ", Bold(kept.name))


def _one(call: Call, name: str) -> Member:
    members = Members(call.chat)
    picked = any(e.person and call.message.text[e.start : e.end] == name for e in call.message.entities)
    found = call.named(name) if picked else members.labelled(name) or call.named(name)
    if not found:
        raise Refusal(f"“{shorten(name, 40)}” kaun? Is naam ka koi nahi mila.")
    if len(found) > 1:
        labels = members.labels()
        raise Refusal("Kaun sa? Poora likho: " + ", ".join(labels[m.key] for m in found[:_MOST_NAMES]))
    return found[0]
