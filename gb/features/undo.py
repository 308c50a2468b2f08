"""/undo: brings back a note or an incident.

Anyone can for a few minutes. What was taken from its author, they or an admin can for much longer.
"""

from gb.features.common.context import ButtonContext, ChatContext, MemberContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, as_command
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


def _retired(ctx: ChatContext) -> list[Retired]:
    """Newest first."""
    retired = [*Notes(ctx.chat).retired(), *Incidents(ctx.chat).retired()]
    retired = [r for r in retired if ctx.now - r.time <= (TAKEN_DAYS * 86400 if r.taken else SECONDS)]
    return sorted(retired, key=lambda r: -r.time)


def _restore(ctx: MemberContext, retired: Retired | None) -> tuple[Part, ...]:
    if not retired:
        raise Refusal(_NOTHING)
    if ctx.now - retired.time > SECONDS and retired.author != ctx.member.key:
        ctx.require_admin()
    if retired.kind == "incident":
        Incidents(ctx.chat).restore(retired.key)
        return (f"Kaand #{retired.name} wapas register mein.",)
    Notes(ctx.chat).restore(retired, ctx.now, ctx.member.key)
    return Bold(retired.name), " wapas pehle jaisa."


def undo(ctx: MessageContext) -> list[Reply]:
    name = fold(ctx.args).strip("#\"“”'")
    choices = [r for r in _retired(ctx) if fold(r.name) == name or not (name or r.undone)]

    def preference(retired: Retired) -> tuple[bool, bool]:
        recent = ctx.now - retired.time <= SECONDS
        mine = retired.author == ctx.member.key or (recent and retired.remover == ctx.member.key)
        # By name, the value that was taken away is meant, however often the taker overwrote it since.
        return mine, retired.taken if name else recent

    return ctx.say(*_restore(ctx, max(choices, key=preference, default=None)))


def pressed(ctx: ButtonContext) -> list[Reply]:
    wanted = (ctx.arg(1) or "note", ctx.number(0))
    return ctx.rewrite(*_restore(ctx, next((r for r in _retired(ctx) if (r.kind, r.key) == wanted), None)))


def purge(ctx: ChatContext) -> None:
    """Erase what can no longer be brought back."""
    notes, taken_before = Notes(ctx.chat), ctx.now - TAKEN_DAYS * 86400
    for note in notes.past_undoing(ctx.now - SECONDS, taken_before):
        noted.keep_masked(ctx.chat, ctx.services.engine.terms, note)
        notes.erase(note, Log(ctx.chat))
    Incidents(ctx.chat).purge(taken_before)


FEATURE = Feature(
    commands=[Command(("undo",), undo, "[naam]", "badla ya hataya hua note ya kaand wapas")],
    intents=[
        Intent("undo", as_command(undo, "{subject}"), "Undo karo", "undo", costly=True, answers_posts=True)
    ],
    buttons={"undo": pressed},
    chores=[purge],
)
