"""How the ledger's people and entries are shown."""

from collections.abc import Mapping

from gb.core.context import ChatContext
from gb.core.wording import shorten
from gb.dates import dated
from gb.features.money.ledger import Entry, Ledger
from gb.features.money.shares import Transfer
from gb.store.circles import Circles
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.values.numbers import rupees

EMPTY = "Hisaab ki copy khaali hai. Aise likhwao: GB maine dinner ke 2400 diye, sab mein baant"


def whole(paise: int) -> str:
    """An amount to the nearest rupee."""
    return rupees((paise + 50) // 100 * 100)


def name_of(ctx: ChatContext, party: int | None) -> str:
    """A party's name. A forgotten one is numbered within the chat, so that two can be told apart."""
    if party and party > 0:
        return shorten(Members(ctx.chat).labels()[party], 30)
    return f"Gumnaam {Ledger(ctx.chat).place_of(party)}" if party else "Gumnaam"


def circle_name(ctx: ChatContext, key: int | None) -> str:
    circle = Circles(ctx.chat).get(key)
    return ctx.quoter.masked(circle.name) if circle else ""


def standing(ctx: ChatContext, party: int, paise: int) -> str:
    if not paise:
        return f"{name_of(ctx, party)}: hisaab barabar"
    return f"{name_of(ctx, party)}: {rupees(abs(paise))} {'lene' if paise > 0 else 'dene'} hain"


def transfer_line(ctx: ChatContext, transfer: Transfer) -> str:
    return f"{name_of(ctx, transfer.debtor)} → {name_of(ctx, transfer.creditor)}: {rupees(transfer.paise)}"


def purpose(ctx: ChatContext, entry: Entry) -> str:
    """What it was for, as far as that may be repeated. A note may have made some of it a secret since."""
    author = Members(ctx.chat).by_key(entry.author or 0)
    message = Quotes(ctx.chat).original(entry.message or 0)
    # Someone else may have amended it.
    is_withheld = not author or author.quiet or (message and message.withheld)
    return "" if is_withheld or not entry.what else ctx.quoter.masked(entry.what)


def _each(ctx: ChatContext, amounts: Mapping[int, int]) -> str:
    names = [name_of(ctx, party) for party in amounts]
    if len(amounts) > 1 and len(set(amounts.values())) == 1:
        return f"{', '.join(names)}: {rupees(max(amounts.values()))} har ek"
    return ", ".join(f"{name} {rupees(paise)}" for name, paise in zip(names, amounts.values(), strict=True))


def in_words(
    ctx: ChatContext, kind: str, paid: Mapping[int, int], shares: Mapping[int, int], what: str = ""
) -> str:
    """Say who paid and who bears it, for an entry or for the preview of one."""
    total, payer, sharer = rupees(sum(paid.values())), name_of(ctx, min(paid)), name_of(ctx, min(shares))
    what = what and f" ({what})"
    if len(paid) == len(shares) == 1 and kind == "debt":
        return f"{sharer} pe {payer} ke {total} udhaar{what}."
    if len(paid) == len(shares) == 1 and kind == "transfer":
        return f"{payer} ne {sharer} ko {total} diye{what}."
    if kind == "monthly":
        opening = f"Har mahine {total}{what}. Dena: {_each(ctx, paid)}"
    elif len(paid) > 1:
        opening = f"Kul {total}{what}. {'Wapas mile' if kind == 'refund' else 'Diye'}: {_each(ctx, paid)}"
    elif kind == "refund":
        opening = f"{payer} ko {total} refund mila{what}"
    else:
        opening = f"{payer} ne {total} diye{what}"
    return f"{opening}.\n{'Mile' if kind == 'transfer' else 'Hissa'}: {_each(ctx, shares)}."


def describe(ctx: ChatContext, entry: Entry, *, with_date: bool = False) -> str:
    notes = (
        purpose(ctx, entry),
        circle_name(ctx, entry.circle),
        f"{entry.day} tareekh ko" if entry.day else "",
        dated(ctx.chat.local(entry.time)) if with_date else "",
    )
    what = ", ".join(filter(None, notes))
    return f"#{entry.number} {in_words(ctx, entry.kind, *Ledger(ctx.chat).amounts(entry), what)}"
