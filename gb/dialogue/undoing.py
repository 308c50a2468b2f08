"""`undo`, `chai wala hata do`: drops a question, takes back an action, or removes a named thing."""

from gb.core.context import RequestContext
from gb.core.requests import Caution, Done, Refusal, Request
from gb.core.shared_requests import Restore
from gb.core.wording import shorten
from gb.dialogue import answers, stored_things, thresholds
from gb.dialogue.acting import carry_out
from gb.dialogue.exchanges import Exchange, Exchanges
from gb.messages import Reply

_MOST_OFFERED = 6


class Undo(Request, intent="undo", label="Undo karo", caution=Caution.COSTLY, answers_posts=True):
    """Take back the member's last action, or remove the thing that `which` names."""

    which: str = ""
    #: The name or number of a removed note or incident to bring back.
    subject: str = ""


def _take_back(ctx: RequestContext, exchange: Exchange) -> list[Reply]:
    assert exchange.undo
    try:
        outcome = ctx.services.registry.dispatch(ctx, exchange.undo)
    except Refusal as refusal:
        outcome = ctx.refuse(refusal)
        if exchange.member != ctx.member.key:
            return outcome
    # Even if it was refused, or it would stand in the way of every earlier action.
    Exchanges(ctx).remove(exchange)
    return outcome.replies if isinstance(outcome, Done) else outcome or []


def _remove_named(ctx: RequestContext, which: str) -> list[Reply] | None:
    found = stored_things.named(ctx, which)
    # Of several that are alike, the latest is the mistake.
    if len({thing.words for thing in found}) == 1:
        return carry_out(ctx, found[0].removal)
    buttons = [[t.removal.button(shorten(ctx.quoter.masked(t.words), 40))] for t in found[:_MOST_OFFERED]]
    return ctx.say("Kaun sa hataun?", buttons=buttons) if found else None


def undo(ctx: RequestContext, request: Undo) -> list[Reply] | None:
    if request.which:
        return _remove_named(ctx, request.which)
    table = Exchanges(ctx)
    replied = table.replied_to()
    questions = answers.open_questions(ctx)
    candidates = replied or table.own(thresholds.UNDO)
    last = next((each for each in candidates if each.undo or each in questions), None)
    if last and not request.subject:
        if last in questions:
            return answers.withdraw(ctx, last)
        if last.member != ctx.member.key and (thing := stored_things.made_by(ctx, last)):
            return carry_out(ctx, thing.removal)
        # Someone may have overwritten this member's note since.
        restored = None if replied else ctx.delegate(Restore(own_since=last.time))
        return restored or _take_back(ctx, last)
    return ctx.delegate(Restore(request.subject))
