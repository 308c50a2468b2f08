"""The catch-all handler, for every message that is not a command: gaalis, typos, and talk."""

from gb.core.message_context import MessageContext
from gb.dialogue import chipping_in, edits, router
from gb.features.greeting import feature as greeting
from gb.features.spelling import corrections
from gb.handlers import recording
from gb.messages import Reply
from gb.store.log import Log


def handle(ctx: MessageContext) -> list[Reply]:
    after_edit = corrections.edited(ctx) + edits.apply(ctx) if ctx.message.edited else []
    return after_edit + _respond(ctx)


def _respond(ctx: MessageContext) -> list[Reply]:
    if (said := router.addressed(ctx)) and ctx.public:
        # It answers GB, and so may hold a secret.
        Log(ctx.chat).hide(ctx.logged)
        ctx.public = False
    spell = said is None and corrections.wanted(ctx)
    findings = recording.analyse(ctx.chat, ctx.services.engine, ctx.message, spell=spell)
    recording.keep_findings(ctx.chat, ctx.logged, ctx.member.key, findings, public=ctx.public)
    if said is not None:
        return router.answer(ctx, said)
    if findings.corrections and (replies := corrections.offer(ctx, findings.corrections)):
        return [greeting.introduced(ctx, reply) for reply in replies]
    if findings.terms and ctx.public and not ctx.message.forwarded:
        chipping_in.consider(ctx)
    return []
