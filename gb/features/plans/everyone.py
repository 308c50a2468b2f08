"""Tags everyone who has written lately."""

import re

from gb.features.common.context import MessageContext, Refusal
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard
from gb.features.plans.exceptions import left_out
from gb.features.reminders import targets
from gb.messages import GB, Mention, Part, Reply
from gb.store.members import Members

GAP_MINUTES = 10
_DONT = re.compile(r"(?i)\b(?:mat|don.?t|do not|never|stop|मत)\b")


def call(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if _DONT.search(heard.text.partition(",")[0]):
        return None
    members, now, out = Members(ctx.chat), int(ctx.now), {ctx.member.key, *left_out(ctx, heard)}
    # The wait is the chat's, so it is kept under GB's name and not the asker's.
    gb = members.meet(GB, rename=False)
    if not (people := [member for member in targets.active(ctx) if member.key not in out]):
        raise Refusal(
            "Kisko tag karun? Haal mein bolne walon mein koi aur nahi bacha.", repeats_members=False
        )
    if members.cooling(gb, "everyone", now, GAP_MINUTES * 60):
        names = ", ".join(member.name for member in people[: targets.MAX_PEOPLE])
        raise Refusal(
            f"Abhi toh sabko tag kiya tha. {GAP_MINUTES} minute mein ek hi baar, toh bina ping: {names}"
        )
    members.cool(gb, "everyone", now)
    called = [member.mention() for member in people[: targets.MAX_PEOPLE]]
    parts: list[Part] = [f"📣 {ctx.member.name} ne bulaya hai: "]
    for mention in called:
        parts += [mention, ", "]
    parts.pop()
    if unreached := [name for name in called if not isinstance(name, Mention)]:
        parts.append(f"\n{', '.join(map(str, unreached))} ko sirf import se jaanta hoon, toh ping nahi gaya.")
    if len(people) > len(called):
        parts.append(f"\n{len(people)} mein se sirf un {len(called)} ko, jo sabse haal mein bole.")
    return ctx.say(*parts)


FEATURE = Feature(intents=[Intent("everyone", call, "Sabko tag karo", costly=True)])
