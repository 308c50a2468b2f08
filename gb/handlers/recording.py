"""Decides whom a message is for, and analyses it, in the same way for live messages and imports."""

from dataclasses import replace
from typing import NamedTuple

from gb.language.addressing import Address, address, command_in
from gb.language.engine import Engine
from gb.messages import GB, Findings, Message
from gb.store.chats import Chat
from gb.store.gaalis import Gaalis
from gb.store.habits import ChatHabits
from gb.store.log import Log, MessageKind
from gb.store.words import Words


class Addressing(NamedTuple):
    """Whom a message is for: GB or the group."""

    kind: MessageKind
    #: Whether GB may ever show or learn from it. What is said to GB can hold a secret.
    public: bool
    #: A command's name; empty if GB is not to obey it.
    command: str = ""
    args: str = ""
    address: Address | None = None


def read(message: Message, username: str) -> Addressing:
    if message.sender == GB:
        return Addressing("bot", public=False)
    if typed := command_in(message.text):
        obey = typed.bot in ("", username.lower()) and not message.forwarded and not message.edited
        return Addressing("command", False, typed.name if obey else "", typed.args)
    named = address(message.text, username)
    replies_to_gb = message.reply_to is not None and message.reply_to.sender == GB
    for_gb = message.private or replies_to_gb or bool(named) or f"@{username.lower()}" in message.text.lower()
    return Addressing("chat", not for_gb, address=named)


def analyse(chat: Chat, engine: Engine, message: Message, *, spell: bool) -> Findings:
    """Find a message's gaalis, typos and search terms. This is slow, and stores nothing."""
    findings = engine.analyse(
        message.text,
        message.entities,
        habits=ChatHabits(chat),
        chat_rules=Gaalis(chat).chat_rules(),
        spell=spell,
    )
    # Someone else's swearing, and someone else's words.
    return replace(findings, gaalis=(), unknown=frozenset()) if message.forwarded else findings


def keep_findings(chat: Chat, logged: int, member: int, findings: Findings, *, public: bool) -> None:
    Log(chat).annotate(logged, findings)
    if public and findings.unknown:
        Words(chat).sight(findings.unknown, member, logged)
