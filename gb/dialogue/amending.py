"""`nahi 620 tha`, `Neha bhi`, `chai wala 7 baje kar do`, or an edit: changes what GB has stored.

The feature lists the thing as the request that would store it. The new value goes into the first field of
its type, and the request is carried out again.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gb.core.context import RequestContext
from gb.core.requests import Caution, Field, Request, fields_of
from gb.core.wording import shorten
from gb.dialogue import answers, stored_things, thresholds
from gb.dialogue.acting import carry_out, values_of
from gb.dialogue.exchanges import Exchange, Exchanges
from gb.messages import Reply
from gb.understanding.readers import FieldReader
from gb.values.numbers import Amount, rupees
from gb.values.people import People, Roster
from gb.values.times.when import When

#: In the order in which a value is tried as each. `7` is an amount if the request has one, and else an hour.
_TYPES = (People, Amount, int, When, str)


class Amend(Request, intent="amend", label="Pichhla wala badlo", caution=Caution.COSTLY, answers_posts=True):
    """Change the member's last action, or the thing that `which` names. All fields are words as typed."""

    which: str = ""
    #: What was wrong, and what is right.
    old: str = ""
    new: str = ""
    add: str = ""
    drop: str = ""
    #: Who really did it: `Ravi ne diye the`.
    doer: str = ""


def _amended_people(people: People, how: str, value: People, old: People | None) -> People | None:
    gone = value if how == "drop" else old
    if gone:
        if not people.everyone and not set(gone.named) <= set(people.named):
            return None
        people = replace(people.joined(gone.left_out()), count=0)
        return people if how == "drop" else people.plus(value)
    only_exception = value.without and not (value.named or value.everyone)
    return people.plus(value) if how == "add" or only_exception else value


class _Amender:
    """Applies one `Amend` to requests."""

    def __init__(self, ctx: RequestContext, amend: Amend) -> None:
        self._ctx, self._amend = ctx, amend
        roster = Roster(ctx.chat, ctx.services.engine, ctx.member)
        self._reader = FieldReader(roster, ctx.chat.local(ctx.sent_at))

    def _read(self, kind: Any, words: str, *, many: bool = False) -> Any:
        return self._reader.read_bare(Field("", kind, many), words) if words else None

    def apply(self, request: Request, *, as_text: bool) -> Request | None:
        """Return the amended request, or None if a part fits no field. Text fields need `as_text`."""
        for how in ("doer", "new", "drop", "add"):
            if words := getattr(self._amend, how):
                for field in self._fields(request, how, as_text):
                    if (value := self._changed(request, field, how, words)) is not None:
                        request = replace(request, **{field.name: value})
                        break
                else:
                    return None
        return request

    def _fields(self, request: Request, how: str, as_text: bool) -> Iterator[Field]:
        fields = [field for field in fields_of(type(request)).values() if field.name != "key"]
        if how == "doer":
            yield from (field for field in fields if field.is_doer)
        for kind in _TYPES if as_text else _TYPES[:-1]:
            yield from (field for field in fields if field.type is kind and (how != "doer" or kind is People))

    def _changed(self, request: Request, field: Field, how: str, words: str) -> Any:
        """The field's new value, or None if these words do not fit it."""
        current, old_words = values_of(request, field), self._amend.old if how in ("new", "doer") else ""
        if field.type is str:
            return self._changed_text(current, field, how, words, old_words)
        if not (value := self._read(field.type, words)):
            return None
        old = self._read(field.type, old_words)
        if field.type is People:
            if len(current) > 1:
                return tuple(value if old and p.named == old.named else p for p in current) if old else None
            value = _amended_people(current[0] if current else People(), how, value, old)
            return (value,) if field.many and value is not None else value
        if how == "drop" or (how == "add" and not field.many):
            return None
        if field.type is When:
            return current[0].amended(value, self._reader.said_at) if current else value
        if not field.many:
            return value
        if how == "add":
            return (*current, value)
        if old and any(each.hundredths == old.hundredths for each in current):
            return tuple(value if each.hundredths == old.hundredths else each for each in current)
        return (value,) if len(current) <= 1 else None

    def _changed_text(self, current: tuple[str, ...], field: Field, how: str, words: str, old: str) -> Any:
        if not field.many:
            text = "".join(current)
            if old and (at := text.casefold().find(old.casefold())) >= 0:
                return text[:at] + words + text[at + len(old) :]
            if how == "add":
                return f"{text}, {words}" if text and not self._is_value(words) else None
            # A time or a number replaces only a text that has one.
            fits = not self._is_value(words) or any(map(str.isdecimal, text)) or self._is_value(text)
            return words if how == "new" and fits and not old else None
        items, keys = self._read(str, words, many=True) or (), self._ctx.services.engine.terms.key
        gone = items if how == "drop" else self._read(str, old, many=True) or current[-1:] * (how == "new")
        kept = tuple(item for item in current if keys(item.lower()) not in {keys(g.lower()) for g in gone})
        if len(current) - len(kept) < len(gone) or (how == "new" and not old and len(current) > 1):
            return None
        return kept if how == "drop" else (*kept, *items)

    def _is_value(self, words: str) -> bool:
        return any(self._read(kind, words) for kind in (People, Amount, When))


