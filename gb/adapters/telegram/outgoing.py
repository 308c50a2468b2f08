"""Replies as Telegram takes them: HTML, in pieces that fit its limits."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from gb.adapters.telegram.examples import command_examples
from gb.messages import Bold, Code, Link, Mention, Part, Reply, Spoiler, plain

# In UTF-16 units, after the markup is parsed.
TEXT_LIMIT = 4096
CAPTION_LIMIT = 1024
NOTICE_LIMIT = 200
#: Telegram drops the formatting past this many entities, which would set an @name free.
ENTITY_LIMIT = 100
#: Telegram notifies only this many of the people whom a message mentions.
MENTION_LIMIT = 5

_NO_POLL = "Telegram ne yahan poll nahi bhejne diya. Apna number likh do, ginti khud karni padegi."
_NO_FILE = "Telegram ne yahan file nahi bhejne di."
_NO_ALBUM = "Telegram ne yahan photos nahi bhejne di."

#: `@ravi_k`. An address such as `https://medium.com/@ravi` is matched apart, since wrapping would break it.
_HANDLE = re.compile(
    r"(?<!\S)https?://(?:[a-z0-9]+(?:-[a-z0-9]+)*\.)+[a-z]{2,}/[\w/@.%~=&?+-]*|(?<!\w)(?P<handle>@\w+)",
    re.ASCII,
)


def html(parts: Iterable[Part]) -> str:
    """Markup in which all text stays text, only a `Mention` notifies, and a tap copies an example command."""
    return "".join(map(_markup, _runs(parts)))


def split(reply: Reply) -> list[Reply]:
    """The messages to send for a reply, in order. Only a piece that is all white space is left out."""
    if reply.press is not None:
        text = reply.text
        if _fitting(text, NOTICE_LIMIT) == len(text):
            return [reply]
        return [replace(reply, parts=(text[: _fitting(text, NOTICE_LIMIT - 1)] + "…",))]
    reply, pings = _limit_mentions(reply)
    return _limit_length(reply) + pings


def _limit_mentions(reply: Reply) -> tuple[Reply, list[Reply]]:
    """The reply with only its first five mentions notifying, and the messages that notify the others."""
    # An edit notifies nobody.
    if reply.edits or sum(isinstance(part, Mention) for part in reply.parts) <= MENTION_LIMIT:
        return reply, []
    parts = list(reply.parts)
    people: dict[int, Mention] = {}
    for n, part in enumerate(reply.parts):
        if isinstance(part, Mention) and part.user_id > 0:
            if part.user_id in people or len(people) >= MENTION_LIMIT:
                parts[n] = part.text
            people.setdefault(part.user_id, part)
    mentions, pings = list(people.values()), []
    for start in range(MENTION_LIMIT, len(mentions), MENTION_LIMIT):
        names = [part for mention in mentions[start : start + MENTION_LIMIT] for part in (", ", mention)]
        pings.append(replace(_without_media(reply), parts=("👆 ", *names[1:])))
    return replace(reply, parts=tuple(parts)), pings


def _limit_length(reply: Reply) -> list[Reply]:
    head, rest = _take(reply.parts, CAPTION_LIMIT if reply.has_media else TEXT_LIMIT)
    if not rest:
        return [reply]
    pieces = [head]
    while rest:
        head, rest = _take(rest, TEXT_LIMIT)
        pieces.append(head)
    # Telegram refuses a blank message, but not a blank caption.
    first, *others = [
        piece for n, piece in enumerate(pieces) if plain(piece).strip() or (n == 0 and reply.has_media)
    ] or pieces[:1]
    sequel = replace(_without_media(reply), reply_to=None)
    replies = [replace(reply, parts=first), *(replace(sequel, parts=piece) for piece in others)]
    # A picture keeps its buttons, and so does a message that is being rewritten.
    if others and not reply.has_media and not reply.edits:
        replies[0] = replace(replies[0], buttons=())
        replies[-1] = replace(replies[-1], buttons=reply.buttons)
    return replies


def in_words(reply: Reply) -> Reply:
    """What to say in a chat that refuses the reply's picture, album, file or poll."""
    parts, words = reply.parts, reply.in_words
    if reply.poll:
        options = (f"{n}. {option}" for n, option in enumerate(reply.poll.options, 1))
        parts, words = ("\n".join((reply.poll.question, *options)),), _NO_POLL
    elif not words and (reply.file or reply.album):
        words = _NO_FILE if reply.file else _NO_ALBUM
    if words:
        parts = (*parts, f"\n\n{words}") if parts else (words,)
    return replace(_without_media(reply), parts=parts)


