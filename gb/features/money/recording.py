"""Records a payment that was told in plain words, and asks for whatever the sentence left open."""

from dataclasses import asdict

from gb.features.common.context import STALE_BUTTON, ButtonContext, MemberContext, MessageContext, Refusal
from gb.features.common.formatting import shorten
from gb.features.common.heard import Heard
from gb.features.common.quotes import has_spoiler
from gb.features.money.wording import Wording
from gb.messages import Button, Reply
from gb.quoting.rule import Quoter
from gb.store.ledger import Entry, Ledger
from gb.store.log import Log
from gb.store.members import Members
from gb.store.talk import Talk
from gb.talk.money import payments
from gb.talk.money.payments import Draft, Unclear
from gb.talk.money.shares import divide, rupees
from gb.talk.money.words import EVERYONE

MAX_ENTRIES = 10_000
MAX_PAISE = 100 * 10**8
MAX_LENGTH = 400
#: With more active members than this, not all of them were at the dinner.
LARGE_GROUP = 12
_STATE, _SECONDS = "payment", 900
_UNCLEAR = {
    "stranger": "{} kaun? Yeh naam yahan nahi dekha, toh kuch nahi likha. @username ke saath phir bolo.",
    "shares": "Kiska kitna hissa? Aise bolo: maine 900 diye, Ravi ke 500, Neha ke 400",
    "several": "Kisne kisko diye? Ek baar mein ek hi dene wala: Ravi ne mujhe 500 diye",
    "debt": "Kis pe kiska udhaar? Aise bolo: mujhe Ravi ko 500 dene hain, ya Ravi se 500 lene hain",
    "unpaid": "Abhi kuch nahi likha. Paise diye jaayein tab batana.",
}


def _people(heard: Heard) -> list[tuple[int, int, int]]:
    for name in heard.names:
        if len(name.members) > 1:
            raise Refusal(f"Kaun sa {shorten(name.typed, 40)}? Poore naam ya @username ke saath phir bolo.")
    return [(name.start, name.end, name.members[0].key) for name in heard.names]


def _everyone(ctx: MemberContext) -> list[int]:
    """Empty if the group is too large to tell. /chup does not get anyone out of a bill."""
    active = sorted({ctx.member.key, *(member.key for member in Members(ctx.chat).everyone(ctx.now))})
    return active if 1 < len(active) <= LARGE_GROUP else []


def _sharers(ctx: MemberContext, draft: Draft, payer: int) -> list[int]:
    """Empty if they are not known. The payer comes first, and so bears any odd paise."""
    people = [key for key in draft.people if key != EVERYONE]
    if EVERYONE in draft.people:
        if not (everyone := _everyone(ctx)):
            return []
        named = [key for key, _ in draft.named]
        people += [key for key in (payer, *everyone) if key not in named]
    people += [payer] * (draft.with_payer or draft.count == len(people) + 1)
    out = draft.out + [payer] * (draft.kind != "expense")
    people = sorted(dict.fromkeys(key for key in people if key not in out), key=payer.__ne__)
    return people if draft.people and draft.count in (0, len(people)) else []


def _ask(ctx: MemberContext, draft: Draft, source: int, missing: str, question: str) -> list[Reply]:
    state = {"draft": asdict(draft), "source": source, "missing": missing}
    Talk(ctx.chat).keep(ctx.member.key, _STATE, state, ctx.now)
    offered = {"payer": "Maine diye", "people": "Sab mein baanto" * (draft.kind == "expense")}.get(missing)
    if missing == "people" and (EVERYONE in draft.people or not _everyone(ctx)):
        offered = ""
    buttons = [[Button(offered, f"payment:{source}:{missing}")]] if offered else []
    # With a source, a reply to it is heard, even if a command led here.
    return ctx.say(question, buttons=buttons, source="task", repeats_members=False)


