"""What happens to every message that is not a command."""

import re
from dataclasses import replace

from gb.features import corrections
from gb.features.context import Call, Services
from gb.messages import GB, Message, Reply
from gb.store.gaalis import Gaalis
from gb.store.habits import ChatHabits
from gb.store.log import Log
from gb.store.words import Words

# Not the gigabytes of "16 GB".
_NAME = re.compile(r"(?<!\d )\bgb\b")


def is_said_to_gb(message: Message, services: Services) -> bool:
    """Such a message can hold a secret, so it never comes back."""
    if message.private or (message.reply_to and message.reply_to.sender == GB):
        return True
    text = message.text.lower()
    return ("gb" in text and bool(_NAME.search(text))) or f"@{services.username.lower()}" in text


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
