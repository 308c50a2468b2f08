"""/therapist: ELIZA, who drops the act when someone speaks of harming themselves."""

from gb.features.common.context import MessageContext
from gb.features.common.declaration import Command, Feature
from gb.features.conversation.candidates import best_of, from_rules, say
from gb.messages import Reply
from gb.store.talk import Talk
from gb.talk.choices import advice
from gb.talk.distress import CARE, is_distress

STILL_HERE = (
    "Main sirf ek bot hoon, par tumhari baat zaroori hai. Kisi apne ko abhi call ya message karo, "
    "ya Tele-MANAS 14416 pe baat karo."
)


def therapist(ctx: MessageContext) -> list[Reply]:
    if is_distress(ctx.args, ctx.services.engine.terms):
        return care(ctx)
    if not ctx.args:
        return ctx.say(
            "🛋 Aao, baitho. Kya chal raha hai mann mein? (Reply karo. Asli doctor nahi hoon.)",
            source="therapist",
        )
    return session(ctx, ctx.args)


def session(ctx: MessageContext, text: str) -> list[Reply]:
    if safe_side := advice(text, ctx.services.engine.terms):
        return ctx.say(safe_side, source="therapist")
    best = best_of(ctx.chat, from_rules(ctx, ctx.services.therapist, "therapist", text))
    return say(ctx, best) if best else []


def care(ctx: MessageContext) -> list[Reply]:
    Talk(ctx.chat).keep(ctx.member.key, "therapist", {}, ctx.now)
    return ctx.say(CARE, source="care")


FEATURE = Feature(commands=[Command(("therapist",), therapist, "baat", "nakli therapist; reply karte raho")])
