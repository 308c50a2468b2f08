"""Writes, changes and removes the ledger's entries."""

from collections.abc import Iterator
from typing import Any

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Done, Missing, Refusal, Stored
from gb.core.wording import shorten
from gb.features.money import filing
from gb.features.money.bills import EQUAL, Bill, work_out
from gb.features.money.ledger import Entry, Ledger, month_of
from gb.features.money.requests import Pay, RecordMonth, RecordTransfer, RemoveEntry, SplitAgain
from gb.features.money.shares import Term, apportion, in_whole_rupees, settle
from gb.features.money.wording import describe, in_words, name_of, purpose
from gb.language.tokens import tokenise
from gb.values.circles import CircleKey
from gb.values.numbers import Amount
from gb.values.people import People
from gb.values.times.when import When

MAX_ENTRIES = 10_000
_LONGEST_PURPOSE = 40
#: Seconds within which a like payment may be the same one: told by the same member, and by another.
_TOLD_TWICE, _TOLD_BY_ANOTHER = 12 * 3600, 3 * 86400
_MOST_COMPARED = 30


def removal(entry: Entry, *, removed: bool = True) -> RemoveEntry:
    return RemoveEntry(entry.number, removed, entry.time)


def written(ctx: RequestContext, entry: Entry, opening: str = "💸 Likh liya.") -> Done:
    """Say what an entry now holds, with the way to take it back."""
    ledger, buttons = Ledger(ctx.chat), [removal(entry).button("↩️ Undo")]
    words, people = f"{opening} {describe(ctx, entry)}", list(ledger.shares(entry))
    if entry.kind == "monthly":
        words += "\nUs din poochhunga, aur ek tap se likh dunga. Abhi kisi pe kuch nahi chadha."
        buttons.append(
            RecordMonth(entry.number, month_of(ctx.chat.local(ctx.now))).button("Is mahine ka likho")
        )
    elif entry.kind == "transfer" and not in_whole_rupees(ledger.balances()):
        words += "\nAb sab barabar hai. 🎉"
    return Done(ctx.say(words, buttons=[buttons]), removal(entry), entry.number, people)


def require_name(ctx: RequestContext) -> None:
    if ctx.anonymous:
        raise Refusal("Anonymous rehke hisaab nahi likha jaata. Apne naam se bolo.")


def _require_may_change(ctx: RequestContext, entry: Entry) -> None:
    if ctx.member.key not in (entry.author, *Ledger(ctx.chat).paid(entry)):
        ctx.require_admin("Entry sirf likhne wala, paise dene wala ya admin badal sakta hai.")


def add(ctx: RequestContext, kind: str, bill: Bill, circle: int = 0) -> Entry:
    ledger = Ledger(ctx.chat)
    if ledger.last_number() >= MAX_ENTRIES:
        raise Refusal(f"Hisaab ki copy bhar gayi: {MAX_ENTRIES:,} entries ho chuki hain.")
    circle = circle or filing.circle_for(ctx, kind, bill)
    return ledger.update(
        ledger.add(kind, bill.paid, bill.terms, ctx.member.key, ctx.now), circle=circle or None
    )


def _safe_purpose(ctx: RequestContext, what: str) -> str:
    """The purpose to store: none if the words were a spoiler, or part of a secret in their message."""
    is_secret = any(what in text and what not in masked for text, masked in ctx.sources_with_secrets())
    return "" if ctx.spoiler or is_secret else shorten(what, _LONGEST_PURPOSE)


def _ask_if_repeated(ctx: RequestContext, request: Pay, bill: Bill) -> None:
    """Ask about a payment that looks like a recent one, whichever side told of that."""
    ledger, terms = Ledger(ctx.chat), ctx.services.engine.terms
    amounts = bill.paid, apportion(sum(bill.paid.values()), bill.terms)
    words = set(terms.of(tokenise(request.what)))
    recent = ledger.monthly() if request.kind == "monthly" else ledger.entries(ctx.now - _TOLD_BY_ANOTHER)
    for old in recent[:_MOST_COMPARED]:
        old_words = set(terms.of(tokenise(old.what)))
        is_stale = old.author == ctx.member.key and old.time < ctx.now - _TOLD_TWICE and old.kind != "monthly"
        is_alike = {old.kind, request.kind} <= {"transfer", "debt", "expense"} or old.kind == request.kind
        same_purpose = words & old_words or not (words and old_words)
        if is_alike and same_purpose and not is_stale and ledger.amounts(old) == amounts:
            question = f"Yeh toh likha hua lagta hai: {describe(ctx, old)}\nYeh usse alag hai?"
            raise Missing("is_another", question, ["Haan, alag hai", "Nahi, wahi hai"])


def _ask_who_was_refunded(ctx: RequestContext, request: Pay) -> None:
    """Ask who got a refund, if nobody is named and someone else paid for the thing."""
    ledger, terms = Ledger(ctx.chat), ctx.services.engine.terms
    words = terms.telling(request.what)
    expenses = (entry for entry in ledger.entries()[:_MOST_COMPARED] if entry.kind == "expense")
    bought = next((entry for entry in expenses if words & terms.telling(entry.what)), None)
    if bought and ctx.member.key not in (payers := ledger.paid(bought)):
        raise Missing("payers", "Refund kisko mila?", [*(name_of(ctx, key) for key in payers), "Mujhe"])


