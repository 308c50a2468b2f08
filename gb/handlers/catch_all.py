"""The catch-all handler, for every message that is not a command: gaalis, typos, and talk."""

from gb.features.common.context import MessageContext
from gb.features.conversation import chipping_in, router
from gb.features.spelling import corrections
from gb.handlers import recording
from gb.messages import Reply


def handle(ctx: MessageContext) -> list[Reply]:
    taken_back = corrections.edited(ctx) if ctx.message.edited else []
    return taken_back + _respond(ctx)


def _respond(ctx: MessageContext) -> list[Reply]:
    said = None if ctx.public else router.addressed(ctx)
    spell = said is None and corrections.wanted(ctx)
    findings = recording.analyse(ctx.chat, ctx.services.engine, ctx.message, spell=spell)
    recording.keep_findings(ctx.chat, ctx.logged, ctx.member.key, findings, public=ctx.public)
    if said is not None:
        return router.answer(ctx, said)
    if findings.corrections and (replies := corrections.offer(ctx, findings.corrections)):
        return replies
    if findings.terms and ctx.public and not ctx.message.forwarded:
        chipping_in.consider(ctx)
    return []
