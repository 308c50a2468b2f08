"""Logs a live message, unless it is a replay or comes from a chat that GB does not serve."""

from dataclasses import replace

from gb.core.context import SORRY
from gb.core.message_context import MessageContext
from gb.core.services import Services
from gb.features.importing import private_chat
from gb.handlers import commands, recording
from gb.handlers.access import ChatAccess
from gb.messages import GB, Message, Person, Reply
from gb.store.chats import Chat
from gb.store.links import Links
from gb.store.log import Log
from gb.store.members import Member, Members
from gb.store.notes import Notes
from gb.store.talk import Talk

ANONYMOUS = "Anonymous admin ya channel ban ke pair nahi hoga. Yahi /start apne naam se bhejo."


def receive(
    access: ChatAccess, services: Services, message: Message, now: float, *, log_only: bool
) -> list[Reply]:
    """Log a message or an edit, and return GB's replies. With `log_only`, no feature runs."""
    # A reaction to one of GB's messages can arrive as an edit. An edit with no id matches nothing.
    if message.edited and (message.sender == GB or not message.id):
        return []
    read = recording.read(message, services.username)
    if message.private:
        served = access.admit(message, now) is not None
        if private_chat.is_request(message, read.command, read.args, served=served):
            groups = access.served_groups()
            return [] if log_only else private_chat.requested(services, groups, message, now, served=served)
    if read.command == "start" and not access.try_pairing(message, read.args):
        return _answer(message, ANONYMOUS)
    if not (chat := access.admit(message, now)):
        if read.command == "start" and message.sender.id == message.chat_id < 0:
            access.explain_silence(message.chat_id, services.username)
        access.hold_if_early(message, now)
        return []
    log = Log(chat)
    old = log.find(message.chat_id, message.id)
    if old and (not message.edited or message.edited < (old.edited or 0) or old.blanked):
        return []
    if old and log.is_unchanged(old.key, message):
        return []
    member = meet(chat, message.sender, present=None if message.edited else True)
    if old:
        log.rewrite(logged := old.key, message, public=read.public)
    elif message.edited and message.time <= max(
        member.forgotten or 0, chat.erased, chat.keeps_text_since(now)
    ):
        return []  # an edit must not bring back what was erased
    else:
        logged = _add(chat, message, member, read)
    if log_only:
        return _answer(message, SORRY) if read.kind == "command" else []
    # Only an anonymous admin can post as the group itself.
    admin = message.private or message.sender.id == message.chat_id or None
    ctx = MessageContext.of(services, chat, now, member, message, logged, admin)
    return commands.handle_message(ctx, read)


def meet(chat: Chat, person: Person, *, present: bool | None) -> Member:
    """Return this person's member, with any imported name of theirs linked, and note if they are here."""
    members = Members(chat)
    member = members.meet(person)
    if present is not None:
        members.mark_present(member, present)
    Links(chat).refresh()
    return members.meet(person)


def log_own(chat: Chat, reply: Reply, message: Message) -> None:
    """Log a message that GB has sent, without its text if it may repeat members' words."""
    log = Log(chat)
    if reply.repeats_members:
        message = replace(message, text="", entities=(), raw=None)
    if (old := log.find(message.chat_id, message.id)) or reply.edits:
        if old and reply.edits and not old.blanked:
            log.rewrite(old.key, message, public=False)
        return
    logged = _add(chat, message, Members(chat).meet(GB), recording.Addressing("bot", public=False))
    if reply.source:
        Talk(chat).spoke(logged, reply.source, reply.line_hash)
    if reply.note and not Notes(chat).link(reply.note, logged):
        log.blank([logged])


def _add(chat: Chat, message: Message, sender: Member, read: recording.Addressing) -> int:
    quoted = Members(chat).meet(message.reply_to.sender, rename=False).key if message.reply_to else None
    return Log(chat).add(message, sender.key, quoted, read.kind, public=read.public)


def _answer(message: Message, fixed: str) -> list[Reply]:
    reply_to = message.id or None
    return [Reply(message.chat_id, (fixed,), reply_to=reply_to, topic=message.topic, repeats_members=False)]
