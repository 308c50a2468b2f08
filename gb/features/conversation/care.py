"""Drops the act when someone is in trouble."""

from gb.features.common.context import MessageContext
from gb.features.common.heard import Heard
from gb.messages import Reply
from gb.store.talk import Talk
from gb.talk.distress import CARE, is_distress

_STILL_HERE = (
    "Main sirf ek bot hoon, par tumhari baat zaroori hai. Kisi apne ko abhi call ya message karo, "
    "ya Tele-MANAS 14416 pe baat karo."
)


def is_needed(ctx: MessageContext, heard: Heard) -> bool:
    return is_distress(heard.text, ctx.services.engine.terms)


def answer(ctx: MessageContext, heard: Heard) -> list[Reply]:
    Talk(ctx.chat).keep(ctx.member.key, "therapist", {}, ctx.now)
    return ctx.say(CARE, source="care")


def carry_on(ctx: MessageContext, heard: Heard) -> list[Reply]:
    """For a reply to GB's kind words."""
    return ctx.say(_STILL_HERE, source="care")
