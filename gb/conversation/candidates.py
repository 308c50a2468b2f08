"""Things that GB could say in conversation, and how a chat's votes choose among them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gb.chatter.rules import SmallTalk, Therapist
from gb.conversation.past_replies import past_replies
from gb.core.context import ChatContext, Context, JobContext, RequestContext
from gb.core.requests import STALE_BUTTON, Refusal, Request
from gb.messages import Reaction, Reply
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Members
from gb.store.talk import Talk, fingerprint

THUMBS = {"👍": 1, "👎": -1}
_DISLIKES = frozenset("👎💩🤮🥱🤬😡😐🖕")
# A random rule is drawn this many times, so that votes and freshness have something to choose from.
_DRAWS = 6
_RECENT = 30
_PER_VOTE, _PER_SOURCE_VOTE, _REPEAT = 0.35, 0.02, 0.3


class VoteOnLine(Request, button="talk"):
    """A 👍 or 👎 under one of GB's lines."""

    good: bool = False


class Candidate(NamedTuple):
    """Something that GB could say."""

    text: str
    confidence: float
    source: str
    #: The rules' state after saying it.
    state: dict[str, Any] | None = None


def from_rules(
    ctx: RequestContext, rules: SmallTalk | Therapist, source: str, text: str, **options: Any
) -> list[Candidate]:
    state, now = Talk(ctx.chat).state(ctx.member.key, source), ctx.chat.local(ctx.now)
    name, random = (ctx.member.name.split() or ["dost"])[0], ctx.services.random
    answers = (
        rules.respond(text, state, name=name, now=now, random=random, **options) for _ in range(_DRAWS)
    )
    return list({a.text: Candidate(a.text, a.confidence, source, a.state) for a in answers if a}.values())


def best_of(chat: Chat, lines: list[Candidate]) -> Candidate | None:
    """Return the most confident line, after weighing in the chat's votes and what GB said lately."""
    talk = Talk(chat)
    votes, by_source = talk.votes_on(line.text for line in lines), talk.votes_by_source()
    recent = talk.recent(_RECENT)

    def adjusted(line: Candidate) -> Candidate:
        shift = _PER_VOTE * max(-3, min(0.5, votes[line.text]))
        shift += _PER_SOURCE_VOTE * max(-8, min(4, by_source.get(line.source, 0)))
        if (said := fingerprint(line.text)) in recent:
            shift -= _REPEAT * (1 - recent.index(said) / _RECENT / 2)
        return line._replace(confidence=line.confidence + shift)

    return max(map(adjusted, lines), key=lambda line: line.confidence, default=None)


def freshest(ctx: Context, texts: Sequence[str], source: str, confidence: float = 1) -> Candidate:
    """Pick one of some equally good lines at random, avoiding those that were voted down or said lately."""
    lines = [Candidate(text, confidence, source) for text in ctx.services.random.sample(texts, len(texts))]
    return best_of(ctx.chat, lines) or lines[0]


def say(ctx: ChatContext, line: Candidate, styled: str = "", **options: Any) -> list[Reply]:
    if line.state is not None and ctx.member:
        Talk(ctx.chat).keep(ctx.member.key, line.source, line.state, ctx.now)
    if line.source in ("history", "chip"):
        thumbs = [VoteOnLine(value > 0).button(sign) for sign, value in THUMBS.items()]
        options |= {"buttons": [thumbs]}
    return ctx.say(styled or line.text, source=line.source, line_hash=fingerprint(line.text), **options)


def from_history(job: JobContext, source: str) -> list[Candidate]:
    return [Candidate(*found, source) for found in past_replies(job, job.args["text"], job.args["before"])]


def voted(ctx: RequestContext, request: VoteOnLine) -> list[Reply]:
    message = Log(ctx.chat).find(ctx.origin, ctx.press.message_id) if ctx.press else None
    if not message or not Talk(ctx.chat).vote(message.key, ctx.member.key, 1 if request.good else -1):
        raise Refusal(STALE_BUTTON)
    return ctx.notice("Shukriya!" if request.good else "Theek, isse bachunga.")


def reacted(chat: Chat, reaction: Reaction) -> None:
    """Count a reaction to one of GB's lines as a vote. Any but a sour one is in favour."""
    message = Log(chat).find(reaction.chat_id, reaction.message_id)
    if message and Talk(chat).source(message.key):
        value = -1 if _DISLIKES.intersection(reaction.emoji) else 1 if reaction.emoji else 0
        Talk(chat).vote(message.key, Members(chat).meet(reaction.sender).key, value)
