"""/therapist: ELIZA. The dialogue drops the act first if someone is in real trouble."""

from gb.chatter.choices import advice
from gb.conversation.candidates import best_of, from_rules, say
from gb.core.context import RequestContext
from gb.core.declarations import Command, Feature
from gb.core.requests import Request, Wording
from gb.core.shared_requests import Confide
from gb.messages import Reply


class StartTherapy(Request, intent="therapist", label="Nakli therapist"):
    """Open a session, which goes on in replies."""


def start(ctx: RequestContext, request: StartTherapy) -> list[Reply]:
    return ctx.say(
        "🛋 Aao, baitho. Kya chal raha hai mann mein? (Reply karo. Asli doctor nahi hoon.)",
        source=Confide.thread,
    )


def listen(ctx: RequestContext, request: Confide) -> list[Reply]:
    if safe_side := advice(request.words, ctx.services.engine.terms):
        return ctx.say(safe_side, source=Confide.thread)
    best = best_of(ctx.chat, from_rules(ctx, ctx.services.therapist, Confide.thread, request.words))
    return say(ctx, best) if best else []


FEATURE = Feature(
    handlers={StartTherapy: start, Confide: listen},
    commands=[
        Command(
            ("therapist",),
            lambda args: Confide(Wording(args.text)) if args.text else StartTherapy(),
            "baat",
            "nakli therapist; reply karte raho",
        )
    ],
)
