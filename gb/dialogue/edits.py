"""Amends what GB stored for a message, when that message is edited."""

from dataclasses import replace

from gb.core.message_context import MessageContext
from gb.core.requests import Caution, Request, fields_of
from gb.dialogue import amending, answers, commands, stored_things, thresholds
from gb.dialogue.acting import as_task, carry_out, values_of
from gb.dialogue.amendment import Amend
from gb.dialogue.exchanges import Exchange, Exchanges
from gb.dialogue.splitting import split
from gb.language.addressing import command_in
from gb.messages import Reply
from gb.understanding.heard import Heard, hear, without_name
from gb.understanding.resolver import resolve
from gb.values.people import People


def _keeping_answers(new: Request, old: Request) -> Request:
    """The edited request, with the key of the old one and whatever later messages had added to it."""
    fields = fields_of(type(new)).values()
    people = [field for field in fields if field.type is People and not field.is_doer]
    # An edit that names anyone names everyone who is meant.
    replaced = people if any(values_of(new, field) for field in people) else []
    kept = [field for field in fields if not values_of(new, field) and field not in replaced]
    return replace(new, **{field.name: getattr(old, field.name) for field in kept})


def _edited_request(ctx: MessageContext, heard: Heard, kind: type[Request]) -> Request | None:
    """What the first message of an exchange asks for now. None if it no longer asks for that kind."""
    if command_in(ctx.message.text):
        request = commands.read(ctx)
        return request if isinstance(request, kind) else None
    best = max(split(ctx, heard) or [heard], key=lambda part: part.probability(kind.intent))
    if best.probability(kind.intent) < thresholds.BARS[Caution.COSTLY].consider:
        return None
    request, doubt = resolve(best, kind)
    return None if doubt else request


def _apply(ctx: MessageContext, heard: Heard, exchange: Exchange) -> list[Reply] | None:
    thing = stored_things.made_by(ctx, exchange)
    if not (old := exchange.request or (thing and thing.request)):
        return None
    sources = Exchanges(ctx).messages(exchange)
    if sources[0] == ctx.logged and (edited := _edited_request(ctx, heard, type(old))):
        # Only what other messages gave is kept, so that deleting words from this one deletes their part.
        key = {"key": getattr(old, "key")} if thing else {}  # noqa: B009
        new = _keeping_answers(edited, old) if len(sources) > 1 else replace(edited, **key)
        return amending.change(ctx, old, new, exchange) if thing else carry_out(ctx, new, exchange)
    if heard.guess.intent == Amend.intent:
        amend = resolve(heard, Amend).request
        # `100 aur jod de` has been added once already, and would count on top of itself.
        is_step = stored_things.numbers_in(f"{amend.add} {amend.drop}")
        return None if is_step else amending.apply(ctx, amend, [(old, exchange)])
    field = fields_of(type(old)).get(exchange.missing)
    if sources[0] != ctx.logged and field and (answer := heard.as_answer(field)):
        return amending.change(
            answers.resumed(ctx, exchange), old, answers.with_answer(old, field, answer), exchange
        )
    return None


def apply(ctx: MessageContext) -> list[Reply]:
    """Apply an edit to whatever its message had asked for. No replies if nothing of that is still stored."""
    if not (exchanges := Exchanges(ctx).of_message(ctx.logged)):
        return []
    heard = hear(ctx, without_name(ctx, ctx.message.text))
    replies = [reply for exchange in reversed(exchanges) for reply in _apply(ctx, heard, exchange) or ()]
    if not replies and any(stored_things.made_by(ctx, exchange) for exchange in exchanges):
        replies = ctx.say(
            "Edit samajh nahi aaya, toh kuch nahi badla. Hatana ho toh bolo: undo", repeats_members=False
        )
    return as_task(replies)
