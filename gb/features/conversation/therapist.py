"""/therapist: ELIZA, who drops the act when someone is in real trouble."""

from gb.features.common.context import MessageContext
from gb.features.common.declaration import Command, Feature, Intent, as_command
from gb.features.common.heard import hear
from gb.features.conversation import care
from gb.features.conversation.candidates import best_of, from_rules, say
from gb.messages import Reply
from gb.talk.choices import advice


def therapist(ctx: MessageContext) -> list[Reply]:
    if care.is_needed(ctx, heard := hear(ctx, ctx.args)):
        return care.answer(ctx, heard)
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


FEATURE = Feature(
    commands=[Command(("therapist",), therapist, "baat", "nakli therapist; reply karte raho")],
    intents=[Intent("therapist", as_command(therapist), "Nakli therapist", "therapist")],
)
