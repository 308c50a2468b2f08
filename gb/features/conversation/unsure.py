"""Torn between two readings, GB offers both. The press carries one out, and teaches it to that chat."""

from collections.abc import Sequence

from gb.features.common.context import STALE_BUTTON, ButtonContext, MessageContext, Refusal
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard, hear
from gb.messages import Button, Message, Reply
from gb.store import codec
from gb.store.log import Log
from gb.store.talk import Talk

_STATE = "unsure"
_SECONDS = 3600


def ask(ctx: MessageContext, heard: Heard, intents: Sequence[Intent]) -> list[Reply]:
    state = {"logged": ctx.logged, "text": heard.text, "message": codec.dump_event(ctx.message)}
    Talk(ctx.chat).keep(ctx.member.key, _STATE, state, ctx.now)
    buttons = [[Button(intent.label, f"mean:{ctx.logged}:{intent.name}")] for intent in intents]
    return ctx.say(
        "Pakka nahi samjha. " + ("Kaun sa karun?" if len(intents) > 1 else "Yeh karun?"),
        buttons=[*buttons, [Button("Kuch nahi", f"mean:{ctx.logged}:")]],
        source="puzzled",
        repeats_members=False,
    )


def pressed(ctx: ButtonContext) -> list[Reply]:
    talk = Talk(ctx.chat)
    state, row = talk.state(ctx.member.key, _STATE, ctx.now - _SECONDS), Log(ctx.chat).get(ctx.number(0))
    if not row or row.blanked or state.get("logged") != row.key:
        raise Refusal("Yeh sawaal tumhare liye nahi tha, ya purana ho gaya.")
    if not ctx.arg(1):
        talk.keep(ctx.member.key, _STATE, {}, ctx.now)
        return ctx.rewrite("Theek, rehne diya.", repeats_members=False)
    intent, message = ctx.services.registry.intents.get(ctx.arg(1)), codec.load_event(state["message"])
    if not intent or not isinstance(message, Message):
        raise Refusal(STALE_BUTTON)
    asked = MessageContext(
        services=ctx.services,
        chat=ctx.chat,
        now=ctx.now,
        member=ctx.member,
        message_id=message.id or None,
        topic=message.topic,
        admin=ctx.admin,
        message=message,
        logged=row.key,
    )
    replies = intent.carry_out(asked, hear(asked, state["text"]))
    talk.keep(ctx.member.key, _STATE, {}, ctx.now)
    if replies is None:
        return ctx.rewrite("Itne se baat nahi bani. Thoda khul ke bolo?", repeats_members=False)
    talk.teach(row.key, intent.name)
    return ctx.rewrite(f"Samjha: {intent.label}", repeats_members=False) + replies


FEATURE = Feature(buttons={"mean": pressed})
