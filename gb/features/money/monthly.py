"""Offers each monthly bill on its day, and records it at a tap."""

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Done, Refusal
from gb.features.money import recording
from gb.features.money.bills import Bill
from gb.features.money.ledger import Entry, Ledger, month_of
from gb.features.money.requests import Pay, RecordMonth
from gb.features.money.wording import describe
from gb.language.tokens import tokenise
from gb.messages import Reply, Urgency
from gb.values.times.schedule import add_months

_TWO_MONTHS = 62 * 86400


def _is_paid(ctx: ChatContext, bill: Entry, month: int) -> bool:
    """Whether that month's payment is in the ledger, by a tap or because someone told of it."""
    ledger = Ledger(ctx.chat)
    told = (
        entry
        for entry in ledger.entries(ctx.now - _TWO_MONTHS)
        if entry.kind == "expense" and not entry.month and month_of(ctx.chat.local(entry.time)) == month
    )
    return ledger.is_recorded(bill.key, month) or ledger.amounts(bill) in map(ledger.amounts, told)


def offer_bills(ctx: ChatContext) -> list[Reply]:
    """Offer each bill whose day has come, once a month."""
    today = ctx.chat.local(ctx.now).date()
    ledger, month, replies = Ledger(ctx.chat), month_of(today), []
    for bill in ledger.monthly():
        # A day that GB slept through is made up for, within its month.
        if bill.month < month and today >= add_months(today, 0, bill.day):
            ledger.update(bill, month=month)
            if not _is_paid(ctx, bill, month):
                buttons = [RecordMonth(bill.number, month).button("✅ De diya, likh do")]
                replies += ctx.say(
                    f"📅 Is mahine ka de diya?\n{describe(ctx, bill)}",
                    buttons=[buttons, [recording.removal(bill).button("Ab mat poochho")]],
                    urgency=Urgency.POST,
                    topic=ctx.chat.settings.post_topic,
                )
    return replies


def record_month(ctx: RequestContext, request: RecordMonth) -> Done:
    ledger = Ledger(ctx.chat)
    bill = next((each for each in ledger.monthly() if each.number == request.number), None)
    this_month = month_of(ctx.chat.local(ctx.now))
    if not bill or not month_of(ctx.chat.local(bill.time)) <= request.month <= this_month:
        raise Refusal(STALE_BUTTON)
    if ctx.member.key not in (bill.author, *ledger.paid(bill), *ledger.shares(bill)):
        ctx.require_admin("Yeh wahi likhe jo is kharche mein hai, ya koi admin.")
    if _is_paid(ctx, bill, request.month):
        raise Refusal("Is mahine ka pehle hi likha hai.")
    entry = recording.add(ctx, "expense", Bill(ledger.paid(bill), ledger.terms(bill)), bill.circle or 0)
    entry = ledger.update(
        entry, repeats=bill.key, month=request.month, what=bill.what, message=bill.message, author=bill.author
    )
    return recording.written(ctx, entry)


def pay_or_record_month(ctx: RequestContext, request: Pay) -> Done | None:
    """Record a payment. A new one with no amount may name a monthly bill, whose month it then records."""
    terms = ctx.services.engine.terms
    if request.kind == "expense" and not (request.amounts or request.total or request.shares or request.key):
        ledger, payers = Ledger(ctx.chat), {key for people in request.payers for key in people.named}
        for bill in ledger.monthly():
            is_named = not terms.telling(request.what).isdisjoint(terms.of(tokenise(bill.what)))
            if is_named and payers <= ledger.paid(bill).keys():
                return record_month(ctx, RecordMonth(bill.number, month_of(ctx.chat.local(ctx.now))))
    return recording.pay(ctx, request)
