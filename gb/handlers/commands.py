"""Hands a message or a press to the dialogue, and again once GB has learned who the admins are."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gb.core.context import AdminUnknown, ChatContext, Finish, JobContext, RequestContext
from gb.core.declarations import JobKind
from gb.core.message_context import MessageContext
from gb.core.quotes import quoted_rows
from gb.core.requests import Refusal
from gb.core.services import Services
from gb.dialogue import commands, edits
from gb.handlers import catch_all, recording
from gb.messages import ButtonPress, Message, Reply
from gb.store import codec
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Members


def _drop_erased_quote(ctx: MessageContext) -> None:
    """Blank the text that a reply quotes, if GB has erased it. Telegram still has it, and sends it along."""
    rows, author = quoted_rows(ctx), ctx.quoted()
    if ctx.reply_to and (rows[0].kind == "erased" if rows else author and author.forgotten):
        ctx.reply_to = ctx.reply_to._replace(text="")
        ctx.message = replace(ctx.message, reply_to=ctx.reply_to)


def handle_message(ctx: MessageContext, read: recording.Addressing) -> list[Reply]:
    """Run the handler for a message that has been logged."""
    ctx.public, ctx.address = read.public, read.address
    if ctx.reply_to and not read.public:
        _drop_erased_quote(ctx)
    if read.kind == "chat":
        handler = catch_all.handle
    elif read.command:
        handler = commands.run
    elif ctx.message.edited:
        handler = edits.apply
    else:
        return []
    return _run(partial(handler, ctx), ctx, ctx.message) or []


def handle_press(
    services: Services, chat: Chat, press: ButtonPress, now: float, admin: bool | None
) -> list[Reply]:
    if press.chat_id != chat.id:
        # The group has become a supergroup, where this id is another message's. A rewrite is then sent anew.
        press = replace(press, message_id=0)
    ctx = RequestContext(
        services=services,
        chat=chat,
        now=now,
        member=Members(chat).meet(press.sender),
        topic=press.topic,
        sent_at=now,
        admin=admin,
        origin=press.chat_id,
        private=press.private,
        press=press,
    )
    replies = _run(partial(commands.press, ctx, press.data), ctx, press)
    if replies is None:
        return []
    # The button spins until it is answered.
    return replies if any(reply.press for reply in replies) else ctx.notice() + replies


def _run(
    handler: Callable[[], list[Reply]], ctx: RequestContext, event: Message | ButtonPress
) -> list[Reply] | None:
    """Run a handler. If it must know whether the sender is an admin, queue that check and return None."""
    try:
        try:
            return handler()
        except AdminUnknown:
            ctx.later("admin check", event=codec.dump_event(event), logged=ctx.logged or None)
            return None
    except Refusal as refusal:
        return ctx.refuse(refusal)


def _check_admin(job: JobContext) -> Finish:
    """Ask Telegram whether an event's sender is an admin, and then handle the event again."""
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
        return handle_message(MessageContext.of(services, chat, ctx.now, member, event, row.key, admin), read)

    return finish


JOBS = {"admin check": JobKind(_check_admin, "telegram")}
