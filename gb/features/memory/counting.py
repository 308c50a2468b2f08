"""Answers in words who is top, how many and when last.

For example `sabse zyada kaun bolta hai`, `Ravi ne kitni gaali di`, `goa kitni baar aaya` and
`Ravi last kab bola`.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from typing import Any

from gb.core.context import Finish, JobContext, RequestContext
from gb.core.requests import Missing, Refusal
from gb.core.shared_requests import ShowStanding
from gb.dates import dated
from gb.features.memory.count_queries import Counts, Window
from gb.features.memory.requests import Count
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.quoting.rule import Quoter
from gb.statistics.periods import DAY, Period
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.stats import Stats
from gb.values.people import People

_TITLES = {
    "messages": "Aapas ke messages",
    "links": "Links",
    "emoji": "Emoji wale messages",
    "questions": "Sawaal (? wale messages)",
    "laughs": "Hasi wale messages",
}
#: These count what was said to GB too, as their charts do.
_TALLIES = {"gaalis": "Gaaliyan", "corrections": "Corrections", "commands": "Commands"}
#: First hour, the hour after the last, and their name.
_HOURS = {"night": (0, 5, "Raat 12 se 5 ke messages"), "morning": (5, 8, "Subah 5 se 8 ke messages")}
_READS_WORDS = frozenset({"word", "emoji", "questions", "laughs", "longest"})
_MOST_WORDS, _MOST_NAMED, _MOST_TIED = 8, 5, 20
#: This many of a phrase's latest uses are read, to see that they are no secret.
_CHECKED = 40
_AROUND_A_PHRASE = " ,?\"'“”‘’"


@dataclass(frozen=True)
class Question:
    """What is to be counted, in which chat and period, and for whom."""

    chat: Chat
    terms: Terms
    quoter: Quoter
    variant: str
    period: Period
    #: Keys. Empty for the whole group.
    members: list[int]
    fewest: bool
    phrase: str = ""

    @cached_property
    def counts(self) -> Counts:
        return Counts(self.chat, [(self.period.since, self.period.until)])

    @cached_property
    def labels(self) -> dict[int, str]:
        return Members(self.chat).labels()

    @cached_property
    def people(self) -> list[int]:
        """The keys of the members who may be counted. Words are not counted for one who has used /chup."""
        spared = self.variant in _READS_WORDS
        return [m.key for m in Members(self.chat).all() if m.name and not (m.is_gb or (spared and m.quiet))]

    def daily(self, start: int, end: int) -> list[Window]:
        """These hours of each day of the period, by the chat's clock."""
        first, last = self.counts.edge(latest=False), self.counts.edge(latest=True)
        if not (first and last):
            return []
        day, windows = self.chat.local(first[1]).replace(hour=0, minute=0, second=0), []
        while day.timestamp() <= last[1]:
            since, until = ((day + timedelta(hours=hour)).timestamp() for hour in (start, end))
            windows.append((max(since, self.period.since), min(until - 1, self.period.until)))
            day += timedelta(1)
        return windows

    def when(self, time: int) -> str:
        moment = self.chat.local(time)
        return f"{dated(moment)}, {moment:%H:%M}"


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    if len(others) >= _MOST_TIED:
        return f"{', '.join(others[:_MOST_TIED])} aur {len(others) + 1 - _MOST_TIED} aur"
    return f"{', '.join(others)} aur {last}" if others else last


def _extreme(q: Question, counts: dict[int, int], word: str, *, fewest: bool = False) -> str:
    best = (min if fewest else max)(counts.values())
    tied = [q.labels[key] for key, n in counts.items() if n == best]
    return f"{word} {_listed(tied)} ({best:,}{', barabar' * (len(tied) > 1)})."


def _ranked(q: Question, title: str, found: Counter[int], *, summed: bool = True) -> str:
    """Word the figures of the members who were named, or else of whoever leads."""
    counts, heading = {key: found[key] for key in q.people if key in found}, f"{title}, {q.period.label}:"
    if q.members:
        named = {key: found[key] for key in q.members}
        line = f"{heading} {', '.join(f'{q.labels[key]} {n:,}' for key, n in named.items())}."
        if len(named) > 1:
            low, high = min(named.values()), max(named.values())
            end = _extreme(q, named, "Peechhe:" if q.fewest else "Aage:", fewest=q.fewest)
            return f"{line}\n{'Barabar!' if low == high else end}"
        if not (own := found[q.members[0]]):
            return f"{line}\n{_extreme(q, counts, 'Sabse aage:')}" if counts else line
        rank = 1 + sum(n > own for n in counts.values())
        leader = f" {_extreme(q, counts, 'Sabse aage:')}" if rank > 1 else ""
        return f"{line}\nGroup mein no. {rank}.{leader}"
    if not counts:
        return f"{heading} ek bhi nahi mila."
    if q.fewest and summed:
        # Whoever had not yet spoken may not have joined.
        so_far = Counts(q.chat, [(0, q.period.until)])
        counts |= {key: 0 for key in q.people if key not in counts and so_far.edge(latest=False, member=key)}
    end = _extreme(q, counts, "Sabse kam:" if q.fewest else "Sabse aage:", fewest=q.fewest)
    return f"{heading} kul {found.total():,}.\n{end}" if summed else f"{heading}\n{end}"


def _measured(q: Question) -> str:
    measure = q.variant if q.variant in _TITLES else "messages"
    return _ranked(q, _TITLES[measure], q.counts.per_member(measure))


def _tallied(q: Question) -> str:
    stats = Stats(q.chat, q.period.since, q.period.until)
    found = Counter(dict(stats.per_member(q.variant)))
    if q.fewest and not q.members:
        found.update({key: 0 for key, _ in stats.per_member("messages")})
    return _ranked(q, _TALLIES[q.variant], found)


