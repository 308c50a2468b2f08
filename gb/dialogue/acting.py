"""Carries out a request, however it was made, and asks for whatever it lacks."""

from dataclasses import replace
from typing import Any

from gb.core.context import RequestContext
from gb.core.requests import Caution, Done, Field, Missing, Refusal, Request, fields_of
from gb.core.wording import in_rows, shorten
from gb.dialogue.exchanges import Exchange, Exchanges
from gb.messages import Button, Reply
from gb.store.members import Members
from gb.values.circles import sounds_like_a_circle
from gb.values.people import People, Roster

#: The source of GB's answers to requests in plain words. A reply to one is meant for GB.
TASK = "task"
_MOST_CHOICES = 8


def values_of(request: Request, field: Field) -> tuple[Any, ...]:
    """A field's value as a tuple, whether it takes one value or many."""
    value = getattr(request, field.name)
    return value if field.many else (value,) if value else ()


def require_clear(ctx: RequestContext, request: Request) -> None:
    """Ask about any name that fits no member, or several."""
    for field in fields_of(type(request)).values():
        groups: tuple[People, ...] = values_of(request, field) if field.type is People else ()
        if request.caution is Caution.COSTLY and (either := [people for people in groups if people.either]):
            labels = Members(ctx.chat).labels()
            raise Missing(field.name, "Inmein se kaun?", [labels[key] for key in either[0].named])
        for name in (name for people in groups for name in people.unclear):
            labels, shown = Members(ctx.chat).labels(), shorten(name, 40)
            if namesakes := Roster(ctx.chat, ctx.services.engine).named(name):
                raise Missing(field.name, f"Kaun sa {shown}?", [labels[member.key] for member in namesakes])
            if sounds_like_a_circle(name):
                hint = "Hamesha ke liye aise sikhao: GB flat wale matlab main, Ravi aur Kabir"
                raise Missing(field.name, f"“{shown}” mein kaun-kaun? Naam batao.\n({hint})")
            raise Missing(field.name, f"“{shown}” kaun? Yeh naam yahan nahi dekha. Naam ya @username batao.")


def _require_fields(request: Request) -> None:
    for field in fields_of(type(request)).values():
        if field.question and not getattr(request, field.name):
            raise Missing(field.name, field.question)


def _ask(
    ctx: RequestContext, request: Request, missing: Missing, exchange: Exchange | None, undo: Request | None
) -> list[Reply]:
    choices = missing.choices[:_MOST_CHOICES]
    key = Exchanges(ctx).wait(exchange, missing.keep or request, missing.field, choices, undo)
    buttons = [Button(shorten(choice, 30), f"answer:{key}:{at}") for at, choice in enumerate(choices)]
    # In privacy mode, Telegram shows GB only replies.
    hint = "\n(Is message pe reply karo.)" * ctx.services.privacy_mode
    return ctx.rewrite(missing.question, hint, buttons=in_rows(buttons, 2), source=TASK)


def carry_out(
    ctx: RequestContext,
    request: Request,
    exchange: Exchange | None = None,
    *,
    doubt: Missing | None = None,
    undo: Request | None = None,
) -> list[Reply] | None:
    """Return GB's replies, or None if every handler declines.

    `exchange` is the one that this continues. `doubt` is asked before anything is done. `undo` replaces
    the way back that the handler gives.
    """
    try:
        if doubt:
            raise doubt
        require_clear(ctx, request)
        _require_fields(request)
        outcome = ctx.services.registry.dispatch(ctx, request)
    except Missing as missing:
        # Too weak a guess to ask questions about.
        if request.caution in (Caution.CHECKED, Caution.BANTER) and not exchange and not doubt:
            return None
        return _ask(ctx, request, missing, exchange, undo)
    except Refusal as refusal:
        return ctx.refuse(refusal)
    if isinstance(outcome, Done):
        undo = undo or (exchange.undo if exchange else None) or outcome.undo
        Exchanges(ctx).finish(exchange, request, replace(outcome, undo=undo))
        if len(outcome.people) > 1:
            ctx.roster.remember(outcome.people, ctx.now)
        return outcome.replies
    if exchange and outcome is not None:
        Exchanges(ctx).drop_question(exchange)
    return outcome


def as_task(replies: list[Reply]) -> list[Reply]:
    """Mark replies as answers to a request, so that a member's reply to one is taken as meant for GB."""
    return [replace(reply, source=reply.source or TASK) for reply in replies]
