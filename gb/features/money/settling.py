"""Settles debts that are paid in full, nudges those who owe, and offers the creditors' UPI ids."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import Done, Missing, Refusal
from gb.features.money import recording
from gb.features.money.bills import Bill
from gb.features.money.ledger import Ledger
from gb.features.money.requests import Nudge, Settle
from gb.features.money.shares import Term, Transfer, in_whole_rupees, settle
from gb.features.money.wording import name_of, transfer_line
from gb.language.tokens import tokenise
from gb.messages import Button, Part, Reply
from gb.store.members import Members
from gb.store.notes import Notes
from gb.values.numbers import rupees
from gb.values.people import words_for

NUDGE_GAP_HOURS = 6
_MOST_NUDGED, _MOST_BUTTONS = 20, 4
#: `ravi.k@okaxis`, but not an e-mail address, whose host has a dot.
_UPI_ID = re.compile(r"(?<!\S)[\w.-]{2,60}@[A-Za-z]{2,20}(?![\w@]|\.\w)")
_IN_PART = words_for("some")
_UPI_NAMES = ("upi", "gpay", "phonepe", "paytm", "vpa", "यूपीआई")


def balances_in(ctx: ChatContext, circle: int) -> dict[int, int]:
    """Everyone's balance in whole rupees, within one circle or, with 0, overall."""
    ledger = Ledger(ctx.chat)
    overall = in_whole_rupees(ledger.balances())
    if not circle:
        return overall
    # A payment for several circles is filed under none, so whoever is even overall is even here too.
    balances = Counter[int]()
    for debtor, creditor, paise in settle(in_whole_rupees(ledger.balances(circle))):
        if debtor in overall and creditor in overall:
            balances.update({debtor: -paise, creditor: paise})
    return dict(balances)


def upi_buttons(ctx: ChatContext, transfers: Iterable[Transfer]) -> list[list[Button]]:
    """Buttons that copy the creditors' UPI ids. Only their own notes count, so nobody can divert money."""
    creditors, ids = {transfer.creditor for transfer in transfers}, dict[int, str]()
    for note in Notes(ctx.chat).all() if creditors else ():
        is_upi = any(name in f"{note.name} {note.value}".lower() for name in _UPI_NAMES)
        if is_upi and note.author in creditors and not note.spoiler and (found := _UPI_ID.search(note.value)):
            named = {member.key for name in ctx.roster.names_in(note.name) for member in name.members}
            # `landlord ka upi` is not theirs.
            if named == {note.author} or note.name.lower().removesuffix(" id") in _UPI_NAMES:
                ids.setdefault(note.author, found[0])
    buttons = [Button(f"📋 {name_of(ctx, key)} ka UPI", upi, copies=True) for key, upi in ids.items()]
    return [[button] for button in buttons[:_MOST_BUTTONS]]


def _meant(ctx: RequestContext, request: Settle, transfers: Sequence[Transfer]) -> list[Transfer]:
    """The transfers between two who are named; else those of the one who is, or the speaker's."""
    who, speaker = request.who, ctx.member.key
    # `Ravi ko de diye` must not clear what Ravi owes.
    transfers = [
        each for each in transfers if each.debtor not in who.receivers and each.creditor not in who.givers
    ]
    parties = {*who.named, speaker} if len(who.named) == 1 and not who.everyone else set(who.named)
    if len(parties) > 1:
        between = [each for each in transfers if {each.debtor, each.creditor} <= parties]
        if between or len(who.named) > 1:
            return between
    concerned = set(who.named) or ({speaker} if not (who.everyone or request.circle) else set())
    return [each for each in transfers if not concerned or concerned & {each.debtor, each.creditor}]


def _listed(ctx: ChatContext, transfers: Sequence[Transfer]) -> str:
    return "\n".join(transfer_line(ctx, each) for each in transfers[:_MOST_NUDGED])


def settle_up(ctx: RequestContext, request: Settle) -> Done:
    recording.require_name(ctx)
    if not _IN_PART.isdisjoint(token.word for token in tokenise(request.words)):
        raise Refusal("Kitne diye? Abhi kuch nahi likha. Rakam ke saath bolo: maine Ravi ko 500 diye")
    transfers = settle(balances_in(ctx, request.circle))
    if not (meant := _meant(ctx, request, transfers)):
        if not transfers:
            raise Refusal("Hisaab pehle se barabar hai.")
        owed = _listed(ctx, transfers)
        raise Refusal(f"Aisa kuch baaki nahi, toh kuch nahi likha. Abhi yeh dena hai:\n{owed}")
    is_own = len(meant) == 1 and ctx.member.key in (meant[0].debtor, meant[0].creditor)
    total = sum(each.paise for each in meant)
    if not (is_own and request.who.named) and not (request.is_confirmed and request.shown == total):
        question = f"Yeh sab de diye gaye?\n{_listed(ctx, meant)}"
        keep = replace(request, is_confirmed=False, shown=total)
        raise Missing("is_confirmed", question, ["Haan, likh do", "Nahi"], keep=keep)
    paid, received = Counter[int](), Counter[int]()
    for debtor, creditor, paise in meant:
        paid[debtor] += paise
        received[creditor] += paise
    terms = {creditor: Term(paise) for creditor, paise in received.items()}
    return recording.written(ctx, recording.add(ctx, "transfer", Bill(paid, terms), request.circle))


def nudge(ctx: RequestContext, request: Nudge) -> list[Reply]:
    members, speaker, now = Members(ctx.chat), ctx.member.key, int(ctx.now)
    named = set(request.who.named) - {speaker}
    transfers = [
        each
        for each in settle(balances_in(ctx, request.circle))
        if (each.debtor in named if named else each.creditor == speaker or not request.who.myself)
        and each.debtor not in request.who.without
    ][:_MOST_NUDGED]
    if not transfers:
        raise Refusal("Hisaab mein aisa kuch baaki nahi hai, toh kisi ko tang nahi kiya.")
    parts: list[Part] = [f"💸 {ctx.member.name} ne yaad dilaya hai:"]
    debtors = [member for each in transfers if (member := members.by_key(each.debtor))]
    pinged = {
        member.key: member
        for member in debtors
        if not member.quiet and not members.cooling(member, "nudge", now, NUDGE_GAP_HOURS * 3600)
    }
    for member in pinged.values():
        members.cool(member, "nudge", now)
    for debtor, creditor, paise in transfers:
        name = pinged[debtor].mention() if debtor in pinged else name_of(ctx, debtor)
        parts += ["\n", name, f", {name_of(ctx, creditor)} ko {rupees(paise)} dene hain."]
    return ctx.say(*parts, buttons=upi_buttons(ctx, transfers))