def _longest(q: Question) -> str:
    return _ranked(q, "Ek message mein ausat akshar", q.counts.mean_lengths(), summed=False)


def _open_uses(q: Question) -> Counter[int]:
    """Count the phrase by member. A secret counts as never said, so that no guess at it is confirmed."""
    quoter, tokens = q.quoter, tokenise(q.phrase)
    wanted = q.terms.of(tokens)
    if not all(quoter.may_show(token.word) for token in tokens):
        return Counter()
    uses = q.counts.saying(wanted)

    def is_open(key: int) -> bool:
        quote = quoter.quote(key)
        return bool(quote and set(wanted) <= set(q.terms.of(tokenise(quote.open_text))))

    checked = [use for use in uses[:_CHECKED] if is_open(use[0])]
    # What is masked in most of its uses is likely masked in the unread ones too.
    unread = uses[_CHECKED:] if 2 * len(checked) > _CHECKED else []
    return Counter(member for _, member in checked + unread)


def _word(q: Question) -> str:
    if not (uses := _open_uses(q)):
        return f"Jo messages main gin sakta hoon, unmein yeh nahi mila ({q.period.label})."
    return _ranked(q, f"“{q.phrase}” wale messages", uses)


def _at_hours(q: Question) -> str:
    start, end, title = _HOURS[q.variant]
    windows = q.daily(start, end)
    counts, latest = Counts(q.chat, windows), q.variant == "night"
    # Of a single night or morning, people want to know who was last or first.
    one_day = q.period.since and len(windows) <= 2 and not (q.members or q.fewest)
    if one_day and (edge := counts.edge(latest=latest)):
        which = "aakhri" if latest else "pehla"
        return f"{title}, {q.period.label}: {which} {q.labels[edge[0]]} ka ({q.when(edge[1])})."
    return _ranked(q, title, counts.per_member("messages"))


def _busiest_day(q: Question) -> str:
    windows = q.daily(0, 24)
    if not (days := Counts(q.chat, windows).per_window()):
        return q.period.silence
    best = (min if q.fewest else max)(days.values())
    tied = _listed(dated(q.chat.local(windows[at][0])) for at in sorted(days) if days[at] == best)
    title = "Group ka sabse shaant din (khaali din chhod ke)" if q.fewest else "Group ka sabse busy din"
    return f"{title}, {q.period.label}: {tied} ({best:,} messages)."


def _last_spoke(q: Question) -> str:
    lines = []
    for key in q.members or [0]:
        if edge := q.counts.edge(latest=True, member=key or None):
            lines.append(f"Aakhri message ({q.period.label}): {q.labels[edge[0]]}, {q.when(edge[1])}.")
        else:
            lines.append(
                f"{q.labels[key]} ka koi message nahi mila ({q.period.label})." if key else q.period.silence
            )
    return "\n".join(lines)


def _longest_silent(q: Question) -> str:
    so_far = Counts(q.chat, [(0, q.period.until)])
    last = dict(edge for key in q.members or q.people if (edge := so_far.edge(latest=True, member=key)))
    if not last:
        return q.period.silence
    time, newest = min(last.values()), so_far.edge(latest=True)
    names = _listed(q.labels[key] for key in last if last[key] == time)
    if q.members or (newest and newest[1] - time < DAY):
        return f"Sabse purana aakhri message: {names}, {q.when(time)}."
    return f"Sabse lambe time se gayab: {names}. Aakhri message {q.when(time)}."


_ANSWERS: dict[str, Callable[[Question], str]] = {
    "word": _word,
    "longest": _longest,
    "night": _at_hours,
    "morning": _at_hours,
    "day": _busiest_day,
    "last": _last_spoke,
    "absent": _longest_silent,
    **dict.fromkeys(_TALLIES, _tallied),
}


def start(ctx: RequestContext, request: Count) -> list[Reply]:
    """Queue the count."""
    phrase = request.subject.strip(_AROUND_A_PHRASE)
    variant = "word" if phrase else request.measure
    if variant == "word" and not 0 < len(ctx.services.engine.terms.of(tokenise(phrase))) <= _MOST_WORDS:
        raise Missing("subject", f"Kaun sa shabd ginun? {_MOST_WORDS} shabd tak.")
    members = ctx.members(People(request.who.named))[:_MOST_NAMED]
    if variant in _READS_WORDS and (quiet := [member.name for member in members if member.quiet]):
        raise Refusal(f"{_listed(quiet)} ne /chup kiya hai, toh unke shabd main nahi ginta.")
    period, keys = ctx.dates(request.period), [member.key for member in members]
    fewest = request.fewest or variant == "least"
    return ctx.later("count", variant=variant, period=period, members=keys, phrase=phrase, fewest=fewest)


def start_standing(ctx: RequestContext, request: ShowStanding) -> list[Reply] | None:
    if not (request.who.named or request.fewest):
        return None
    keys = [member.key for member in ctx.members(People(request.who.named))[:_MOST_NAMED]]
    return ctx.later("standing", measure=request.measure, period=ctx.dates(request.period), members=keys)


def count_standing(job: JobContext) -> Finish:
    """Count for the members who were named, or with none find who is last."""
    args = job.args | {"fewest": not job.args["members"]}
    args["variant"] = args.pop("measure")
    return count(replace(job, args=args))


def count(job: JobContext) -> Finish:
    args: dict[str, Any] = job.args | {"period": Period(*job.args["period"])}
    question = Question(job.chat, job.services.engine.terms, job.quoter, **args)
    if not question.labels.keys() >= set(question.members):
        raise Refusal("Woh member ab nahi mila.", repeats_members=False)
    answer = _ANSWERS.get(question.variant, _measured)(question)
    return lambda ctx: ctx.say(answer)
