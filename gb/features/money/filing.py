"""Decides which circle or trip a payment belongs to."""

from gb.core.context import RequestContext
from gb.features.money.bills import Bill
from gb.features.money.ledger import SPENDING, Ledger
from gb.features.money.requests import Pay
from gb.store.circles import Circle, Circles


def circle_named(ctx: RequestContext, request: Pay) -> Circle | None:
    """The circle that a payment names or is already in; for a new bill, else the speaker's trip."""
    circles = Circles(ctx.chat)
    if named := circles.get(request.sharers.circle or request.circle):
        return named
    if request.key:
        entry = Ledger(ctx.chat).get(request.key)
        return circles.get(entry.circle or 0) if entry else None
    trips = circles.under_way(ctx.now) if request.kind in SPENDING else []
    return next((trip for trip in trips if ctx.member.key in trip.members), None)


def circle_for(ctx: RequestContext, kind: str, bill: Bill) -> int:
    """Choose a circle for a payment that names none: the one whose debt it repays, or with its people."""
    circles, ledger, paise = Circles(ctx.chat).all(), Ledger(ctx.chat), sum(bill.paid.values())
    people = {*bill.paid, *bill.terms}
    if kind != "transfer":
        # A trip that is over takes no more bills, though its people go on sharing some.
        return next((c.key for c in circles if set(c.members) == people and not c.is_trip), 0)
    # Someone who owes 333 sends 350, and the extra belongs to no other circle.
    owed_in_all = -sum(ledger.balances().get(party, 0) for party in bill.paid)
    repaid = min(paise, owed_in_all) if owed_in_all > 0 else paise
    for circle in (circle for circle in circles if people <= set(circle.members)):
        balances = ledger.balances(circle.key)
        owes, is_owed = (sum(balances.get(party, 0) for party in side) for side in (bill.paid, bill.terms))
        # Repayments are rounded to the rupee.
        if min(-owes, is_owed) > max(0, repaid - 100 * len(people)):
            return circle.key
    return 0
