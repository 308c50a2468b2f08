"""What happens to every message that is not a command."""

from dataclasses import replace

from gb.features.common.context import MessageContext, Services
from gb.features.conversation import chipping_in, router
from gb.features.spelling import corrections
from gb.language.addressing import names_gb
from gb.messages import GB, Message, Reply
from gb.store.gaalis import Gaalis
from gb.store.habits import ChatHabits
from gb.store.log import Log
from gb.store.words import Words


def is_said_to_gb(message: Message, services: Services) -> bool:
    """Such a message can hold a secret, so it never comes back."""
    replies_to_gb = message.reply_to is not None and message.reply_to.sender == GB
    return message.private or replies_to_gb or names_gb(message.text, services.username)


def listen(ctx: MessageContext) -> list[Reply]:
    message = ctx.message
    for_gb = is_said_to_gb(message, ctx.services)
    said = router.addressed(ctx) if for_gb else None
    findings = ctx.services.engine.analyse(
        message.text,
        message.entities,
        habits=ChatHabits(ctx.chat),
        chat_rules=Gaalis(ctx.chat).chat_rules(),
        spell=said is None and corrections.wanted(ctx),
    )
    if message.forwarded:
        # Someone else's swearing.
        findings = replace(findings, gaalis=())
    Log(ctx.chat).annotate(ctx.logged, findings)
    if findings.unknown and not message.forwarded and not for_gb:
        Words(ctx.chat).sight(findings.unknown, ctx.member.key, ctx.logged)
    if said is not None:
        return router.answer(ctx, said)
    if findings.corrections and (replies := corrections.offer(ctx, findings.corrections)):
        return replies
    if findings.terms and not message.forwarded and not for_gb:
        chipping_in.consider(ctx)
    return []
