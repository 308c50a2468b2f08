"""Shows the balances, the transfers that would settle them, and the entries."""

from gb.core.context import ChatContext, RequestContext
from gb.core.wording import in_rows, page_of
from gb.features.money.ledger import Ledger
from gb.features.money.recording import removal
from gb.features.money.requests import ListEntries, RecordTransfer, ShowBalances, SplitAgain
from gb.features.money.shares import settle
from gb.features.money.wording import describe, name_of
from gb.messages import Bold, Reply
from gb.statistics.periods import dated
from gb.store.members import Member
from gb.values.numbers import rupees

_EMPTY = "Hisaab ki copy khaali hai. Aise likhwao: GB maine dinner ke 2400 diye, sab mein baant"
_PAGE = 8


def _standing(ctx: ChatContext, party: int, paise: int) -> str:
    if not paise:
        return f"{name_of(ctx, party)}: hisaab barabar"
    return f"{name_of(ctx, party)}: {rupees(abs(paise))} {'lene' if paise > 0 else 'dene'} hain"


def show(ctx: RequestContext, request: ShowBalances) -> list[Reply]:
    ledger = Ledger(ctx.chat)
    if not ledger.last_number():
        return ctx.say(_EMPTY, repeats_members=False)
    members = [ctx.member] * (request.whose == "mine" or request.who.myself) + ctx.members(request.who) * (
        not request.who.everyone
    )
    parties, balances = list(dict.fromkeys(member.key for member in members)), ledger.balances()
    everyone = sorted(balances, key=lambda party: -balances[party])
    lines = [_standing(ctx, party, balances.get(party, 0)) for party in parties or everyone]
    transfers = [t for t in settle(balances) if not parties or parties[0] in t[:2]]
    if any(member.forgotten for member in members) and (
        nameless := [party for party in everyone if party < 0]
    ):
        lines = [f"{line} (/forgetme ke baad se)" for line in lines]
        lines.append("Usse pehle ka hisaab “Gumnaam” ke naam se hai:")
        lines += [_standing(ctx, party, balances[party]) for party in nameless]
    if not parties:
        owed, spent = sum(transfer.paise for transfer in transfers), ledger.spent()
        lines.append(f"Kul udhaar {rupees(owed)}." if owed else "Sab barabar hai.")
        if payers := ", ".join(f"{name_of(ctx, party)} {rupees(paise)}" for party, paise in spent.items()):
            lines.append(f"Kul kharcha {rupees(sum(spent.values()))}. Diye: {payers}.")
    elif len(parties) == 2 and not any(parties[1] in transfer[:2] for transfer in transfers):
        lines.append("In dono ko aapas mein kuch nahi dena.")
    if transfers:
        lines.append("\nAise niptao:")
        lines += [f"{name_of(ctx, a)} → {name_of(ctx, b)}: {rupees(paise)}" for a, b, paise in transfers]
    # Nobody can name a member who was forgotten, so those transfers are recorded by a button.
    buttons = [
        [RecordTransfer(a, b, paise).button(f"✅ {name_of(ctx, a)} → {name_of(ctx, b)}")]
        for a, b, paise in transfers
        if min(a, b) < 0
    ]
    buttons = [*buttons[:_PAGE], [ListEntries().button("Saari entries")]]
    if doubled := ledger.billed_twice()[:_PAGE]:
        numbers = ", ".join(f"#{entry.number}" for entry in doubled)
        lines.append(f"\n⚠️ {numbers} mein kuch log do naamon se do baar gine gaye the.")
        buttons += in_rows([SplitAgain(e.number).button(f"#{e.number} phir baanto") for e in doubled], 2)
    return ctx.say("💸 ", Bold("Hisaab"), "\n" + "\n".join(lines), buttons=buttons)


def list_entries(ctx: RequestContext, request: ListEntries) -> list[Reply]:
    if not (entries := Ledger(ctx.chat).entries()):
        return ctx.say(_EMPTY, repeats_members=False)
    shown, more = page_of(entries, request.page, _PAGE, "/hisaab list")
    text = "\n\n".join(
        f"{describe(ctx, entry)}\n✍️ {name_of(ctx, entry.author)}, {dated(ctx.chat.local(entry.time))}"
        for entry in shown
    )
    return ctx.say(text + more, buttons=in_rows([removal(e).button(f"🗑 #{e.number}") for e in shown], 4))


def erasure_warning(ctx: ChatContext, member: Member | None) -> str:
    balances = Ledger(ctx.chat).balances()
    if not member:
        owed = sum(paise for paise in balances.values() if paise > 0)
        return f"Hisaab mein abhi {rupees(owed)} ka udhaar baaki hai. " if owed else ""
    if paise := balances.get(member.key):
        owed_words = f"{rupees(abs(paise))} {'lene' if paise > 0 else 'dene'}"
        return f"Hisaab nahi mitega: tumhare {owed_words} hain, woh “Gumnaam” ke naam se likhe rahenge. "
    return "Hisaab ki rakam rahegi, tumhara naam hat jaayega. " if Ledger(ctx.chat).last_number() else ""
