"""/undo: brings back a note or an incident.

Anyone can for a few minutes. What was taken from its author, they or an admin can for much longer.
"""

from gb.features.context import Call, Refusal, Request, Room, Tap
from gb.messages import Bold, Button, Part, Reply
from gb.quoting import noted
from gb.store.incidents import Incidents
from gb.store.log import Log
from gb.store.notes import Notes, Retired, fold

SECONDS = 5 * 60
TAKEN_DAYS = 30
_NOTHING = f"Undo karne ko kuch nahi. Purani value {SECONDS // 60} minute hi rehti hai."


def button(kind: str, key: int, *, taken: bool) -> list[list[Button]]:
    """`kind` is "note" or "incident"."""
    window = f"{TAKEN_DAYS} din" if taken else f"{SECONDS // 60} min"
    return [[Button(f"↩️ Undo ({window})", f"undo:{key}:{kind}")]]


def _retired(room: Room) -> list[Retired]:
    """Newest first."""
    retired = [*Notes(room.chat).retired(), *Incidents(room.chat).retired()]
    retired = [r for r in retired if room.now - r.time <= (TAKEN_DAYS * 86400 if r.taken else SECONDS)]
    return sorted(retired, key=lambda r: -r.time)


def _restore(request: Request, retired: Retired | None) -> tuple[Part, ...]:
    if not retired:
        raise Refusal(_NOTHING)
    if request.now - retired.time > SECONDS and retired.author != request.member.key:
        request.require_admin()
    if retired.kind == "incident":
        Incidents(request.chat).restore(retired.key)
        return (f"Kaand #{retired.name} wapas register mein.",)
    Notes(request.chat).restore(retired, request.now, request.member.key)
    return Bold(retired.name), " wapas pehle jaisa."


def undo(call: Call) -> list[Reply]:
    name = fold(call.args).strip("#\"“”'")
    choices = [r for r in _retired(call) if fold(r.name) == name or not (name or r.undone)]

    def preference(retired: Retired) -> tuple[bool, bool]:
        recent = call.now - retired.time <= SECONDS
        mine = retired.author == call.member.key or (recent and retired.remover == call.member.key)
        # By name, the value that was taken away is meant, however often the taker overwrote it since.
        return mine, retired.taken if name else recent

    return call.say(*_restore(call, max(choices, key=preference, default=None)))


def pressed(tap: Tap) -> list[Reply]:
    wanted = (tap.arg(1) or "note", tap.number(0))
    return tap.rewrite(*_restore(tap, next((r for r in _retired(tap) if (r.kind, r.key) == wanted), None)))


def purge(room: Room) -> None:
    """Erase what can no longer be brought back."""
    notes, taken_before = Notes(room.chat), room.now - TAKEN_DAYS * 86400
    for note in notes.past_undoing(room.now - SECONDS, taken_before):
        noted.keep_masked(room.chat, room.services.engine.terms, note)
        notes.erase(note, Log(room.chat))
    Incidents(room.chat).purge(taken_before)
