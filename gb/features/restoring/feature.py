"""Brings back a removed note or incident: anyone for a few minutes, its author or an admin for longer."""

from gb.core.context import ChatContext, RequestContext
from gb.core.declarations import Feature
from gb.core.requests import Refusal
from gb.core.shared_requests import RESTORE_SECONDS, TAKEN_DAYS, Restore, RestoreRemoved
from gb.messages import Bold, Reply
from gb.quoting import noted
from gb.store.incidents import Incidents
from gb.store.log import Log
from gb.store.notes import Notes, Retired, fold

_NOTHING = f"Undo karne ko kuch nahi. Note ki purani value {RESTORE_SECONDS // 60} minute hi rehti hai."


def _retired(ctx: ChatContext) -> list[Retired]:
    """Newest first."""
    retired = [*Notes(ctx.chat).retired(), *Incidents(ctx.chat).retired()]
    retired = [r for r in retired if ctx.now - r.time <= (TAKEN_DAYS * 86400 if r.taken else RESTORE_SECONDS)]
    return sorted(retired, key=lambda r: -r.time)


def _restore(ctx: RequestContext, retired: Retired | None) -> list[Reply]:
    if not retired:
        raise Refusal(_NOTHING)
    if ctx.now - retired.time > RESTORE_SECONDS and retired.author != ctx.member.key:
        ctx.require_admin()
    if retired.kind == "incident":
        Incidents(ctx.chat).restore(retired.key)
        return ctx.rewrite(f"Kaand #{retired.name} wapas register mein.")
    Notes(ctx.chat).restore(retired, ctx.now, ctx.member.key)
    return ctx.rewrite(Bold(retired.name), " wapas pehle jaisa.")


def by_name(ctx: RequestContext, request: Restore) -> list[Reply] | None:
    name = fold(request.name).strip("#\"“”'")
    choices = [r for r in _retired(ctx) if fold(r.name) == name or not (name or r.undone)]
    if request.own_since:
        choices = [
            r for r in choices if r.taken and r.author == ctx.member.key and r.time >= int(request.own_since)
        ]
        if not choices:
            return None

    def preference(retired: Retired) -> tuple[bool, bool]:
        recent = ctx.now - retired.time <= RESTORE_SECONDS
        mine = retired.author == ctx.member.key or (recent and retired.remover == ctx.member.key)
        # By name, the value that was taken away is meant, however often the taker overwrote it since.
        return mine, retired.taken if name else recent

    return _restore(ctx, max(choices, key=preference, default=None))


def by_key(ctx: RequestContext, request: RestoreRemoved) -> list[Reply]:
    return _restore(
        ctx, next((r for r in _retired(ctx) if (r.kind, r.key) == (request.what, request.key)), None)
    )


def purge(ctx: ChatContext) -> None:
    """Erase what can no longer be brought back."""
    notes, taken_before = Notes(ctx.chat), ctx.now - TAKEN_DAYS * 86400
    for note in notes.past_undoing(ctx.now - RESTORE_SECONDS, taken_before):
        noted.keep_masked(ctx.chat, ctx.services.engine.terms, note)
        notes.erase(note, Log(ctx.chat))
    Incidents(ctx.chat).purge(taken_before)


FEATURE = Feature(handlers={Restore: by_name, RestoreRemoved: by_key}, chores=[purge])
