"""`nahi 620 tha`, `Neha bhi`, `chai wala 7 baje kar do`, or an edit: changes what GB has stored.

The feature lists the thing as the request that would store it. That is amended, and carried out again.
"""

from dataclasses import replace
from typing import NamedTuple

from gb.core.context import RequestContext
from gb.core.requests import Field, Missing, Request, fields_of
from gb.core.wording import shorten
from gb.dialogue import answers, stored_things, thresholds
from gb.dialogue.acting import carry_out, values_of
from gb.dialogue.amendment import Amend, Amender
from gb.dialogue.exchanges import Exchange, Exchanges
from gb.messages import Reply
from gb.store.quotes import Quotes
from gb.values.numbers import Amount, find_amounts, rupees


class _Sum(NamedTuple):
    """A sum of money in a request, with the field that holds it."""

    field: Field
    amount: Amount


def _amount_lost(before: Request, after: Request) -> _Sum | None:
    """Return the sum of money that the first request has and the second has not, if there is just one."""
    fields = [field for field in fields_of(type(before)).values() if field.type is Amount]
    kept = {amount.hundredths for field in fields for amount in values_of(after, field) if amount.is_money}
    held = (_Sum(field, amount) for field in fields for amount in values_of(before, field) if amount.is_money)
    lost = [each for each in held if each.amount.hundredths not in kept]
    return lost[0] if len(lost) == 1 else None


def _what_changed(before: Request, after: Request) -> str:
    """Return a line that recalls the replaced amount, which the feature's own answer no longer shows."""
    lost = _amount_lost(before, after)
    return f"\n(Pehle {rupees(lost.amount.hundredths)} tha.)" if lost else ""


def _part_or_whole(ctx: RequestContext, before: Request, after: Request) -> Missing | None:
    """Ask for the total, if GB worked that out from several prices and the new amount is nearer to one.

    After `auto 120 aur nashta 300`, only ₹420 is stored, and `auto wala 150 tha` must not replace it.
    """
    lost, gained = _amount_lost(before, after), _amount_lost(after, before)
    if not (lost and gained) or gained.amount.basis or len(values_of(after, gained.field)) != 1:
        return None
    total, new = lost.amount.hundredths, gained.amount.hundredths
    originals = map(Quotes(ctx.chat).original, Exchanges(ctx).messages_that_stored(before))
    said = {found.amount.hundredths for each in originals if each for found in find_amounts(each.text)}
    if total in said or not any(abs(new - part) < abs(new - total) for part in said if part < total):
        return None
    return Missing(lost.field.name, f"{rupees(total)} jod ke bana tha. Ab kul kitne likhun?")


def change(
    ctx: RequestContext,
    before: Request,
    after: Request,
    exchange: Exchange | None,
    doubt: Missing | None = None,
) -> list[Reply] | None:
    """Carry out the changed request. `undo` then reverts the change, or removes the member's last action."""
    if exchange and exchange.member == ctx.member.key:
        resumed = answers.resumed(ctx, exchange) if exchange.request else ctx
        replies = carry_out(resumed, after, exchange, doubt=doubt)
    else:
        replies = carry_out(ctx, after, undo=before, doubt=doubt)
    done = any(each.undo and not each.request for each in Exchanges(ctx).of_message(ctx.logged))
    if replies and done and not replies[-1].has_media:
        replies[-1] = replace(replies[-1], parts=(*replies[-1].parts, _what_changed(before, after)))
    return replies


def _targets(ctx: RequestContext, which: str) -> list[tuple[Request, Exchange | None]]:
    """List the requests that an amendment may be about, each with its exchange if that is the latest."""
    table = Exchanges(ctx)
    recent = table.replied_to() if ctx.reply_to else table.own(thresholds.AMEND)
    # One message can hold two requests.
    latest = [each for each in recent if table.messages(each)[:1] == table.messages(recent[0])[:1]]
    made = [(thing.request, each) for each in latest if (thing := stored_things.made_by(ctx, each))]
    if which:
        return [
            (t.request, next((e for r, e in made if r == t.request), None))
            for t in stored_things.named(ctx, which)
        ]
    if not recent and not ctx.reply_to:
        # With nothing of their own to change, a member means what GB has just done for someone else.
        others = table.of_anyone(thresholds.QUESTION)[:1]
        return [(thing.request, each) for each in others if (thing := stored_things.made_by(ctx, each))]
    return [*((each.request, each) for each in latest if each.request), *made]


def amend(ctx: RequestContext, request: Amend) -> list[Reply] | None:
    return apply(ctx, request, _targets(ctx, request.which))


def apply(
    ctx: RequestContext, request: Amend, targets: list[tuple[Request, Exchange | None]]
) -> list[Reply] | None:
    """Amend the first of these that the new value fits. A field of its own type beats a field of text."""
    amender = Amender(ctx, request)
    for as_text in (False, True):
        fits = [(old, new, e) for old, e in targets if (new := amender.apply(old, as_text=as_text))]
        if len(fits) > 1 and request.which and not any(exchange for _, _, exchange in fits):
            which = shorten(ctx.quoter.masked(request.which), 40)
            return ctx.say(
                f"“{which}” wale {len(fits)} hain, toh kuch nahi badla. Jo badalna hai, us pe reply karo."
            )
        if fits and any(getattr(request, how) for how in ("new", "add", "drop", "doer")):
            before, after, exchange = next((fit for fit in fits if fit[2]), fits[0])
            doubt = _part_or_whole(ctx, before, after) if request.new and not request.old else None
            return change(ctx, before, after, exchange, doubt)
    return None
