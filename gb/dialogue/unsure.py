"""Offers the likeliest readings on buttons. The press carries one out, and teaches it to that chat."""

from collections.abc import Sequence

from gb.core.context import RequestContext
from gb.core.message_context import MessageContext
from gb.core.requests import STALE_BUTTON, Refusal, Request
from gb.dialogue import thresholds
from gb.dialogue.acting import as_task, carry_out
from gb.messages import Message, Reply
from gb.store import codec
from gb.store.log import Log
from gb.store.talk import Talk
from gb.understanding.heard import Heard, hear
from gb.understanding.resolver import resolve

_STATE = "unsure"


class Mean(Request, button="mean"):
    """Say which intent a logged message had; none, to drop it."""

    message: int = 0
    meaning: str = ""


def ask(ctx: MessageContext, heard: Heard, kinds: Sequence[type[Request]]) -> list[Reply]:
    state = {"logged": ctx.logged, "text": heard.text, "message": codec.dump_event(ctx.message)}
    Talk(ctx.chat).keep(ctx.member.key, _STATE, state, ctx.now)
    buttons = [[Mean(ctx.logged, kind.intent).button(kind.label)] for kind in kinds]
    return ctx.say(
        "Pakka nahi samjha, toh abhi kuch nahi kiya. "
        + ("Kaun sa karun?" if len(kinds) > 1 else "Yeh karun?"),
        buttons=[*buttons, [Mean(ctx.logged).button("Kuch nahi")]],
        source="puzzled",
        repeats_members=False,
    )


def mean(ctx: RequestContext, request: Mean) -> list[Reply]:
    talk, row = Talk(ctx.chat), Log(ctx.chat).get(request.message)
    state = talk.state(ctx.member.key, _STATE, ctx.now - thresholds.QUESTION_BY_REPLY)
    if not row or row.blanked or state.get("logged") != row.key:
        raise Refusal("Yeh sawaal tumhare liye nahi tha, ya purana ho gaya.")
    if not request.meaning:
        talk.keep(ctx.member.key, _STATE, {}, ctx.now)
        return ctx.rewrite("Theek, rehne diya.", repeats_members=False)
    kind, message = ctx.services.registry.intents.get(request.meaning), codec.load_event(state["message"])
    if not kind or not isinstance(message, Message):
        raise Refusal(STALE_BUTTON)
    asked = MessageContext.of(ctx.services, ctx.chat, ctx.now, ctx.member, message, row.key, ctx.admin)
    reading = resolve(hear(asked, state["text"]), kind)
    replies = carry_out(asked, reading.request, doubt=reading.doubt)
    talk.keep(ctx.member.key, _STATE, {}, ctx.now)
    if replies is None:
        return ctx.rewrite(
            "Itne se baat nahi bani, toh kuch nahi kiya. Thoda khul ke bolo?", repeats_members=False
        )
    talk.teach(row.key, kind.intent)
    return ctx.rewrite(f"Samjha: {kind.label}", repeats_members=False) + as_task(replies)
