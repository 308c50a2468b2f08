"""Answers from the ledger: what something has cost, whether someone has paid, and why they owe."""

from functools import cache

from gb.core.context import ChatContext, RequestContext
from gb.core.shared_requests import Question
from gb.core.wording import shorten
from gb.features.money.ledger import SPENDING, Entry, Ledger
from gb.features.money.requests import AskLedger
from gb.features.money.settling import balances_in
from gb.features.money.wording import EMPTY, circle_name, describe, name_of, purpose, standing, whole
from gb.language.stopwords import is_stop_word
from gb.language.synonyms import synonyms
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.shipped import read_toml
from gb.store.circles import Circles
from gb.store.log import Log
from gb.values.circles import is_part_of_any_name, telling_words
from gb.values.numbers import rupees

_MOST_LISTED, _MOST_DESCRIBED = 12, 4
#: The messages of only so many of the newest entries are read again.
_MOST_REREAD = 500


@cache
def _kinds_of_expense(terms: Terms) -> dict[str, frozenset[str]]:
    """Map the search term of each kind of expense, such as `food`, to the terms of its things."""
    return {
        terms.key(name): frozenset(map(terms.key, f"{kind['names']} {kind['things']}".split()))
        for kind in read_toml("talk/expense_kinds.toml").values()
        for name in kind["names"].split()
    }


def _sought(ctx: ChatContext, request: AskLedger) -> set[str]:
    """The search terms that an entry about the subject may hold. A circle's name is not among them."""
    terms, circle = ctx.services.engine.terms, Circles(ctx.chat).get(request.circle)
    of_circle, sought = telling_words(circle.name, terms) if circle else [], set[str]()
    for word in (token.word for token in tokenise(request.subject)):
        if not (is_stop_word(word) or is_part_of_any_name(word) or terms.key(word) in of_circle):
            sought |= _kinds_of_expense(terms).get(terms.key(word)) or synonyms(terms).keys(word)
            sought.add(terms.key(word.removesuffix("s")))
    return sought


def _entries(ctx: ChatContext, request: AskLedger) -> list[Entry]:
    """The entries that fit the request's period, circle and subject, newest first."""
    period, sought, log = ctx.dates(request.period), _sought(ctx, request), Log(ctx.chat)
    entries = [
        entry
        for entry in Ledger(ctx.chat).entries()
        if entry.kind != "monthly"
        and period.since <= entry.time <= period.until
        and request.circle in (0, entry.circle)
    ]

    def is_about(entry: Entry, *, reread: bool) -> bool:
        # A trip's name is often in the sentence, and not in what the money was for.
        message = log.get(entry.message) if reread and entry.message else None
        words = tokenise(f"{entry.what} {message.text if message else ''}")
        return not sought.isdisjoint(ctx.services.engine.terms.of(words))

    return [e for at, e in enumerate(entries) if not sought or is_about(e, reread=at < _MOST_REREAD)]


def _title(ctx: ChatContext, entry: Entry) -> str:
    kind = {"transfer": "len-den", "debt": "udhaar"}.get(entry.kind, entry.kind.replace("expense", "kharcha"))
    return f"#{entry.number} {purpose(ctx, entry) or kind}"


def _total(ctx: RequestContext, request: AskLedger) -> str:
    if not (entries := [entry for entry in _entries(ctx, request) if entry.kind in SPENDING]):
        return ""
    paid, borne = Ledger(ctx.chat).totals(entries)
    subject = shorten(ctx.quoter.masked(request.subject), 40) if _sought(ctx, request) else ""
    scope = [subject or circle_name(ctx, request.circle), request.period and ctx.dates(request.period).label]
    heading = ", ".join(filter(None, scope)) or "Ab tak"
    lines = [f"💸 {heading}: kul {whole(paid.total())}, {len(entries)} entries mein."]
    for party in request.who.named or [party for party, _ in (paid + borne).most_common(_MOST_LISTED)]:
        lines.append(f"{name_of(ctx, party)}: {whole(paid[party])} diye, hissa {whole(borne[party])}")
    if subject:
        titles = [_title(ctx, entry) for entry in entries[:_MOST_LISTED]]
        lines.append(f"Gine: {', '.join(titles)}{'…' * (len(entries) > _MOST_LISTED)}")
    return "\n".join(lines)


def _has_paid(ctx: RequestContext, request: AskLedger) -> str:
    """List the payments that may be meant. It never says no, since GB may not have been told of one."""
    ledger, parties = Ledger(ctx.chat), set(request.who.named)
    others, found = parties - {ctx.member.key}, list[Entry]()
    for entry in _entries(ctx, request)[:_MOST_REREAD]:
        payers = ledger.paid(entry).keys()
        is_between = entry.kind == "transfer" and parties <= payers | ledger.shares(entry).keys()
        by_them = bool(request.subject) and (not parties or bool(payers & (others or parties)))
        found += [entry] * (is_between or by_them)
    if not found and not parties:
        return ""
    lines = [describe(ctx, entry, with_date=True) for entry in found[:_MOST_DESCRIBED]]
    balances = balances_in(ctx, request.circle)
    standings = [f"Abhi {standing(ctx, party, balances.get(party, 0))}." for party in others or parties]
    opening = "Hisaab mein yeh likha hai:" if found else "Hisaab mein aisa koi payment nahi likha."
    return "\n".join([opening, *lines, *standings])


def _why(ctx: RequestContext, request: AskLedger) -> str:
    party = next(iter(request.who.named), ctx.member.key)
    ledger, lines = Ledger(ctx.chat), []
    parts = ledger.parts_of(party, request.circle)
    for number, paid, borne in parts[:_MOST_LISTED]:
        if entry := ledger.get(number):
            got = "mile" if entry.kind == "transfer" else "hissa"
            said = [f"{rupees(paid)} diye"] * bool(paid) + [f"{rupees(borne)} {got}"] * bool(borne)
            lines.append(f"{_title(ctx, entry)}: {', '.join(said)}")
    if older := sum(paid - borne for _, paid, borne in parts[_MOST_LISTED:]):
        lines.append(f"Usse pehle ke: {whole(abs(older))} {'lene' if older > 0 else 'dene'}")
    return "\n".join([f"💸 {standing(ctx, party, balances_in(ctx, request.circle).get(party, 0))}.", *lines])


_ANSWERS = {"total": _total, "paid": _has_paid, "why": _why}


def answer(ctx: RequestContext, request: AskLedger) -> list[Reply]:
    ledger = Ledger(ctx.chat)
    if ledger.last_number() and (words := _ANSWERS[request.wanted](ctx, request)):
        return ctx.say(words)
    # Whether someone paid may have been said in the chat. What a thing cost must come from the ledger.
    asks_history = not ledger.last_number() or request.wanted == "paid"
    if asks_history and (from_chat := ctx.delegate(Question(request.question, "likely"))) is not None:
        return from_chat
    spent = ledger.spending()
    words = f"Hisaab mein iski koi entry nahi mili. Sab milake ab tak {whole(spent.total())} gaye hain."
    return ctx.say(words if ledger.last_number() else EMPTY, source="puzzled")
