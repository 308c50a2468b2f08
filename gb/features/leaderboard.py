"""/a: who swears the most."""

from gb.features.context import Call, Finish, Refusal, Work
from gb.messages import Bold, Reply
from gb.statistics import periods
from gb.statistics.views import crown
from gb.store.members import Members
from gb.store.stats import Stats

_ROWS = 15
_MEDALS = ("🥇", "🥈", "🥉")


def leaderboard(call: Call) -> list[Reply]:
    period = periods.parse(call.args or "all", call.chat.local(call.now))
    if not period:
        raise Refusal("Kab ka hisaab? Aise: /a, /a aaj, /a 7d, /a mahina")
    return call.later("leaderboard", period=period)


def count(work: Work) -> Finish:
    period = periods.Period(*work.args["period"])
    counts = Stats(work.chat, period.since, period.until).per_member("gaalis")
    if not counts:
        return lambda room: room.say(f"Ek bhi gaali nahi ({period.label}). Itne sanskari?")
    labels = Members(work.chat).labels()
    lines = []
    for member, gaalis in counts[:_ROWS]:
        rank = sum(other > gaalis for _, other in counts)
        lines.append(f"{_MEDALS[rank] if rank < len(_MEDALS) else f'{rank + 1}.'} {labels[member]}: {gaalis}")
    if len(counts) > _ROWS:
        lines.append(f"…aur {len(counts) - _ROWS} log")
    parts = (
        Bold(f"Gaali leaderboard, {period.label}"),
        "\n" + "\n".join(lines) + "\n\n",
        *crown(work.chat, counts),
    )
    return lambda room: room.say(*parts)