def _without_media(reply: Reply) -> Reply:
    return replace(reply, picture=None, album=(), file=None, poll=None, in_words="", buttons=(), edits=None)


def _markup(run: Part) -> str:
    text = escape(_text(run), quote=False)
    if isinstance(run, Mention):
        return f'<a href="tg://user?id={run.user_id}">{text}</a>'
    if isinstance(run, Spoiler):
        return f"<tg-spoiler>{text}</tg-spoiler>"
    if isinstance(run, Link):
        return f'<a href="{escape(run.url)}">{text}</a>'
    if isinstance(run, Code):
        return f"<pre>{text}</pre>" if "\n" in text else f"<code>{text}</code>"
    return f"<b>{text}</b>" if isinstance(run, Bold) else text


def _runs(parts: Iterable[Part]) -> list[Part]:
    """The same text, where each part but a plain string is exactly one Telegram entity."""
    parts = _joined(p.text if isinstance(p, Mention) and p.user_id <= 0 else p for p in parts if _text(p))
    # Telegram looks for @names in the whole text, whichever parts they straddle.
    whole = plain(parts)
    handles = [m.span() for m in _HANDLE.finditer(whole) if m["handle"]] if "@" in whole else []
    as_code = sorted(handles + command_examples(whole))
    runs: list[Part] = []
    end = 0
    for part in parts:
        at, end = end, end + len(_text(part))
        if isinstance(part, str | Bold):
            for first, last in as_code:
                if first < end and last > at:
                    first, last = max(first, at), min(last, end)
                    runs += [_like(part, whole[at:first]), Code(whole[first:last])]
                    at = last
        text = whole[at:end]
        if isinstance(part, Spoiler):
            # Code would show through a spoiler, so the @ becomes a full-width one.
            signs = {first - at for first, _ in handles}
            text = "".join("\uff20" if n in signs else letter for n, letter in enumerate(text))
        runs.append(_like(part, text))
    return [run for run in runs if _text(run)]


def _joined(parts: Iterable[Part]) -> list[Part]:
    """Join neighbouring strings, so that a command and its arguments become one piece of code."""
    joined: list[Part] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return joined


def _take(parts: Sequence[Part], limit: int) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    """Split parts into as much as one message holds, and the rest."""
    runs = _runs(parts)
    whole = plain(runs)
    entities: list[tuple[int, int, Part]] = []
    end = 0
    for run in runs:
        start, end = end, end + len(_text(run))
        if not isinstance(run, str):
            entities.append((start, end, run))

    cut = _fitting(whole, limit)
    if len(entities) > ENTITY_LIMIT:
        cut = min(cut, entities[ENTITY_LIMIT][0])
    if cut == len(whole):
        return tuple(runs), ()
    cut = _break_before(whole, cut)
    # Half a mention in each of two messages would notify twice.
    cut = next((a for a, b, run in entities if 0 < a < cut < b and isinstance(run, Mention)), cut)

    head: list[Part] = []
    rest: list[Part] = []
    for run in runs:
        text = _text(run)
        if cut > 0:
            head.append(_like(run, text[:cut]))
        if cut < len(text):
            rest.append(_like(run, text[max(cut, 0) :]))
        cut -= len(text)
    return tuple(head), tuple(rest)


def _break_before(text: str, end: int) -> int:
    """The best place to cut, not far before `end`: after a line, a word, or at least a whole letter."""
    for separator in "\n ":
        if (at := text.rfind(separator, end // 2, end)) >= 0:
            return at + 1
    return next((at for at in range(end, end // 2, -1) if unicodedata.category(text[at])[0] != "M"), end)


def _fitting(text: str, limit: int) -> int:
    """How many code points fit in `limit` UTF-16 units."""
    units = text[:limit].encode("utf-16-le", "replace")[: 2 * limit]
    return len(units.decode("utf-16-le", "ignore"))


def _text(part: Part) -> str:
    return part if isinstance(part, str) else part.text


def _like(part: Part, text: str) -> Part:
    return text if isinstance(part, str) else part._replace(text=text)
