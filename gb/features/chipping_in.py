"""If an admin allows it, GB now and then joins in unasked."""

from datetime import datetime

from gb.features.context import Call, Finish, Room, Work
from gb.features.lines import best_of, from_history, say
from gb.messages import GB, Reply, Urgency
from gb.store.members import Members
from gb.store.talk import Talk
from gb.talk.distress import is_distress

_CHIP_CONFIDENCE = 0.7
_CHIP_CHANCE = 0.25
_CHIP_GAP = 1800


def _has_room(room: Room) -> bool:
    midnight = datetime.combine((now := room.chat.local(room.now)).date(), datetime.min.time(), now.tzinfo)
    times = Talk(room.chat).state(Members(room.chat).meet(GB).key, "chips").get("times", [])
    today = sum(time >= midnight.timestamp() for time in times)
    return today < room.chat.settings.chip_in and all(abs(room.now - time) > _CHIP_GAP for time in times)


def consider(call: Call) -> None:
    """For a public message that does not address GB."""
    message = call.message
    if not call.chat.settings.chip_in or call.member.quiet or message.edited or call.now - message.time > 60:
        return
    if call.services.random.random() < _CHIP_CHANCE and _has_room(call):
        # Nobody asked, so nobody is told if it fails.
        room = Room(
            services=call.services, chat=call.chat, now=call.now, message_id=call.message_id, topic=call.topic
        )
        room.later("chip in", text=message.text, before=call.logged)


def chip_in(work: Work) -> Finish:
    upset = is_distress(work.args["text"], work.services.engine.terms)
    lines = [] if upset else from_history(work, "chip")

    def finish(room: Room) -> list[Reply]:
        best = best_of(room.chat, lines)
        if not best or best.confidence < _CHIP_CONFIDENCE or not _has_room(room):
            return []
        talk, gb = Talk(room.chat), Members(room.chat).meet(GB).key
        talk.keep(
            gb, "chips", {"times": [*talk.state(gb, "chips").get("times", [])[-20:], room.now]}, room.now
        )
        return say(room, best, urgency=Urgency.REMARK)

    return finish
