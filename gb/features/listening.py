"""What happens to every message that is not a command."""

from dataclasses import replace

from gb.features import chipping_in, conversation, corrections
from gb.features.context import Call, Services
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


def listen(call: Call) -> list[Reply]:
    message = call.message
    for_gb = is_said_to_gb(message, call.services)
    said = conversation.addressed(call) if for_gb else None
    findings = call.services.engine.analyse(
        message.text,
        message.entities,
        habits=ChatHabits(call.chat),
        house=Gaalis(call.chat).house_rules(),
        spell=said is None and corrections.wanted(call),
    )
    if message.forwarded:
        # Someone else's swearing.
        findings = replace(findings, gaalis=())
    Log(call.chat).annotate(call.logged, findings)
    if findings.unknown and not message.forwarded and not for_gb:
        Words(call.chat).sight(findings.unknown, call.member.key, call.logged)
    if said is not None:
        return conversation.answer(call, said)
    if findings.corrections and (replies := corrections.offer(call, findings.corrections)):
        return replies
    if findings.terms and not message.forwarded and not for_gb:
        chipping_in.consider(call)
    return []