def _what_changed(before: Request, after: Request) -> str:
    """Return a line that recalls the replaced amount, which the feature's own answer no longer shows."""
    fields = [field for field in fields_of(type(before)).values() if field.type is Amount]
    old = [a.hundredths for field in fields for a in values_of(before, field) if a.is_money]
    new = {a.hundredths for field in fields for a in values_of(after, field) if a.is_money}
    gone = [amount for amount in old if amount not in new]
    return f"\n(Pehle {rupees(gone[0])} tha.)" if len(gone) == 1 else ""


def change(
    ctx: RequestContext, before: Request, after: Request, exchange: Exchange | None
) -> list[Reply] | None:
    """Carry out the changed request. `undo` then reverts the change, or removes the member's last action."""
    if exchange and exchange.member == ctx.member.key:
        replies = carry_out(answers.resumed(ctx, exchange) if exchange.request else ctx, after, exchange)
    else:
        replies = carry_out(ctx, after, undo=before)
    done = any(each.undo and not each.request for each in Exchanges(ctx).of_message(ctx.logged))
    if replies and done and not replies[-1].has_media:
        replies[-1] = replace(replies[-1], parts=(*replies[-1].parts, _what_changed(before, after)))
    return replies


def _targets(ctx: RequestContext, which: str) -> list[tuple[Request, Exchange | None]]:
    """List the requests that an amendment may be about, each with its exchange if that is the latest."""
    table = Exchanges(ctx)
    recent = table.replied_to() if ctx.reply_to else table.own(thresholds.AMEND)
    # One message can hold two requests.
    latest = [each for each in recent if table.messages(each)[:1] == table.messages(recent[0])[:1]]
    made = [(thing.request, each) for each in latest if (thing := stored_things.made_by(ctx, each))]
    if which:
        return [
            (t.request, next((e for r, e in made if r == t.request), None))
            for t in stored_things.named(ctx, which)
        ]
    return [*((each.request, each) for each in latest if each.request), *made]


def amend(ctx: RequestContext, request: Amend) -> list[Reply] | None:
    return apply(ctx, request, _targets(ctx, request.which))


def apply(
    ctx: RequestContext, request: Amend, targets: list[tuple[Request, Exchange | None]]
) -> list[Reply] | None:
    """Amend the first of these that the new value fits. A field of its own type beats a field of text."""
    amender = _Amender(ctx, request)
    for as_text in (False, True):
        fits = [(old, new, e) for old, e in targets if (new := amender.apply(old, as_text=as_text))]
        if len(fits) > 1 and request.which and not any(exchange for _, _, exchange in fits):
            which = shorten(ctx.quoter.masked(request.which), 40)
            return ctx.say(
                f"“{which}” wale {len(fits)} hain, toh kuch nahi badla. Jo badalna hai, us pe reply karo."
            )
        if fits and any(getattr(request, how) for how in ("new", "add", "drop", "doer")):
            return change(ctx, *next((fit for fit in fits if fit[2]), fits[0]))
    return None
