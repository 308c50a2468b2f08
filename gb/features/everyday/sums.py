"""Arithmetic, percentages and splitting a bill."""

from gb.features.common.context import MessageContext
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard
from gb.messages import Reply
from gb.talk.arithmetic import solve

_SURE = 0.8


def work_out(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    try:
        if answer := solve(heard.text):
            return ctx.say(f"🧮 {answer}")
    except ZeroDivisionError:
        return ctx.say("Zero se divide? Itna bada kaand main nahi karunga.", repeats_members=False)
    if heard.guess.probability < _SURE:
        return None
    excuse = "Yeh hisaab mere bas ka nahi. Aise poochho: 1200 + 450 * 2, ya 4500 ka 18%"
    return ctx.say(excuse, source="puzzled", repeats_members=False)


FEATURE = Feature(intents=[Intent("sum", work_out, "Hisaab lagao")])
