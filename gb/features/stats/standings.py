"""Where members stand in a count, in words: `Ravi ne kitni gaali di`, `sabse kam kaun bolta hai`."""

from gb.features.common.context import Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Feature, JobKind
from gb.features.common.heard import Heard
from gb.features.common.history import import_hint
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.statistics import periods
from gb.store.members import Member, Members
from gb.store.stats import Stats

#: Not `mujhe`: `mujhe stats dikha` asks for the group's.
_OWN = frozenset(
    {"mera", "meri", "mere", "mra", "mri", "mre", "maine", "mene", "meine", "main", "mai", "apna", "apun"}
    | {"my", "mine", "i", "मेरा", "मेरी", "मेरे", "मैंने", "मैं"}
)
_FEWEST = frozenset({"kam", "km", "least", "fewest", "lowest", "quietest", "silent", "cleanest", "कम"}) | {
    "sanskari",
    "shareef",
}
_SHOWN = 5


def _words(heard: Heard) -> list[str]:
    return [token.word for token in tokenise(heard.text)]


def asked_about(ctx: MessageContext, heard: Heard) -> list[Member]:
    """Whose figures are wanted. Empty for the whole group's."""
    for name in heard.names:
        if len(name.members) > 1:
            raise Refusal(f"Kaun sa? {', '.join(member.name for member in name.members[:_SHOWN])}")
    words = _words(heard)
    # The follow-up `aur mera?` puts `me` in place of the earlier request's name.
    own = words[:1] == ["me"]
    own |= any(w in _OWN and after != "group" for w, after in zip(words, [*words[1:], ""], strict=False))
    members = [name.members[0] for name in heard.names] + [ctx.member] * own
    return list({member.key: member for member in members}.values())


def period_asked(ctx: MessageContext, heard: Heard) -> periods.Period:
    if not (period := periods.parse(heard.period.name if heard.period else "all", ctx.chat.local(ctx.now))):
        raise Refusal("Aisi koi tareekh nahi mili.", repeats_members=False)
    return period


def standing(ctx: MessageContext, heard: Heard, measure: str) -> list[Reply] | None:
    """None if the question is about the top of the whole group."""
    members = asked_about(ctx, heard)
    if not members and _FEWEST.isdisjoint(_words(heard)):
        return None
    period = period_asked(ctx, heard)
    return ctx.later("standing", measure=measure, period=period, members=[m.key for m in members[:_SHOWN]])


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
            raise Refusal(
                f"{period.label.capitalize()}: sannata. Ek bhi message nahi mila.{import_hint(job.chat)}"
            )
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


FEATURE = Feature(jobs={"favourites": JobKind(favourites, "quick"), "standing": JobKind(count, "quick")})
