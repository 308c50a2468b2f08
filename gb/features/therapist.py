"""/therapist: ELIZA, who drops the act when someone speaks of harming themselves."""

from gb.features.context import Call
from gb.features.lines import best_of, from_rules, say
from gb.messages import Reply
from gb.store.talk import Talk
from gb.talk.choices import advice
from gb.talk.distress import CARE, is_distress

STILL_HERE = (
    "Main sirf ek bot hoon, par tumhari baat zaroori hai. Kisi apne ko abhi call ya message karo, "
    "ya Tele-MANAS 14416 pe baat karo."
)


def therapist(call: Call) -> list[Reply]:
    if is_distress(call.args, call.services.engine.terms):
        return care(call)
    if not call.args:
        return call.say(
            "🛋 Aao, baitho. Kya chal raha hai mann mein? (Reply karo. Asli doctor nahi hoon.)",
            talk="therapist",
        )
    return session(call, call.args)


def session(call: Call, text: str) -> list[Reply]:
    if safe_side := advice(text, call.services.engine.terms):
        return call.say(safe_side, talk="therapist")
    best = best_of(call.chat, from_rules(call, call.services.therapist, "therapist", text))
    return say(call, best) if best else []


def care(call: Call) -> list[Reply]:
    Talk(call.chat).keep(call.member.key, "therapist", {}, call.now)
    return call.say(CARE, talk="care")
