"""Where members stand in a count, in words: `Ravi ne kitni gaali di`, `sabse kam kaun bolta hai`."""

from gb.core.context import Finish, JobContext, RequestContext
from gb.core.import_hint import import_hint
from gb.core.requests import Refusal
from gb.core.shared_requests import ShowStanding
from gb.messages import Reply
from gb.statistics import periods
from gb.store.members import Members
from gb.store.stats import Stats
from gb.values.people import People

_SHOWN = 5


def show(ctx: RequestContext, request: ShowStanding) -> list[Reply] | None:
    members = [member.key for member in ctx.members(People(request.who.named))[:_SHOWN]]
    if not members and not request.fewest:
        return None
    return ctx.later("standing", measure=request.measure, period=ctx.dates(request.period), members=members)


def count(job: JobContext) -> Finish:
    period, measure = periods.Period(*job.args["period"]), job.args["measure"]
    stats, labels = Stats(job.chat, period.since, period.until), Members(job.chat).labels()
    people = {member.key for member in Members(job.chat).all() if not member.is_gb}
    counts = {key: n for key, n in stats.per_member(measure) if key in people}
    lines = [f"{measure.replace('gaalis', 'gaaliyan').capitalize()}, {period.label}:"]
    for key in job.args["members"]:
        own = counts.get(key, 0)
        rank = f" (no. {1 + sum(other > own for other in counts.values())})" * bool(own)
        lines.append(f"{labels.get(key, '?')}: {own:,}{rank}")
    if not job.args["members"]:
        writers = {key: counts.get(key, 0) for key, _ in stats.per_member("messages") if key in people}
        if not writers:
            raise Refusal(period.silence + import_hint(job.chat))
        lines.append("Likhne walon mein sabse kam:")
        lines += [f"{labels[key]}: {writers[key]:,}" for key in sorted(writers, key=writers.__getitem__)[:3]]
    elif counts and (top := next(iter(counts))) not in job.args["members"]:
        lines.append(f"Sabse aage: {labels[top]} ({counts[top]:,})")
    return lambda ctx: ctx.say("\n".join(lines))


def favourites(job: JobContext) -> Finish:
    period = periods.Period(*job.args["period"])
    words = Stats(job.chat, period.since, period.until).gaali_words()[:3]
    top = ", ".join(f"{word} ({n:,})" for word, n in words) or "ek bhi nahi mili"
    return lambda ctx: ctx.say(f"Group ki pasandida gaaliyan, {period.label}: {top}")