def _day_of(request: Pay) -> int:
    if not request.day or not request.day.number:
        raise Missing("day", "Har mahine kis tareekh ko?", ["1 tareekh", "5 tareekh", "10 tareekh"])
    return request.day.number


def preview(ctx: RequestContext, request: Pay) -> str:
    paid, terms = work_out(ctx, request, filing.circle_named(ctx, request))
    shares = apportion(sum(paid.values()), terms)
    return in_words(ctx, request.kind, dict(sorted(paid.items())), dict(sorted(shares.items())))


def pay(ctx: RequestContext, request: Pay) -> Done | None:
    require_name(ctx)
    ledger, kind = Ledger(ctx.chat), request.kind
    old = ledger.get(request.key) if request.key else None
    if request.key:
        if not old or old.removed:
            raise Refusal("Woh entry ab hai hi nahi.")
        if request.day and kind != "monthly":
            # `7 baje kar do` amends something else.
            return None
        _require_may_change(ctx, old)
    if kind == "refund" and not request.payers:
        _ask_who_was_refunded(ctx, request)
    circle = filing.circle_named(ctx, request)
    bill, day = work_out(ctx, request, circle), _day_of(request) if kind == "monthly" else 0
    if old:
        entry = ledger.rewrite(old._replace(kind=kind), *bill)
    else:
        if not request.is_another:
            _ask_if_repeated(ctx, request, bill)
        is_theirs = circle and {*bill.paid, *bill.terms} <= set(circle.members)
        is_named = circle and circle.key in (request.circle, request.sharers.circle)
        entry = add(ctx, kind, bill, circle.key if circle and (is_theirs or is_named) else 0)
    if not old or request.what != purpose(ctx, old):
        entry = ledger.update(
            entry, what=_safe_purpose(ctx, request.what), message=ctx.source_of(request.what)
        )
    if day and day != entry.day:
        # Its first offer is on the next such day.
        today = ctx.chat.local(ctx.now)
        entry = ledger.update(entry, day=day, month=month_of(today) - (today.day < day))
    return written(ctx, entry, "✏️ Badal diya." if old else "📅 Yaad rakha." if day else "💸 Likh liya.")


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
        day=When(number=entry.day) if entry.day else None,
        circle=CircleKey(entry.circle or 0),
        key=entry.number,
    )


def stored(ctx: ChatContext) -> Iterator[Stored]:
    ledger = Ledger(ctx.chat)
    for entry in ledger.entries():
        request, paid = _as_request(ctx, entry), ledger.paid(entry)
        words = f"{request.what} {sum(paid.values()) / 100:.10g}".strip()
        words += " (monthly, har mahine)" if entry.kind == "monthly" else ""
        yield Stored(
            request, removal(entry), words, {entry.author, *paid, *ledger.shares(entry)}, entry.number
        )


def remove(ctx: RequestContext, request: RemoveEntry) -> Done:
    if not (entry := Ledger(ctx.chat).get(request.number)):
        raise Refusal("Is number ki koi entry nahi. /hisaab list dekho.")
    if request.time not in (0, entry.time):
        raise Refusal(f"{STALE_BUTTON} /hisaab list dekho.")
    _require_may_change(ctx, entry)
    if entry.removed == request.removed:
        raise Refusal("Yeh pehle hi ho chuka hai.")
    if entry.removed and entry.repeats and Ledger(ctx.chat).is_recorded(entry.repeats, entry.month):
        raise Refusal("Us mahine ka dobara likha ja chuka hai.")
    Ledger(ctx.chat).update(entry, removed=request.removed)
    who = name_of(ctx, ctx.member.key)
    if not request.removed:
        return written(ctx, entry, f"{who} ne wapas likha:")
    back = removal(entry, removed=False)
    return Done(
        ctx.say(f"{who} ne hata diya: {describe(ctx, entry)}", buttons=[[back.button("Wapas likho")]]), back
    )


def record_transfer(ctx: RequestContext, request: RecordTransfer) -> Done:
    debtor, creditor, paise = transfer = request.debtor, request.creditor, request.paise
    if transfer not in settle(in_whole_rupees(Ledger(ctx.chat).balances())):
        raise Refusal(STALE_BUTTON)
    if ctx.member.key not in (debtor, creditor):
        ctx.require_admin()
    return written(ctx, add(ctx, "transfer", Bill({debtor: paise}, {creditor: Term(0, EQUAL)})))


def split_again(ctx: RequestContext, request: SplitAgain) -> Done:
    ledger = Ledger(ctx.chat)
    if not (entry := next((each for each in ledger.billed_twice() if each.number == request.number), None)):
        raise Refusal(STALE_BUTTON)
    _require_may_change(ctx, entry)
    ledger.rewrite(entry, ledger.paid(entry), dict.fromkeys(ledger.shares(entry), Term(0, EQUAL)))
    return Done(ctx.say(f"Phir se baanta: {describe(ctx, entry)}"), None)
