"""How the ledger's people and entries are shown."""

from collections.abc import Mapping

from gb.core.context import ChatContext
from gb.core.wording import shorten
from gb.features.money.ledger import Entry, Ledger
from gb.store.members import Members
from gb.values.numbers import rupees


def name_of(ctx: ChatContext, party: int | None) -> str:
    """A forgotten party is numbered within the chat, so that two can be told apart."""
    if party and party > 0:
        return shorten(Members(ctx.chat).labels()[party], 30)
    return f"Gumnaam {Ledger(ctx.chat).place_of(party)}" if party else "Gumnaam"


def purpose(ctx: ChatContext, entry: Entry) -> str:
    """What it was for, as far as that may be repeated. A note may have made some of it a secret since."""
    author = Members(ctx.chat).by_key(entry.author or 0)
    return ctx.quoter.masked(entry.what) if entry.what and author and not author.quiet else ""


def _each(ctx: ChatContext, amounts: Mapping[int, int]) -> str:
    names = [name_of(ctx, party) for party in amounts]
    if len(amounts) > 1 and len(set(amounts.values())) == 1:
        return f"{', '.join(names)}: {rupees(max(amounts.values()))} har ek"
    return ", ".join(f"{name} {rupees(paise)}" for name, paise in zip(names, amounts.values(), strict=True))


def describe(ctx: ChatContext, entry: Entry) -> str:
    ledger = Ledger(ctx.chat)
    paid, shares = ledger.paid(entry), ledger.shares(entry)
    total, payer, sharer = rupees(sum(paid.values())), name_of(ctx, min(paid)), name_of(ctx, min(shares))
    what = f" ({words})" if (words := purpose(ctx, entry)) else ""
    if len(paid) == len(shares) == 1 and entry.kind == "debt":
        return f"#{entry.number} {sharer} pe {payer} ke {total} udhaar{what}."
    if len(paid) == len(shares) == 1 and entry.kind == "transfer":
        return f"#{entry.number} {payer} ne {sharer} ko {total} diye{what}."
    if len(paid) > 1:
        opening = (
            f"Kul {total}{what}. {'Wapas mile' if entry.kind == 'refund' else 'Diye'}: {_each(ctx, paid)}"
        )
    else:
        opening = (
            f"{payer} ko {total} refund mila{what}"
            if entry.kind == "refund"
            else f"{payer} ne {total} diye{what}"
        )
    heading = "Mile" if entry.kind == "transfer" else "Hissa"
    return f"#{entry.number} {opening}.\n{heading}: {_each(ctx, shares)}."
