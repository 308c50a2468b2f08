"""Shows the balances, the transfers that would settle them, and the entries."""

from collections.abc import Sequence

from gb.core.context import ChatContext, RequestContext
from gb.core.wording import in_rows, page_of
from gb.dates import dated
from gb.features.money.ledger import Ledger
from gb.features.money.recording import removal
from gb.features.money.requests import ListEntries, RecordTransfer, ShowBalances, SplitAgain
from gb.features.money.settling import balances_in, upi_buttons
from gb.features.money.shares import Transfer, settle
from gb.features.money.wording import EMPTY, circle_name, describe, name_of, standing, transfer_line, whole
from gb.messages import Bold, Reply
from gb.store.members import Member
from gb.values.numbers import rupees

_PAGE = 8


def _summary(ctx: ChatContext, circle: int, transfers: Sequence[Transfer]) -> list[str]:
    spent, owed = Ledger(ctx.chat).spending(circle), sum(transfer.paise for transfer in transfers)
    lines = [f"Kul udhaar {rupees(owed)}." if owed else "Sab barabar hai."]
    if payers := ", ".join(f"{name_of(ctx, party)} {whole(paise)}" for party, paise in spent.most_common()):
        lines.append(f"Kul kharcha {whole(spent.total())}. Diye: {payers}.")
    return lines


def show(ctx: RequestContext, request: ShowBalances) -> list[Reply]:
    ledger, who, circle = Ledger(ctx.chat), request.who, circle_name(ctx, request.circle)
    if not ledger.last_number():
        return ctx.say(EMPTY, repeats_members=False)
    members = [ctx.member] if who.myself or (request.whose == "mine" and not who.circle) else []
    members += [] if who.everyone or who.circle else ctx.members(who)
    parties, balances = list(dict.fromkeys(m.key for m in members)), balances_in(ctx, request.circle)
    everyone = sorted(balances, key=lambda party: -balances[party])
    lines = [standing(ctx, party, balances.get(party, 0)) for party in parties or everyone]
    transfers = [t for t in settle(balances) if not parties or parties[0] in t[:2]]
    nameless = [party for party in everyone if party < 0]
    if nameless and any(member.forgotten for member in members):
        lines = [f"{line} (/forgetme ke baad se)" for line in lines]
        lines.append("Usse pehle ka hisaab “Gumnaam” ke naam se hai:")
        lines += [standing(ctx, party, balances[party]) for party in nameless]
    if not parties:
        lines += _summary(ctx, request.circle, transfers)
    elif len(parties) == 2 and not any(parties[1] in transfer[:2] for transfer in transfers):
        lines.append("In dono ko aapas mein kuch nahi dena.")
    if transfers:
        lines += ["\nAise niptao:", *(transfer_line(ctx, transfer) for transfer in transfers)]
    # Nobody can name a member who was forgotten, so those transfers are recorded by a button.
    buttons = [
        [RecordTransfer(a, b, paise).button(f"✅ {name_of(ctx, a)} → {name_of(ctx, b)}")]
        for a, b, paise in transfers
        if min(a, b) < 0 and not circle
    ]
    buttons = [*buttons[:_PAGE], *upi_buttons(ctx, transfers), [ListEntries().button("Saari entries")]]
    if doubled := ledger.billed_twice()[:_PAGE]:
        numbers = ", ".join(f"#{entry.number}" for entry in doubled)
        lines.append(f"\n⚠️ {numbers} mein kuch log do naamon se do baar gine gaye the.")
        buttons += in_rows([SplitAgain(e.number).button(f"#{e.number} phir baanto") for e in doubled], 2)
    title = f"Hisaab: {circle}" if circle else "Hisaab"
    return ctx.say("💸 ", Bold(title), "\n" + "\n".join(lines), buttons=buttons)


def list_entries(ctx: RequestContext, request: ListEntries) -> list[Reply]:
    if not (entries := Ledger(ctx.chat).entries()):
        return ctx.say(EMPTY, repeats_members=False)
    shown, more = page_of(entries, request.page, _PAGE, "/hisaab list")
    text = "\n\n".join(
        f"{describe(ctx, entry)}\n✍️ {name_of(ctx, entry.author)}, {dated(ctx.chat.local(entry.time))}"
        for entry in shown
    )
    return ctx.say(text + more, buttons=in_rows([removal(e).button(f"🗑 #{e.number}") for e in shown], 4))


def erasure_warning(ctx: ChatContext, member: Member | None) -> str:
    balances = balances_in(ctx, 0)
    if not member:
        owed = sum(paise for paise in balances.values() if paise > 0)
        return f"Hisaab mein abhi {rupees(owed)} ka udhaar baaki hai. " if owed else ""
    if paise := balances.get(member.key):
        owed_words = f"{rupees(abs(paise))} {'lene' if paise > 0 else 'dene'}"
        return f"Hisaab nahi mitega: tumhare {owed_words} hain, woh “Gumnaam” ke naam se likhe rahenge. "
    return "Hisaab ki rakam rahegi, tumhara naam hat jaayega. " if Ledger(ctx.chat).last_number() else ""


def new_debts(ctx: ChatContext, member: Member, since: float) -> str:
    ledger = Ledger(ctx.chat)
    entries = [e for e in ledger.entries(since) if e.kind in ("expense", "debt") and e.author != member.key]
    paid, borne = ledger.totals(entries)
    if (added := borne[member.key] - paid[member.key]) <= 0:
        return ""
    balance = balances_in(ctx, 0).get(member.key, 0)
    return f"💸 Tum pe {whole(added)} naye chadhe. Ab {standing(ctx, member.key, balance)}."
