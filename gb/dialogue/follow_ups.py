"""`ek aur` and `aur Ravi?`: the last request again, with the values that the follow-up gives.

The request is read back from the log, so one that was erased cannot return.
"""

from dataclasses import replace

from gb.core.message_context import MessageContext
from gb.core.requests import Caution, Request, Wording, fields_of
from gb.dialogue import commands, thresholds
from gb.language.addressing import command_in
from gb.store.talk import Talk
from gb.understanding.heard import Heard, hear, without_name
from gb.understanding.resolver import resolve, subject_of
from gb.values.people import People
from gb.values.times.periods import Period, find_period

INTENT = "again"
_MOST_IN_A_ROW = 12


def repeated(ctx: MessageContext, heard: Heard) -> Request | Heard | None:
    """Return the earlier request with the follow-up's values, or the earlier small talk.

    None if there is neither, or if the request stores something, which must not happen twice.
    """
    chain, key = [heard], ctx.logged
    while len(chain) <= _MOST_IN_A_ROW and (earlier := Talk(ctx.chat).request_before(key, thresholds.REPEAT)):
        key, text = earlier
        if command_in(text):
            request = commands.read(ctx, text)
        elif (said := hear(ctx, without_name(ctx, text))).guess.intent == INTENT:
            chain.append(said)
            continue
        elif said.kind:
            request = resolve(said, said.kind).request
        else:
            return said
        if not request or request.caution is Caution.COSTLY:
            return None
        for follow_up in reversed(chain):
            request = _changed(request, follow_up)
        return request
    return None


def _changed(request: Request, follow_up: Heard) -> Request:
    """Put the follow-up's member, period or subject into the first field that can take it."""
    people, period = (
        follow_up.reader.roster.find(follow_up.text, follow_up.names),
        find_period(follow_up.text),
    )
    typed = follow_up.names[0].typed if follow_up.names else "mera" if people else ""
    for field in fields_of(type(request)).values():
        if field.type is People and people:
            return replace(request, **{field.name: people})
        if field.type is Period and period:
            return replace(request, **{field.name: period.name})
    new = typed or (follow_up.text[period.start : period.end] if period else subject_of(follow_up))
    for field in fields_of(type(request)).values():
        if new and field.type is str and not field.many:
            return _with_subject(request, field.name, new)
        if new and field.type is Wording:
            text = getattr(request, field.name)
            old = follow_up.reader.roster.names_in(text) if typed else []
            return replace(
                request, **{field.name: text.replace(old[0].typed, new) if old else f"{text} {new}"}
            )
    return request


def _with_subject(request: Request, name: str, new: str) -> Request:
    """Replace one text field, and its words in any field that holds the whole sentence."""
    old = getattr(request, name)
    sentences = (field.name for field in fields_of(type(request)).values() if field.type is Wording and old)
    reworded = {each: getattr(request, each).replace(old, new) for each in sentences}
    return replace(request, **reworded, **{name: new})
