"""Turns a slash command, or a press of a button, into a request."""

from gb.core.arguments import Arguments, InWords
from gb.core.context import RequestContext
from gb.core.message_context import MessageContext
from gb.core.requests import STALE_BUTTON, Missing, Refusal, Request, fields_of
from gb.dialogue import care
from gb.dialogue.acting import carry_out
from gb.language.addressing import command_in
from gb.messages import Reply
from gb.understanding.heard import hear
from gb.understanding.resolver import Reading, resolve
from gb.understanding.tagger import COMMAND, NO_ROLE, tag

_LONGEST_NUMBER, _LONGEST_ASIDE = 18, 20


def _reading(ctx: MessageContext, text: str) -> Reading[Request] | None:
    """Read a slash command as a request. None for an unknown one, which is probably another bot's."""
    typed = command_in(text)
    if not typed or not (command := ctx.services.registry.by_name.get(typed.name)):
        return None
    arguments = Arguments(typed.args, ctx.roster, bool(ctx.reply_to), ctx.chat.local(ctx.now))
    read = InWords(command.read, typed.args) if isinstance(command.read, type) else command.read(arguments)
    if not isinstance(read, InWords):
        return Reading(read, None)
    if not read.text:
        return Reading(read.kind(), None)
    heard = hear(ctx, read.text)
    spans = tag(read.kind.intent, heard.text, heard.words, COMMAND)
    if "text" in fields_of(read.kind):
        # No words ask after a command, so any long run with no role is what it is about.
        spans = [
            span._replace(role="text")
            if span.role == NO_ROLE and span.end - span.start > _LONGEST_ASIDE
            else span
            for span in spans
        ]
    return resolve(heard, read.kind, spans)


def read(ctx: MessageContext, text: str = "") -> Request | None:
    """Return the request that a command makes, or None if it is in doubt. By default, read the message."""
    try:
        reading = _reading(ctx, text or ctx.message.text)
    except (Refusal, Missing):
        return None
    return reading.request if reading and not reading.doubt else None


def run(ctx: MessageContext) -> list[Reply]:
    if not (reading := _reading(ctx, ctx.message.text)):
        return []
    if kind_words := care.instead_of(ctx, reading.request):
        return kind_words
    return carry_out(ctx, reading.request, doubt=reading.doubt) or []


def _value(kind: type, text: str) -> object:
    if kind is bool:
        return text not in ("", "0")
    if kind is int:
        if text and not (text.removeprefix("-").isdecimal() and len(text) <= _LONGEST_NUMBER):
            raise Refusal(STALE_BUTTON)
        return int(text or 0)
    return text


def press(ctx: RequestContext, data: str) -> list[Reply]:
    """Carry out a button's request. Its data is a name of one or two parts, and then the fields in order."""
    buttons, parts = ctx.services.registry.buttons, data.split(":")
    size = 2 if ":".join(parts[:2]) in buttons else 1
    if not (kind := buttons.get(":".join(parts[:size]))):
        raise Refusal(STALE_BUTTON)
    values = {}
    for at, (field, text) in enumerate(zip(fields_of(kind).values(), parts[size:], strict=False)):
        if (field.many and field.type is not str) or (field.variants and text not in field.variants):
            raise Refusal(STALE_BUTTON)
        # A tuple of texts takes all the parts that are left.
        values[field.name] = tuple(parts[size + at :]) if field.many else _value(field.type, text)
    replies = carry_out(ctx, kind(**values))
    if replies is None:
        raise Refusal(STALE_BUTTON)
    return replies
