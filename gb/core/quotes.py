"""Shows members' words, as the rule for quoting allows."""

from collections.abc import Mapping, Sequence

from numpy import base_repr

from gb.core.context import RequestContext
from gb.core.requests import Refusal
from gb.core.wording import shorten
from gb.dates import dated
from gb.messages import Bold, Button, Link, Part, Spoiler, plain
from gb.quoting.rule import Quote
from gb.store.chats import Chat
from gb.store.log import Log, Logged
from gb.store.members import Members


def excerpt(parts: Sequence[Part], length: int, around: int = 0) -> list[Part]:
    """Cut a text to one line of at most `length` characters, keeping the character at `around`."""
    text, start = plain(parts), 0
    if len(text) > length and around > length // 2:
        start = text.rfind(" ", around - length // 2, around - length // 8) + 1 or around
    pieces: list[Part] = ["…"] if start else []
    at = 0
    for part in parts:
        whole = plain([part])
        if piece := whole[max(0, start - at) : max(0, start + length - at)].replace("\n", " "):
            pieces.append(Spoiler(piece) if isinstance(part, Spoiler) else piece)
        at += len(whole)
    return [*pieces, "…"] if start + length < len(text) else pieces


def shortened(quote: Quote, length: int, around: int = 0) -> Quote:
    return quote._replace(parts=tuple(excerpt(quote.parts, length, around)))


def _byline(chat: Chat, labels: Mapping[int, str], quote: Quote) -> list[Part]:
    date = dated(chat.local(quote.time))
    name = Bold(shorten(labels[quote.member], 40))
    return [name, ", ", Link(date, quote.link) if quote.link else date, "\n"]


def unnumbered(chat: Chat, quotes: Sequence[Quote]) -> list[Part]:
    """Lay out quotes, each after an empty line, under its speaker and a date that links to the original."""
    labels = Members(chat).labels()
    return [part for quote in quotes for part in ("\n\n", *_byline(chat, labels, quote), *quote.parts)]


def listing(chat: Chat, quotes: Sequence[Quote]) -> list[Part]:
    """Lay out quotes, each under its number, its speaker, and a date that links to the original."""
    labels = Members(chat).labels()
    parts: list[Part] = []
    for number, quote in enumerate(quotes, 1):
        parts += ["\n\n", f"{number}. ", *_byline(chat, labels, quote), *quote.parts]
    return parts[1:]


def erase_buttons(quotes: Sequence[Quote]) -> list[list[Button]]:
    """One button that offers to erase any of these quotes, since a deleted message cannot be replied to."""
    # In base 36, eight keys fit in a button's 64 bytes.
    return [[Button("🗑", ":".join(["trash", *(base_repr(quote.key, 36) for quote in quotes[:8])]))]]


def require_quotable(ctx: RequestContext) -> None:
    """Refuse to repeat the message that is replied to, if its author has used /chup."""
    author = ctx.quoted()
    if author and author.quiet and author.key != ctx.member.key:
        raise Refusal(f"{author.name} ne /chup kar rakha hai. Unki baat main nahi dohraata.")


def given_or_replied(ctx: RequestContext, given: str) -> tuple[str, bool]:
    """Return the given text, or else the masked message that is replied to, and whether it is a spoiler."""
    if given or not ctx.reply_to:
        return given, ctx.spoiler
    require_quotable(ctx)
    row = ctx.quoted_row()
    return ctx.quoter.masked(ctx.reply_to.text, row.key if row else None), ctx.reply_to.spoiler


def quoted_rows(ctx: RequestContext) -> list[Logged]:
    """Find the message replied to in the log: by its id, or by its time and text if it was imported."""
    quoted, author, row = ctx.reply_to, ctx.quoted(), ctx.quoted_row()
    if not quoted or not author:
        return []
    if row and (not quoted.time or row.time == quoted.time):
        return [row]
    return Log(ctx.chat).sent_at(author.key, quoted.time, quoted.text, ctx.origin)


def covered(text: str, spoiler: bool) -> Part:
    return Spoiler(text) if spoiler else text
