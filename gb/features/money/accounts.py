"""/hisaab: balances, the transfers that settle them, and each entry."""

from gb.features.common.context import STALE_BUTTON, ButtonContext, MemberContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.formatting import DELETE, LIST, in_rows, page_of
from gb.features.common.heard import Heard, hear
from gb.features.money import recording
from gb.features.money.wording import Wording
from gb.messages import Bold, Button, Reply
from gb.statistics.periods import dated
from gb.store.ledger import Entry, Ledger
from gb.store.members import Members
from gb.talk.money.shares import Transfer, divide, rupees, settle

_EMPTY = "Hisaab ki copy khaali hai. Aise likhwao: GB maine dinner ke 2400 diye, sab mein baant"
_PAGE = 8
_SURE = 0.8


def _standing(name: str, paise: int) -> str:
    if not paise:
        return f"{name}: hisaab barabar"
    return f"{name}: {rupees(abs(paise))} {'lene' if paise > 0 else 'dene'} hain"


def _show(ctx: MemberContext, parties: list[int]) -> list[Reply]:
    """For these members, or with none for all."""
    ledger, wording = Ledger(ctx.chat), Wording(ctx)
    if not ledger.last_number():
        return ctx.say(_EMPTY, repeats_members=False)
    balances = ledger.balances()
    everyone = sorted(balances, key=lambda party: -balances[party])
    lines = [_standing(wording.name(party), balances.get(party, 0)) for party in parties or everyone]
    transfers = [t for t in settle(balances) if not parties or parties[0] in t[:2]]
    forgotten = any(member.forgotten for key in parties if (member := Members(ctx.chat).by_key(key)))
    if forgotten and (nameless := [party for party in everyone if party < 0]):
        lines = [f"{line} (/forgetme ke baad se)" for line in lines]
        lines.append("Usse pehle ka hisaab “Gumnaam” ke naam se hai:")
        lines += [_standing(wording.name(party), balances[party]) for party in nameless]
    if not parties:
        owed, spent = sum(transfer.paise for transfer in transfers), ledger.spent()
        lines.append(f"Kul udhaar {rupees(owed)}." if owed else "Sab barabar hai.")
        if payers := ", ".join(f"{wording.name(party)} {rupees(paise)}" for party, paise in spent.items()):
            lines.append(f"Kul kharcha {rupees(sum(spent.values()))}. Diye: {payers}.")
    elif len(parties) == 2 and not any(parties[1] in transfer[:2] for transfer in transfers):
        lines.append("In dono ko aapas mein kuch nahi dena.")
    if transfers:
        lines.append("\nAise niptao:")
        lines += [f"{wording.name(a)} → {wording.name(b)}: {rupees(paise)}" for a, b, paise in transfers]
    # Nobody can name a member who was forgotten, so those transfers are recorded by a button.
    buttons = [
        [Button(f"✅ {wording.name(a)} → {wording.name(b)}", f"settled:{a}:{b}:{paise}")]
        for a, b, paise in transfers
        if min(a, b) < 0
    ]
    buttons = [*buttons[:_PAGE], [Button("Saari entries", "entries")]]
    if doubled := ledger.billed_twice()[:_PAGE]:
        numbers = ", ".join(f"#{entry.number}" for entry in doubled)
        lines.append(f"\n⚠️ {numbers} mein kuch log do naamon se do baar gine gaye the.")
        buttons += in_rows([Button(f"#{e.number} phir baanto", f"resplit:{e.key}") for e in doubled], 2)
    return ctx.say("💸 ", Bold("Hisaab"), "\n" + "\n".join(lines), buttons=buttons)


