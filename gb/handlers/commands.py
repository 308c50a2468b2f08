"""Runs the handler of a command or a button, again if it must first learn who the admins are."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from gb.features import privacy
from gb.features.common.context import (
    STALE_BUTTON,
    AdminUnknown,
    ButtonContext,
    ChatContext,
    Finish,
    JobContext,
    MessageContext,
    Refusal,
    Services,
)
from gb.features.common.declaration import JobKind
from gb.handlers import catch_all, recording
from gb.messages import ButtonPress, Message, Reply
from gb.store import codec
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Member, Members

C = TypeVar("C", MessageContext, ButtonContext)


def handle_message(
    services: Services,
    chat: Chat,
    message: Message,
    read: recording.Addressing,
    *,
    member: Member,
    logged: int,
    now: float,
    admin: bool | None,
) -> list[Reply]:
    ctx = MessageContext(
        services=services,
        chat=chat,
        now=now,
        member=member,
        message_id=message.id if message.id and message.chat_id == chat.id else None,
        topic=message.topic,
        admin=admin,
        message=message,
        logged=logged,
        public=read.public,
        address=read.address,
        args=read.args,
    )
    if message.reply_to and not read.public:
        privacy.drop_erased_quote(ctx)
    if read.kind == "chat":
        return _run(catch_all.handle, ctx, message)
    # An unknown command is probably another bot's.
    command = services.registry.by_name.get(read.command)
    return _run(command.run, ctx, message) if command else []


def handle_press(
    services: Services, chat: Chat, press: ButtonPress, now: float, admin: bool | None
) -> list[Reply]:
    if press.chat_id != chat.id:
        # The group has become a supergroup, where this id is another message's. A rewrite is then sent anew.
        press = replace(press, message_id=0)
    name, *args = press.data.split(":")
    member = Members(chat).meet(press.sender)
    ctx = ButtonContext(
        services=services,
        chat=chat,
        now=now,
        member=member,
        topic=press.topic,
        admin=admin,
        press=press,
        args=args,
    )
    if name not in services.registry.buttons:
        return ctx.notice(STALE_BUTTON)
    replies = _run(services.registry.buttons[name], ctx, press)
    # The button spins until it is answered.
    return replies if ctx.deferred or any(reply.press for reply in replies) else ctx.notice() + replies


def _run(handler: Callable[[C], list[Reply]], ctx: C, event: Message | ButtonPress) -> list[Reply]:
    try:
        try:
            return handler(ctx)
        except AdminUnknown:
            logged = ctx.logged if isinstance(ctx, MessageContext) else None
            ctx.later("admin check", event=codec.dump_event(event), logged=logged)
            ctx.deferred = True
            return []
    except Refusal as refusal:
        return ctx.notice(str(refusal)) if isinstance(ctx, ButtonContext) else refusal.said(ctx)


def _check_admin(job: JobContext) -> Finish:
    event = codec.load_event(job.args["event"])
    admin = job.services.is_admin(job.chat.id, event.sender.id)

    def finish(ctx: ChatContext) -> list[Reply]:
        services, chat = ctx.services, ctx.chat
        if isinstance(event, ButtonPress):
            return handle_press(services, chat, event, ctx.now, admin)
        row = Log(chat).find(event.chat_id, event.id) if event.id else Log(chat).get(job.args["logged"])
        if not row:
            return []
        read, member = recording.read(event, services.username), Members(chat).meet(event.sender)
        # A request in plain words passes the catch-all handler again, which notes what it finds.
        Log(chat).clear_findings(row.key)
        return handle_message(
            services, chat, event, read, member=member, logged=row.key, now=ctx.now, admin=admin
        )

    return finish


JOBS = {"admin check": JobKind(_check_admin, "telegram")}