def _complete(ctx: MemberContext, draft: Draft, source: int) -> list[Reply]:
    if draft.paise is None:
        draft.each = False
        return _ask(ctx, draft, source, "paise", "Kul kitne rupaye likhun? Reply mein ek hi rakam batao.")
    if draft.payer is None:
        return _ask(ctx, draft, source, "payer", f"{rupees(draft.paise)} kisne diye? Reply mein naam batao.")
    left = draft.paise - sum(paise for _, paise in draft.named)
    if left < 0:
        raise Refusal(
            f"Hisse jod ke {rupees(draft.paise - left)} hue, par kul {rupees(draft.paise)} hai. Phir bolo?"
        )
    shares = list(draft.named)
    if left:
        people = _sharers(ctx, draft, draft.payer)
        if not people or (people == [draft.payer] and not shares):
            amount = "Baaki " * bool(shares) + rupees(left)
            whom = "kin logon mein baantun" if draft.kind == "expense" else "kisko diye"
            return _ask(ctx, draft, source, "people", f"{amount} {whom}? Reply mein sabke naam batao.")
        shares += divide(left * len(people) if draft.each else left, people)
    if not 0 < sum(paise for _, paise in shares) <= MAX_PAISE:
        raise Refusal(f"Rakam ₹0 se zyada, aur {rupees(MAX_PAISE)} tak honi chahiye.")
    if not all(Members(ctx.chat).by_key(key) for key in (draft.payer, *dict(shares), *draft.out) if key > 0):
        raise Refusal("Is beech inmein se ek naam badal ya hat gaya, toh kuch nahi likha. Poora phir bolo.")
    # An erased request leaves its amount, but not its words.
    row = Log(ctx.chat).get(source)
    what = draft.what if row and not row.blanked else ""
    replies = record(ctx, draft.kind, draft.payer, shares, what, source if what else None)
    Talk(ctx.chat).keep(ctx.member.key, _STATE, {}, ctx.now)
    return replies


def record(
    ctx: MemberContext,
    kind: str,
    payer: int,
    shares: list[tuple[int, int]],
    what: str = "",
    source: int | None = None,
) -> list[Reply]:
    ledger = Ledger(ctx.chat)
    if ledger.last_number() >= MAX_ENTRIES:
        raise Refusal(f"Hisaab ki copy bhar gayi: {MAX_ENTRIES:,} entries ho chuki hain.")
    entry = ledger.add(kind, payer, shares, author=ctx.member.key, now=ctx.now, what=what, message=source)
    return ctx.say(f"💸 Likh liya. {Wording(ctx).entry(entry)}", buttons=undo_button(entry))


def entry_button(label: str, entry: Entry, *, removes: bool) -> Button:
    """With the entry's time, since after /erasechat or a restore its number goes to another."""
    return Button(label, f"entry:{entry.number}:{removes:d}:{entry.time}")


def undo_button(entry: Entry) -> list[list[Button]]:
    return [[entry_button("↩️ Undo", entry, removes=True)]]


def tell(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if len(heard.text) > MAX_LENGTH:
        raise Refusal(f"Itna lamba hisaab? {MAX_LENGTH} akshar tak, ek baar mein ek kharcha.")
    if ctx.message.sender.anonymous:
        raise Refusal("Anonymous rehke hisaab nahi likha jaata. Apne naam se bolo.")
    try:
        draft = payments.read(heard.text, _people(heard), ctx.member.key)
    except Unclear as unclear:
        raise Refusal(_UNCLEAR[unclear.why].format(shorten(unclear.word, 40))) from None
    if not draft:
        return None
    whole = draft.what in Quoter(ctx.chat, ctx.services.engine.terms).masked(heard.text)
    draft.what = shorten(draft.what, 40) if whole and not has_spoiler(ctx, replied=False) else ""
    return _complete(ctx, draft, ctx.logged)


def _waiting(ctx: MemberContext) -> tuple[Draft, int, str] | None:
    state = Talk(ctx.chat).state(ctx.member.key, _STATE, ctx.now - _SECONDS)
    return (Draft(**state["draft"]), state["source"], state["missing"]) if state else None


def answered(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """Takes only a bare answer, so that any other request goes its own way."""
    if not (waiting := _waiting(ctx)) or heard.probability("balances", "entries") > 0.8:
        return None
    draft, source, missing = waiting
    try:
        if missing == "paise":
            if len(heard.amounts) != 1 or heard.names or not payments.is_bare_amount(heard.text):
                return None
            draft.paise = heard.amounts[0].paise
            return _complete(ctx, draft, source)
        said = payments.people_in(heard.text, _people(heard), ctx.member.key)
        if not said or (missing == "payer" and (len(said.people) > 1 or EVERYONE in said.people)):
            return None
        if missing == "payer":
            draft.payer = said.people[0]
        else:
            draft.people, draft.with_payer, draft.count = said.people, said.with_payer, 0
            draft.out += said.out
        return _complete(ctx, draft, source)
    except Refusal as refusal:
        return refusal.said(ctx)


def pressed(ctx: ButtonContext) -> list[Reply]:
    waiting = _waiting(ctx)
    if not waiting or waiting[1:] != (ctx.number(0), ctx.arg(1)):
        raise Refusal(f"{STALE_BUTTON} Ya yeh sawaal tumhare liye nahi tha.")
    draft, source, missing = waiting
    if missing == "payer":
        draft.payer = ctx.member.key
    else:
        draft.people, draft.count = [EVERYONE], 0
    [reply] = _complete(ctx, draft, source)
    return ctx.rewrite(*reply.parts, buttons=reply.buttons)
