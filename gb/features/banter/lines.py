"""Picks a line of data/banter that the chat has not heard lately, and the member it is aimed at."""

from functools import cache

from gb.conversation.candidates import freshest
from gb.core.context import ChatContext, RequestContext
from gb.core.joke_exemptions import named_targets
from gb.messages import Reply
from gb.shipped import read_toml
from gb.store.members import Member
from gb.store.talk import fingerprint
from gb.values.people import People

_SOURCE = "banter"


@cache
def shipped(table: str, kind: str) -> list[str]:
    tables = read_toml("banter/lines.toml")
    return str(tables[table][kind]).strip().splitlines()


def say(ctx: ChatContext, table: str, kind: str, before: str = "", **slots: str) -> list[Reply]:
    """Say one line with its slots filled. Votes and repeats are counted by the unfilled line."""
    line = freshest(ctx, shipped(table, kind), _SOURCE).text
    return ctx.say(before + line.format(**slots), source=_SOURCE, line_hash=fingerprint(line))


def target(ctx: RequestContext, who: People) -> Member | None:
    """The first member named; or else the speaker, if they say "me"; or else whoever is replied to."""
    if members := named_targets(ctx, who):
        return members[0]
    return ctx.member if who.myself else ctx.quoted_person()
