"""Things that GB could say in conversation, and how a chat's votes choose among them."""

from typing import Any, NamedTuple

from gb.features.context import STALE_BUTTON, Call, Refusal, Room, Tap, Work
from gb.features.recollection import recollect
from gb.messages import Button, Reaction, Reply
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Members
from gb.store.talk import Talk, fingerprint
from gb.talk.rules import SmallTalk, Therapist

THUMBS = {"👍": 1, "👎": -1}
_DISLIKES = frozenset("👎💩🤮🥱🤬😡😐🖕")
# A random rule is drawn this many times, so that votes and freshness have something to choose from.
_DRAWS = 6
_RECENT = 30
_PER_VOTE, _PER_SOURCE_VOTE, _REPEAT = 0.35, 0.02, 0.3


class Line(NamedTuple):
    """Something that GB could say."""

    text: str
    confidence: float
    source: str
    #: The rules' state after saying it.
    state: dict[str, Any] | None = None


def from_rules(call: Call, rules: SmallTalk | Therapist, source: str, text: str) -> list[Line]:
    state, now = Talk(call.chat).state(call.member.key, source), call.chat.local(call.now)
    name, random = (call.member.name.split() or ["dost"])[0], call.services.random
    answers = (rules.respond(text, state, name=name, now=now, random=random) for _ in range(_DRAWS))
    return list({a.text: Line(a.text, a.confidence, source, a.state) for a in answers if a}.values())


def best_of(chat: Chat, lines: list[Line]) -> Line | None:
    """The best after this chat's votes, and after what GB said lately."""
    talk = Talk(chat)
    votes, by_source = talk.votes_on(line.text for line in lines), talk.votes_by_source()
    recent = talk.recent(_RECENT)

    def adjusted(line: Line) -> Line:
        shift = _PER_VOTE * max(-3, min(0.5, votes[line.text]))
        shift += _PER_SOURCE_VOTE * max(-8, min(4, by_source.get(line.source, 0)))
        if (said := fingerprint(line.text)) in recent:
            shift -= _REPEAT * (1 - recent.index(said) / _RECENT / 2)
        return line._replace(confidence=line.confidence + shift)

    return max(map(adjusted, lines), key=lambda line: line.confidence, default=None)


def say(room: Room, line: Line, styled: str = "", **options: Any) -> list[Reply]:
    if line.state is not None and room.member:
        Talk(room.chat).keep(room.member.key, line.source, line.state, room.now)
    if line.source in ("history", "chip"):
        thumbs = [Button(sign, f"talk:{value + 1}") for sign, value in THUMBS.items()]
        options |= {"buttons": [thumbs], "quotes": True}
    return room.say(styled or line.text, talk=line.source, said=fingerprint(line.text), **options)


def from_history(work: Work, source: str) -> list[Line]:
    return [Line(*found, source) for found in recollect(work, work.args["text"], work.args["before"])]


def voted(tap: Tap) -> list[Reply]:
    message = Log(tap.chat).find(tap.press.chat_id, tap.press.message_id)
    if not message or not Talk(tap.chat).vote(message.key, tap.member.key, 1 if tap.number(0) else -1):
        raise Refusal(STALE_BUTTON)
    return tap.notice("Shukriya!" if tap.number(0) else "Theek, isse bachunga.")


def reacted(chat: Chat, reaction: Reaction) -> None:
    """Any reaction but a sour one is praise."""
    message = Log(chat).find(reaction.chat_id, reaction.message_id)
    if message and Talk(chat).source(message.key):
        value = -1 if _DISLIKES.intersection(reaction.emoji) else 1 if reaction.emoji else 0
        Talk(chat).vote(message.key, Members(chat).meet(reaction.sender).key, value)


def expire(room: Room) -> None:
    Talk(room.chat).expire(room.now)
