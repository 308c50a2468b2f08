"""/a: who swears the most."""

from gb.core.context import Finish, JobContext, RequestContext
from gb.core.shared_requests import ShowStanding
from gb.features.gaalis.requests import ShowLeaderboard
from gb.messages import Bold, Reply
from gb.statistics import periods
from gb.statistics.views import crown
from gb.store.members import Members
from gb.store.stats import Stats

_ROWS = 15
_MEDALS = ("🥇", "🥈", "🥉")


def show(ctx: RequestContext, request: ShowLeaderboard) -> list[Reply]:
    standing = ctx.delegate(ShowStanding("gaalis", request.who, request.period, request.fewest))
    if standing is not None:
        return standing
    period = ctx.dates(request.period, "Kab ka hisaab? Aise: /a, /a aaj, /a 7d, /a mahina")
    return ctx.later("leaderboard", period=period)


def count(job: JobContext) -> Finish:
    period = periods.Period(*job.args["period"])
    counts = Stats(job.chat, period.since, period.until).per_member("gaalis")
    if not counts:
        return lambda ctx: ctx.say(f"Ek bhi gaali nahi ({period.label}). Itne sanskari?")
    labels = Members(job.chat).labels()
    lines = []
    for member, gaalis in counts[:_ROWS]:
        rank = sum(other > gaalis for _, other in counts)
        lines.append(f"{_MEDALS[rank] if rank < len(_MEDALS) else f'{rank + 1}.'} {labels[member]}: {gaalis}")
    if len(counts) > _ROWS:
        lines.append(f"…aur {len(counts) - _ROWS} log")
    parts = (
        Bold(f"Gaali leaderboard, {period.label}"),
        "\n" + "\n".join(lines) + "\n\n",
        *crown(job.chat, counts),
    )
    return lambda ctx: ctx.say(*parts)
