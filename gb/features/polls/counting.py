"""Says how a poll stands."""

from collections.abc import Sequence
from dataclasses import replace

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import Done, Refusal
from gb.core.wording import shorten
from gb.features.polls.posting import require_may_change
from gb.features.polls.queries import Polls, Posted
from gb.features.polls.requests import ClosePoll, CountPoll, TypeVote
from gb.messages import GB, Bold, Reply
from gb.store.members import Member, Members

_MOST_NAMES = 15
_ABOUT_ANY_POLL = frozenset({"poll", "vote", "votes", "voting", "result", "results"})
#: For this many seconds, a bare `kaun jeet raha` or `pizza for me` is about the latest poll.
_IN_USE = 3 * 3600


def _terms(ctx: RequestContext, text: str) -> set[str]:
    return ctx.services.engine.terms.telling(text, but=_ABOUT_ANY_POLL)


def _meant(ctx: RequestContext, subject: str, *, in_use: bool = False) -> Posted | None:
    """The poll that is replied to, or else named, or else the latest."""
    store, row = Polls(ctx.chat), ctx.quoted_row()
    if poll := store.at(row.key) if row else None:
        return poll
    if ctx.reply_to and ctx.reply_to.sender != GB and not ctx.reply_to.text:
        return None  # it may be a member's own poll, whose votes GB is not told
    polls = [p for p in store.latest() if not in_use or ctx.now - p.time < _IN_USE]
    said = _terms(ctx, subject)
    shared = [len(said & _terms(ctx, " ".join((poll.question, *poll.options)))) for poll in polls]
    return polls[shared.index(max(shared))] if polls and (any(shared) or not said) else None


def _names(ctx: RequestContext, members: Sequence[int]) -> str:
    labels, more = Members(ctx.chat).labels(), len(members) - _MOST_NAMES
    return ", ".join(labels[key] for key in members[:_MOST_NAMES]) + f" aur {more} log" * (more > 0)


def _say(ctx: RequestContext, poll: Posted, words: str) -> list[Reply]:
    if poll.anonymous:
        words = "Yeh poll anonymous hai, toh votes mujhe nahi dikhte. Ginti poll mein hi dekho."
    # Masked again, since a note may have made something a secret meanwhile.
    return ctx.say(Bold(ctx.quoter.masked(poll.question)), f"\n{words}")


def _result(ctx: RequestContext, poll: Posted, leads: str = "aage hai") -> list[Reply]:
    if not (votes := Polls(ctx.chat).votes(poll.key)):
        return _say(ctx, poll, "Abhi tak ek bhi vote nahi aaya.")
    rows = [
        (ctx.quoter.masked(option), [member for member, chosen in votes if chosen == n])
        for n, option in enumerate(poll.options)
    ]
    rows.sort(key=lambda row: -len(row[1]))
    top = [option for option, voters in rows if len(voters) == len(rows[0][1])]
    verdict = f"Tie hai: {' aur '.join(top)}." if len(top) > 1 else f"🏆 {top[0]} {leads}."
    lines = (f"{option}: {len(who)}" + (f" ({_names(ctx, who)})" if who else "") for option, who in rows)
    return _say(ctx, poll, "\n".join((verdict, *lines)))


def count(ctx: RequestContext, request: CountPoll) -> list[Reply] | None:
    if not (poll := _meant(ctx, request.subject, in_use=request.wanted == "leads")):
        if request.wanted == "command":
            raise Refusal("Yahan mera koi poll nahi hai. Banao: /poll Goa ya Manali", repeats_members=False)
        return None
    if request.wanted != "missing":
        return _result(ctx, poll)
    voters = {member for member, _ in Polls(ctx.chat).votes(poll.key)}
    keys = sorted(member.key for member in Members(ctx.chat).everyone(ctx.now) if member.key not in voters)
    return _say(ctx, poll, f"Inka vote baaki hai: {_names(ctx, keys)}" if keys else "Sabne vote kar diya.")


def close(ctx: RequestContext, request: ClosePoll) -> Done:
    poll = _meant(ctx, request.subject)
    if not poll or poll.origin != ctx.origin:
        raise Refusal("Sirf apne poll band kar sakta hoon. Jo band karna hai, us pe reply karke bolo.")
    require_may_change(ctx, poll)
    Polls(ctx.chat).close(poll.key)
    [reply] = _result(ctx, poll, "jeeta")
    return Done([replace(reply, parts=("Poll band. ", *reply.parts), closes=poll.message_id)], None)


def refuse_typed_vote(ctx: RequestContext, request: TypeVote) -> list[Reply] | None:
    if _terms(ctx, request.subject) and _meant(ctx, request.subject, in_use=True):
        return ctx.say("Likha hua vote nahi ginta. Poll mein apne option pe tap karo.", repeats_members=False)
    return None


def awaiting_vote(ctx: ChatContext, member: Member, since: float) -> str:
    """Name the polls posted since then in which this member has not voted."""
    store = Polls(ctx.chat)
    polls = (poll for poll in store.latest() if poll.time >= since and not (poll.anonymous or poll.closed))
    waiting = [poll for poll in polls if all(voter != member.key for voter, _ in store.votes(poll.key))]
    return "\n".join(
        f"📊 Tumhara vote baaki: {shorten(ctx.quoter.masked(p.question), 60)}" for p in waiting[:3]
    )
