"""Picks members by lot. The task is never repeated, so that no draw reads as a claim about anyone."""

import re

from gb.features.common.context import MessageContext, Refusal
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard
from gb.features.plans.exceptions import left_out
from gb.features.reminders import targets
from gb.messages import Bold, Reply
from gb.store.members import Member, Members
from gb.talk import choices

_NUMBERS = {"do": 2, "two": 2, "दो": 2, "teen": 3, "three": 3, "तीन": 3, "char": 4, "chaar": 4, "four": 4}
_NUMBERS |= {"panch": 5, "paanch": 5, "five": 5, "six": 6}
_NUMBER = rf"(\d{{1,4}}|{'|'.join(_NUMBERS)})"
# `do` is also "give", and `8 baje` counts nobody.
_COUNT = re.compile(
    rf"""(?<!\S){_NUMBER}\s+(?:random\s+)?(?:log|band[eo]|jan[eo]|naam|people|persons|members|names|volunteers
    |of\s+us|ko\s|chun|लोग|को)|\b(?:pick|choose|select|draw|koi)\s+(?:any\s+)?{_NUMBER}\b""",
    re.IGNORECASE | re.VERBOSE,
)
#: The asker, as one of the names: `mere aur Ravi`, `Ravi or me`.
_ME_TOO = re.compile(
    r"(?i)\b(?:mujhe?|mere|main|me)\s*(?:,|(?:aur|ya|and|or)\b)|\b(?:aur|ya|and|or) (?:me|main|mujhe?|mere)\b"
)
_AMONG = re.compile(r"(?i)\b(?:(?:me|mein|mai|m)\s*se|between|among|out of)\b")


def _pool(ctx: MessageContext, heard: Heard) -> list[Member]:
    """Those who are named, or else everyone, less the exceptions."""
    if any(len(name.members) > 1 for name in heard.names):
        raise Refusal("Is naam ke ek se zyada log hain. Poora naam ya @username likho.")
    out = left_out(ctx, heard)
    named = [name.members[0] for name in heard.names if name.members[0].key not in out]
    if named and _ME_TOO.search(heard.text):
        named.append(ctx.member)
    if len(named) == 1 and _AMONG.search(heard.text):
        raise Refusal("Inme se ek hi naam pehchana. Baaki ke @username likho.")
    pool = {
        member.key: member for member in (named if len(named) > 1 else [*targets.active(ctx), ctx.member])
    }
    return [m for key, m in pool.items() if key not in out and (not m.quiet or key == ctx.member.key)]


def pick(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if safe_side := choices.against_lots(heard.text, ctx.services.engine.terms):
        return ctx.say(safe_side, source="care")
    said = _COUNT.search(heard.text)
    number = (said[1] or said[2]).lower() if said else "1"
    count, pool = _NUMBERS.get(number) or int(number), _pool(ctx, heard)
    if not 0 < count <= targets.MAX_PEOPLE:
        raise Refusal(f"1 se {targets.MAX_PEOPLE} log tak chun sakta hoon.")
    if len(pool) <= count:
        raise Refusal(
            f"{count} chunne ke liye kam se kam {count + 1} log chahiye, aur mere paas {len(pool)} hain."
        )
    labels = Members(ctx.chat).labels()
    drawn = ", ".join(labels[member.key] for member in ctx.services.random.sample(pool, count))
    flourish = ctx.one_of(
        "Sab kismat ka khel hai.", "Random tha, mujhe mat kosna.", "Bas tukka hai, faisla tumhara."
    )
    return ctx.say(f"🎲 {len(pool)} naamon ki parchi daali, nikla: ", Bold(drawn), f". {flourish}")


FEATURE = Feature(intents=[Intent("pick", pick, "Parchi nikalo")])
