"""Comebacks, sides and wishes. Each is plainly a joke or an opinion, and repeats no claim as a fact."""

import re

from gb.features.banter import lines
from gb.features.common.context import MessageContext
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard
from gb.features.common.sparing import is_spared, spare
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.statistics.periods import last_days
from gb.store.members import Member, Members
from gb.store.stats import Stats
from gb.talk import choices

_ACTIVE_DAYS = 14
_EVERYONE = re.compile(r"\b(?:sab ?ko|sabhi|every(?:one|body)|group ko)\b|सबको", re.IGNORECASE)


def tease(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if is_spared(ctx, ctx.member):
        return lines.say(ctx, "tease", "meek")
    return lines.say(ctx, "tease", heard.guess.variant or "hush", name=ctx.member.name)


def wish(ctx: MessageContext, heard: Heard) -> list[Reply]:
    member = lines.target(ctx, heard)
    name = " aur ".join(each.name for each in lines.named(heard)) or (member.name if member else "Dost")
    if not heard.names and (
        _EVERYONE.search(heard.text) or (heard.guess.variant == "festival" and not member)
    ):
        name = "Doston"
    return lines.say(ctx, "wish", heard.guess.variant, name=name)


def _is_personal(ctx: MessageContext, heard: Heard) -> bool:
    tokens = tokenise(heard.text)
    words = {t.word for t in tokens if not any(n.start <= t.start < n.end for n in heard.names)}
    return (
        heard.guess.variant == "personal"
        or not words.isdisjoint(" ".join(lines.shipped("side", "personal_words")).split())
        or ctx.services.engine.gaali.has_slur(heard.text, tokens)
    )


def _around(ctx: MessageContext) -> list[Member]:
    """Those who spoke lately and may be joked about."""
    period = last_days(_ACTIVE_DAYS, ctx.now)
    active = dict(Stats(ctx.chat, period.since, period.until).per_member("messages"))
    return [m for m in Members(ctx.chat).all() if m.key in active and not m.is_gb and not is_spared(ctx, m)]


def side(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if _is_personal(ctx, heard):
        return lines.say(ctx, "side", "personal")
    kind, members = heard.guess.variant, lines.named(heard)
    if not members and (kind != "who" and not heard.myself and not ctx.quoted()):
        terms = ctx.services.engine.terms
        # Small talk knows which choices and predictions chance may answer.
        if kind == "predict" or choices.decide(heard.text, terms, ctx.services.random):
            return None
    if kind == "versus" and len(members) == 1 and heard.myself and ctx.member not in members:
        members.append(ctx.member)
    spare(ctx, *members)
    if kind in ("versus", "who"):
        if len(members) > 1:
            winner, loser = ctx.services.random.sample(members, 2)
            return lines.say(ctx, "side", "versus", name=winner.name, other=loser.name)
        if kind == "who" and (around := _around(ctx)):
            return lines.say(ctx, "side", "who", name=ctx.services.random.choice(around).name)
        return lines.say(ctx, "side", "nobody")
    member = lines.target(ctx, heard)
    spare(ctx, member)
    if not member or (member == ctx.member and kind in ("backup", "agree")):
        return lines.say(ctx, "side", "backup_unnamed" if kind == "backup" else "nobody")
    return lines.say(ctx, "side", kind, name=member.name)


FEATURE = Feature(
    intents=[Intent("tease", tease, answers_posts=True), Intent("side", side), Intent("wish", wish)]
)
