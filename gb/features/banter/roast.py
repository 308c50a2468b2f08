"""A roast, made of a member's real statistics."""

from collections.abc import Iterator
from functools import partial

from gb.core.context import Finish, JobContext, RequestContext
from gb.core.joke_exemptions import spare
from gb.core.requests import Missing
from gb.features.banter import lines
from gb.features.banter.requests import Roast
from gb.messages import Reply
from gb.quoting.unasked import harmless
from gb.statistics.periods import ALL_TIME, DAY
from gb.statistics.scope import Scope
from gb.store.members import Members
from gb.store.stats import Stats

_JABS = 2
#: A roast needs this many messages, and calls something a habit if it was done this many times.
_ENOUGH_MESSAGES, _HABIT = 10, 5
_NIGHT_ENDS = 5


def roast(ctx: RequestContext, request: Roast) -> list[Reply]:
    if not (member := lines.target(ctx, request.who)):
        raise Missing("who", "Tawa garam hai, bas naam bata.")
    spare(ctx, member)
    return ctx.later("roast", member=member.key, now=ctx.now)


def _habits(job: JobContext, scope: Scope) -> Iterator[tuple[str, int, str]]:
    """Yield each thing that is true of the member, as its kind of line, its figure and its word."""
    stats, totals = scope.stats, scope.stats.totals()
    share = totals.messages / Stats(job.chat, ALL_TIME.since, ALL_TIME.until).size()
    yield "talker" if share > 0.25 else "lurker" if share < 0.05 else "messages", totals.messages, ""
    if not totals.gaalis:
        yield "saint", totals.messages, ""
    span = stats.span()
    counts = [
        ("typos", totals.typos, ""),
        ("links", sum(n for _, n in stats.per_member("links")), ""),
        ("nights", sum(n for moment, n in scope.moments if moment.hour < _NIGHT_ENDS), ""),
        ("silence", int((scope.now - span[1]) // DAY) if span else 0, ""),
        ("gaalis", totals.gaalis, ""),
    ]
    is_harmless = harmless(job.chat, job.services.engine)
    counts += [
        ("favourite", n, word)
        for word, n in stats.gaali_words()[:1]
        if is_harmless(word) and job.quoter.may_show(word)
    ]
    yield from (count for count in counts if count[1] >= _HABIT)


def compose(job: JobContext) -> Finish:
    member, random = Members(job.chat).by_key(job.args["member"]), job.services.random
    if not member or member.quiet:
        return lambda ctx: []
    scope = Scope(job.chat, ALL_TIME, job.args["now"], member.key, engine=lambda: job.services.engine)
    if scope.stats.size() < _ENOUGH_MESSAGES:
        return partial(lines.say, table="roast", kind="stranger", name=member.name)
    habits = list(_habits(job, scope))
    jabs = [
        random.choice(lines.shipped("roast", kind)).format(n=f"{n:,}", word=word)
        for kind, n, word in random.sample(habits, min(_JABS, len(habits)))
    ]
    before = "\n".join([f"{member.name}, tera record nikala hai.", *jabs, ""])
    return partial(lines.say, table="roast", kind="closing", before=before)