def balances(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if not Ledger(ctx.chat).last_number() and heard.guess.probability < _SURE:
        return None
    named = [member.key for name in heard.names for member in name.members]
    mine = heard.guess.variant == "mine" or heard.myself
    return _show(ctx, list(dict.fromkeys([ctx.member.key] * mine + named)))


def _listing(ctx: MemberContext, page: str = "") -> list[Reply]:
    if not (entries := Ledger(ctx.chat).entries()):
        return ctx.say(_EMPTY, repeats_members=False)
    shown, more = page_of(entries, page, _PAGE, "/hisaab list")
    wording = Wording(ctx)
    text = "\n\n".join(
        f"{wording.entry(entry)}\n✍️ {wording.name(entry.author)}, {dated(ctx.chat.local(entry.time))}"
        for entry in shown
    )
    buttons = [recording.entry_button(f"🗑 #{entry.number}", entry, removes=True) for entry in shown]
    return ctx.say(text + more, buttons=in_rows(buttons, 4))


def _require_say(ctx: MemberContext, entry: Entry) -> None:
    if ctx.member.key not in (entry.author, entry.payer):
        try:
            ctx.require_admin()
        except Refusal:
            raise Refusal("Entry sirf likhne wala, paise dene wala ya admin badal sakta hai.") from None


def split_again(ctx: ButtonContext) -> list[Reply]:
    ledger = Ledger(ctx.chat)
    if not (entry := next((each for each in ledger.billed_twice() if each.key == ctx.number(0)), None)):
        raise Refusal(STALE_BUTTON)
    _require_say(ctx, entry)
    shares = dict(ledger.shares(entry))
    ledger.set_shares(entry, divide(sum(shares.values()), list(shares)))
    return ctx.say(f"Phir se baanta: {Wording(ctx).entry(entry)}")


def _set_removed(ctx: MemberContext, entry: Entry | None, removed: bool) -> list[Reply]:
    if not entry:
        raise Refusal("Is number ki koi entry nahi. /hisaab list dekho.")
    _require_say(ctx, entry)
    if entry.removed == removed:
        raise Refusal("Yeh pehle hi ho chuka hai.")
    Ledger(ctx.chat).set_removed(entry, removed)
    wording = Wording(ctx)
    done = f"{wording.name(ctx.member.key)} ne {'hata diya' if removed else 'wapas likha'}"
    back = [[recording.entry_button("Wapas likho", entry, removes=False)]]
    return ctx.say(
        f"{done}: {wording.entry(entry)}", buttons=back if removed else recording.undo_button(entry)
    )


def hisaab(ctx: MessageContext) -> list[Reply]:
    verb, rest = ctx.split()
    if verb in LIST:
        return _listing(ctx, rest)
    if verb in DELETE:
        number = rest.removeprefix("#")
        known = number.isdecimal() and len(number) < 9
        return _set_removed(ctx, Ledger(ctx.chat).get(int(number)) if known else None, True)
    if not ctx.args or (named := ctx.named(ctx.args)):
        return _show(ctx, [member.key for member in named] if ctx.args else [])
    return recording.tell(ctx, hear(ctx, ctx.args)) or _show(ctx, [])


def entry_pressed(ctx: ButtonContext) -> list[Reply]:
    entry = Ledger(ctx.chat).get(ctx.number(0))
    if entry and entry.time != ctx.number(2):
        raise Refusal(f"{STALE_BUTTON} /hisaab list dekho.")
    return _set_removed(ctx, entry, ctx.arg(1) == "1")


def settled(ctx: ButtonContext) -> list[Reply]:
    owed: dict[tuple[str, ...], Transfer] = {
        tuple(map(str, t)): t for t in settle(Ledger(ctx.chat).balances())
    }
    if not (transfer := owed.get(tuple(ctx.args))):
        raise Refusal(STALE_BUTTON)
    if ctx.member.key not in transfer[:2]:
        ctx.require_admin()
    return recording.record(ctx, "transfer", transfer.debtor, [(transfer.creditor, transfer.paise)])


FEATURE = Feature(
    commands=[
        Command(
            ("hisaab",),
            hisaab,
            "[kharcha]",
            "kisko kitna dena hai",
            "/hisaab maine 900 diye, Ravi ke saath: likho\n/hisaab Ravi: ek ka hisaab\n"
            "/hisaab list: saari entries\n/hisaab del 3: entry hatao",
        )
    ],
    intents=[
        Intent("expense", recording.tell, "Hisaab mein likho", "hisaab", costly=True),
        Intent("balances", balances, "Hisaab dikhao", "hisaab", answers_posts=True),
        Intent("entries", lambda ctx, heard: _listing(ctx), "Saare kharche dikhao", "hisaab"),
    ],
    listeners=[recording.answered],
    buttons={
        "payment": recording.pressed,
        "entry": entry_pressed,
        "entries": _listing,
        "settled": settled,
        "resplit": split_again,
    },
)
