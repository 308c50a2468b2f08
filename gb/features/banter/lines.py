"""The lines of data/banter, and the choice of one that the chat has not heard lately."""

import tomllib
from functools import cache

from gb.features.common.context import ChatContext, MessageContext, Refusal
from gb.features.common.heard import Heard
from gb.features.conversation.candidates import Candidate, best_of
from gb.messages import Reply
from gb.shipped import DATA
from gb.store.members import Member
from gb.store.talk import fingerprint

_SOURCE = "banter"


@cache
def shipped(table: str, kind: str) -> list[str]:
    tables = tomllib.loads((DATA / "banter" / "lines.toml").read_text(encoding="utf-8"))
    return str(tables[table][kind]).strip().splitlines()


def say(ctx: ChatContext, table: str, kind: str, before: str = "", **slots: str) -> list[Reply]:
    """Votes and freshness go by the unfilled line, so that another name does not make it new."""
    lines = shipped(table, kind)
    shuffled = [Candidate(line, 1, _SOURCE) for line in ctx.services.random.sample(lines, len(lines))]
    line = (best_of(ctx.chat, shuffled) or shuffled[0]).text
    return ctx.say(before + line.format(**slots), source=_SOURCE, line_hash=fingerprint(line))


def named(heard: Heard) -> list[Member]:
    """Each member that the sentence names, once."""
    for name in heard.names:
        if len(name.members) > 1:
            raise Refusal(f"Kaun sa {name.typed}? Poora naam ya @username bolo.")
    return list(dict.fromkeys(name.members[0] for name in heard.names))


def target(ctx: MessageContext, heard: Heard) -> Member | None:
    """Whoever is named, or else replied to, or else the speaker who speaks of themselves."""
    if members := named(heard):
        return members[0]
    if (quoted := ctx.quoted()) and not quoted.is_gb and not heard.myself:
        return quoted
    return ctx.member if heard.myself else None
