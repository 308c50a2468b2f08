"""`ek aur` and `aur Ravi?`: the last request again, with the slots that the follow-up gives.

After `Neha ke stats dikha`, `aur Ravi?` is heard as `Ravi ke stats dikha`. The request is read back from the
log, so one that was erased cannot return.
"""

from dataclasses import replace
from typing import NamedTuple

from gb.features.common.context import MessageContext
from gb.features.common.declaration import Command
from gb.features.common.formatting import ADD, DELETE
from gb.features.common.heard import Heard, hear, without_name
from gb.language.addressing import command_in
from gb.store.talk import Talk

INTENT = "again"
_SECONDS = 600
_MOST_IN_A_ROW = 12


class Repeat(NamedTuple):
    """An earlier request, as it now stands."""

    #: For a command, its arguments.
    heard: Heard
    command: Command | None = None


def resolve(ctx: MessageContext, heard: Heard) -> Repeat | None:
    """None if there is no earlier request, or it changed something."""
    chain, key = [heard], ctx.logged
    while len(chain) <= _MOST_IN_A_ROW and (earlier := Talk(ctx.chat).request_before(key, _SECONDS)):
        key, text = earlier
        if typed := command_in(text):
            repeat = _of_command(ctx, typed.name, typed.args)
        elif (said := hear(ctx, without_name(ctx, text))).guess.intent == INTENT:
            chain.append(said)
            continue
        else:
            intent = ctx.services.registry.intents.get(said.guess.intent)
            repeat = None if intent and intent.costly else Repeat(said)
        for follow_up in reversed(chain):
            repeat = repeat and _changed(ctx, repeat, follow_up)
        return repeat
    return None


def _of_command(ctx: MessageContext, name: str, args: str) -> Repeat | None:
    registry = ctx.services.registry
    command = registry.by_name.get(name)
    intents = [i for i in registry.intents.values() if command and i.command in command.names]
    if all(intent.costly for intent in intents) or args.lower().partition(" ")[0] in ADD | DELETE:
        return None
    return Repeat(hear(ctx, args), command)


def _changed(ctx: MessageContext, repeat: Repeat, follow_up: Heard) -> Repeat:
    old, command = repeat
    if follow_up.member:
        span, new = (old.names[0].start, old.names[0].end) if old.names else None, follow_up.member
        new = "mera" if new == "me" else new
    elif period := follow_up.period:
        span = (old.period.start, old.period.end) if old.period else None
        new = period.name if command else follow_up.text[period.start : period.end]
    elif new := follow_up.subject:
        span = (0, len(old.text)) if command else old.subject_span
    else:
        return repeat
    text = f"{old.text[: span[0]]}{new}{old.text[span[1] :]}" if span and span[1] else f"{old.text} {new}"
    return Repeat(replace(hear(ctx, text.strip()), guess=old.guess), command)
