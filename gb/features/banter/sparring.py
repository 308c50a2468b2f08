"""Comebacks, sides and wishes. Each is plainly a joke or an opinion, and repeats no claim as a fact."""

from gb.chatter import choices
from gb.core.context import RequestContext
from gb.core.joke_exemptions import is_spared, named_targets, spare
from gb.features.banter import lines
from gb.features.banter.requests import TakeSide, Tease, Wish
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.statistics.periods import last_days
from gb.store.members import Member, Members
from gb.store.stats import Stats

_ACTIVE_DAYS = 14


def tease(ctx: RequestContext, request: Tease) -> list[Reply]:
    if is_spared(ctx, ctx.member):
        return lines.say(ctx, "tease", "meek")
    return lines.say(ctx, "tease", request.kind, name=ctx.member.name)


def wish(ctx: RequestContext, request: Wish) -> list[Reply]:
    member = lines.target(ctx, request.who)
    if named := named_targets(ctx, request.who):
        name = " aur ".join(each.name for each in named)
    elif request.who.everyone or (request.kind == "festival" and not member):
        name = "Doston"
    else:
        name = member.name if member else "Dost"
    return lines.say(ctx, "wish", request.kind, name=name)


def _is_personal(ctx: RequestContext, question: str) -> bool:
    """Whether it is about looks, caste or the like. A member's name does not count as such a word."""
    tokens, names = tokenise(question), ctx.roster.names_in(question)
    words = {t.word for t in tokens if not any(n.start <= t.start < n.end for n in names)}
    personal = " ".join(lines.shipped("side", "personal_words")).split()
    return not words.isdisjoint(personal) or ctx.services.engine.gaali.has_slur(question, tokens)


def _recent_speakers(ctx: RequestContext) -> list[Member]:
    """Those who spoke lately and may be joked about."""
    period = last_days(_ACTIVE_DAYS, ctx.now)
    active = dict(Stats(ctx.chat, period.since, period.until).per_member("messages"))
    return [m for m in Members(ctx.chat).all() if m.key in active and not m.is_gb and not is_spared(ctx, m)]


def take_side(ctx: RequestContext, request: TakeSide) -> list[Reply] | None:
    if request.kind == "personal" or _is_personal(ctx, request.question):
        return lines.say(ctx, "side", "personal")
    kind, members = request.kind, named_targets(ctx, request.who)
    if not members and (kind != "who" and not request.who.myself and not ctx.quoted()):
        terms = ctx.services.engine.terms
        # Small talk knows which choices and predictions chance may answer.
        if kind == "predict" or choices.decide(request.question, terms, ctx.services.random):
            return None
    if kind == "versus" and len(members) == 1 and request.who.myself:
        members.append(ctx.member)
    spare(ctx, *members)
    if kind in ("versus", "who"):
        if len(members) > 1:
            winner, loser = ctx.services.random.sample(members, 2)
            return lines.say(ctx, "side", "versus", name=winner.name, other=loser.name)
        if kind == "who" and (around := _recent_speakers(ctx)):
            return lines.say(ctx, "side", "who", name=ctx.services.random.choice(around).name)
        return lines.say(ctx, "side", "nobody")
    member = lines.target(ctx, request.who)
    spare(ctx, member)
    if not member or (member == ctx.member and kind in ("backup", "agree")):
        return lines.say(ctx, "side", "backup_unnamed" if kind == "backup" else "nobody")
    return lines.say(ctx, "side", kind, name=member.name)
