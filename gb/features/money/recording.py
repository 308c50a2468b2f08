"""Writes, changes and removes the ledger's entries."""

from collections.abc import Iterator, Mapping
from typing import Any

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Done, Refusal, Stored
from gb.core.wording import shorten
from gb.features.money.bills import EQUAL, work_out
from gb.features.money.ledger import Entry, Ledger
from gb.features.money.requests import Pay, RecordTransfer, RemoveEntry, SplitAgain
from gb.features.money.shares import Term, settle
from gb.features.money.wording import describe, name_of, purpose
from gb.messages import Button
from gb.store.log import Log
from gb.values.numbers import Amount
from gb.values.people import People

MAX_ENTRIES = 10_000
_LONGEST_PURPOSE = 40


def removal(entry: Entry, *, removed: bool = True) -> RemoveEntry:
    return RemoveEntry(entry.number, removed, entry.time)


def _written(ctx: RequestContext, opening: str, entry: Entry) -> Done:
    undo: list[list[Button]] = [[removal(entry).button("↩️ Undo")]]
    return Done(ctx.say(f"{opening} {describe(ctx, entry)}", buttons=undo), removal(entry), entry.number)


def _require_say(ctx: RequestContext, entry: Entry) -> None:
    if ctx.member.key not in (entry.author, *Ledger(ctx.chat).paid(entry)):
        ctx.require_admin("Entry sirf likhne wala, paise dene wala ya admin badal sakta hai.")


def add(ctx: RequestContext, kind: str, paid: Mapping[int, int], terms: Mapping[int, Term]) -> Entry:
    ledger = Ledger(ctx.chat)
    if ledger.last_number() >= MAX_ENTRIES:
        raise Refusal(f"Hisaab ki copy bhar gayi: {MAX_ENTRIES:,} entries ho chuki hain.")
    return ledger.add(kind, paid, terms, ctx.member.key, ctx.now)


def _safe_purpose(ctx: RequestContext, what: str) -> str:
    """Empty if the words were a spoiler, or are part of a secret in the message that held them."""
    texts = (row.text for key in ctx.sources if (row := Log(ctx.chat).get(key)))
    is_secret = any(what in text and what not in ctx.quoter.masked(text) for text in texts)
    return "" if ctx.spoiler or is_secret else shorten(what, _LONGEST_PURPOSE)


def pay(ctx: RequestContext, request: Pay) -> Done:
    if ctx.anonymous:
        raise Refusal("Anonymous rehke hisaab nahi likha jaata. Apne naam se bolo.")
    ledger, kind = Ledger(ctx.chat), request.kind
    old = ledger.get(request.key) if request.key else None
    if request.key:
        if not old or old.removed:
            raise Refusal("Woh entry ab hai hi nahi.")
        _require_say(ctx, old)
    bill = work_out(ctx, request)
    entry = ledger.rewrite(old._replace(kind=kind), *bill) if old else add(ctx, kind, *bill)
    if not old or request.what != purpose(ctx, old):
        entry = ledger.describe(entry, _safe_purpose(ctx, request.what), ctx.logged or None)
    return _written(ctx, "✏️ Badal diya." if old else "💸 Likh liya.", entry)


def _as_request(ctx: ChatContext, entry: Entry) -> Pay:
    """The request that would write this entry as it stands."""
    ledger = Ledger(ctx.chat)
    paid, terms = ledger.paid(entry), ledger.terms(entry)
    held = [
        (party, Amount(fixed, basis="extra" if weight else ""))
        for party, (fixed, weight) in terms.items()
        if fixed
    ]
    held += [(party, Amount(weight, "x")) for party, (_, weight) in terms.items() if weight not in (0, EQUAL)]
    kind: Any = entry.kind
    each = entry.kind in ("transfer", "debt") and len(terms) > 1 and not held
    return Pay(
        kind,
        sharers=People(tuple(party for party, term in terms.items() if term.weight == EQUAL)),
        payers=tuple(People((party,)) for party in paid),
        amounts=tuple(
            Amount(paise // len(terms), basis="each") if each else Amount(paise) for paise in paid.values()
        ),
        holders=tuple(People((party,)) for party, _ in held),
        shares=tuple(share for _, share in held),
        what=purpose(ctx, entry),
        key=entry.number,
    )


def stored(ctx: ChatContext) -> Iterator[Stored]:
    ledger = Ledger(ctx.chat)
    for entry in ledger.entries():
        request, paid = _as_request(ctx, entry), ledger.paid(entry)
        words = f"{request.what} {sum(paid.values()) / 100:.10g}".strip()
        yield Stored(request, removal(entry), words, {entry.author, *paid, *ledger.shares(entry)})


def remove(ctx: RequestContext, request: RemoveEntry) -> Done:
    if not (entry := Ledger(ctx.chat).get(request.number)):
        raise Refusal("Is number ki koi entry nahi. /hisaab list dekho.")
    if request.time not in (0, entry.time):
        raise Refusal(f"{STALE_BUTTON} /hisaab list dekho.")
    _require_say(ctx, entry)
    if entry.removed == request.removed:
        raise Refusal("Yeh pehle hi ho chuka hai.")
    Ledger(ctx.chat).set_removed(entry, request.removed)
    who = name_of(ctx, ctx.member.key)
    if not request.removed:
        return _written(ctx, f"{who} ne wapas likha:", entry)
    back = removal(entry, removed=False)
    return Done(
        ctx.say(f"{who} ne hata diya: {describe(ctx, entry)}", buttons=[[back.button("Wapas likho")]]), back
    )


def record_transfer(ctx: RequestContext, request: RecordTransfer) -> Done:
    debtor, creditor, paise = transfer = request.debtor, request.creditor, request.paise
    if transfer not in settle(Ledger(ctx.chat).balances()):
        raise Refusal(STALE_BUTTON)
    if ctx.member.key not in (debtor, creditor):
        ctx.require_admin()
    return _written(ctx, "💸 Likh liya.", add(ctx, "transfer", {debtor: paise}, {creditor: Term(0, EQUAL)}))


def split_again(ctx: RequestContext, request: SplitAgain) -> Done:
    ledger = Ledger(ctx.chat)
    if not (entry := next((each for each in ledger.billed_twice() if each.number == request.number), None)):
        raise Refusal(STALE_BUTTON)
    _require_say(ctx, entry)
    ledger.rewrite(entry, ledger.paid(entry), dict.fromkeys(ledger.shares(entry), Term(0, EQUAL)))
    return Done(ctx.say(f"Phir se baanta: {describe(ctx, entry)}"), None)
