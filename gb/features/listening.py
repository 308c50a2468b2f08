"""What happens to every message that is not a command."""

from dataclasses import replace

from gb.features import corrections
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
    findings = call.services.engine.analyse(
        message.text,
        message.entities,
        habits=ChatHabits(call.chat),
        house=Gaalis(call.chat).house_rules(),
        spell=corrections.wanted(call),
    )
    if message.forwarded:
        # Someone else's swearing.
        findings = replace(findings, gaalis=())
    Log(call.chat).annotate(call.logged, findings)
    if findings.unknown and not message.forwarded and not is_said_to_gb(message, call.services):
        Words(call.chat).sight(findings.unknown, call.member.key, call.logged)
    return corrections.offer(call, findings.corrections) if findings.corrections else []
