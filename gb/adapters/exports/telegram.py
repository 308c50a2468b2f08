"""Telegram Desktop's result.json, of one chat or of a whole account."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice, repeat
from typing import Any

from gb.adapters.exports.entries import (
    DELETED_ACCOUNT,
    MAX_REACTIONS,
    UTC_OFFSETS,
    Advance,
    Export,
    NeedsChoice,
)
from gb.adapters.exports.jsonfile import Json, JsonChat, string
from gb.messages import Entity, EntityKind, Media
from gb.store.spool import Entry, Reacted, wall_clock

_CHANNELS = 10**12
#: `user42`, `channel1234567890`, or a bare id.
_PEER = re.compile(r"(user|chat|channel|)(-?\d{1,17})")
_KINDS: dict[str, EntityKind] = {
    "link": "link",
    "text_link": "hidden_link",
    "code": "code",
    "pre": "code",
    "mention_name": "mention",
    "spoiler": "spoiler",
}
_MEDIA: dict[str, Media] = {
    "sticker": "sticker",
    "voice_message": "voice",
    "video_file": "video",
    "video_message": "video",
}


def read(threads: list[JsonChat], wanted: list[int], advance: Advance) -> Export:
    """Read one chat. Of an account's chats, it is the first that has one of the `wanted` ids."""
    chosen = threads
    if threads[0].root and (len(threads) > 1 or _chat_id(threads[0]) is not None):
        chosen = [thread for chat_id in wanted for thread in threads if _chat_id(thread) == chat_id]
    if not chosen:
        problem = f"has no chat {wanted[0]}" if wanted else "is of a whole account"
        listing = "".join(f"\n  {_chat_id(t)}  {_title(t)!r}, {t.size:,} messages" for t in threads)
        raise NeedsChoice(f"This export {problem}.", f"Choose one of its chats with --chat=ID:{listing}\n")
    thread = chosen[0]
    private = thread.facts.get("type") == "bot_chat"
    entries = thread.entries(_entry, advance)
    return Export("telegram", _title(thread), entries, _chat_id(thread), private, utc_offset=_offset(thread))


def _offset(thread: JsonChat) -> int | None:
    """Return the exporter's UTC offset, from a message's two times. Old exports give only one."""
    try:
        local = datetime.fromisoformat(thread.facts["messages.item.date"]).replace(tzinfo=None)
        offset = wall_clock(local) - int(thread.facts["messages.item.date_unixtime"])
    except (KeyError, TypeError, ValueError):
        return None
    return offset if offset in UTC_OFFSETS else None


def _title(thread: JsonChat) -> str:
    return str(thread.facts.get("name") or "")


def _chat_id(thread: JsonChat) -> int | None:
    bare, kind = str(thread.facts.get("id")), str(thread.facts.get("type"))
    if kind == "None" or not _PEER.fullmatch(bare):
        return None
    if kind.endswith(("supergroup", "channel")):
        return _peer(f"channel{bare}")
    return _peer(f"chat{bare}" if kind == "private_group" else bare)


def _peer(peer: object) -> int:
    """The Bot API's id for a person, a group or a channel."""
    if not (match := _PEER.fullmatch(str(peer))):
        raise ValueError(f"{peer!r:.40} is not an id")
    number = int(match[2])
    return number if number < 0 else {"chat": -number, "channel": -_CHANNELS - number}.get(match[1], number)


def _entry(message: Json) -> Entry | None:
    if message.get("type") in ("service", "unsupported"):
        return None
    if zoned := message.get("date_unixtime") is not None:
        time = int(message["date_unixtime"])
    else:
        date = datetime.fromisoformat(message["date"])
        zoned = date.tzinfo is not None
        time = int(date.timestamp()) if zoned else wall_clock(date)
    text, entities = _text(message.get("text") or "".join(_rich(message.get("rich_message"))).strip())
    sender = message.get("from_id")
    parent = None if "reply_to_peer_id" in message else message.get("reply_to_message_id")
    return Entry(
        time=time,
        zoned=zoned,
        name=string((message.get("from") if sender else message["from"]) or DELETED_ACCOUNT),
        text=text,
        user_id=_peer(sender) if sender else None,
        id=None if message.get("id") is None else int(message["id"]),
        reply_to=None if parent is None else int(parent),
        forwarded="forwarded_from" in message or bool(message.get("via_bot")),
        edited=bool(message.get("edited") or message.get("edited_unixtime")),
        media="photo" if "photo" in message else _MEDIA.get(str(message.get("media_type"))),
        entities=entities,
        reactions=tuple(islice(_reactions(message), MAX_REACTIONS)),
    )


def _reactions(message: Json) -> Iterator[Reacted]:
    """Yield a message's reactions. Only the latest reactors are named, and custom ones have no emoji."""
    # Reactions in an unknown shape are no reason to lose the message.
    with suppress(AttributeError, TypeError, ValueError, OverflowError):
        for reaction in message.get("reactions") or ():
            if emoji := string(reaction.get("emoji", "")):
                named = [_peer(who["from_id"]) for who in reaction.get("recent", ()) if "from_id" in who]
                yield from (Reacted(emoji, user_id=user_id) for user_id in named)
                yield from repeat(Reacted(emoji), int(reaction.get("count", 0)) - len(named))


def _text(parts: Any) -> tuple[str, tuple[Entity, ...]]:
    if not isinstance(parts, list):
        return string(parts), ()
    text, entities = "", []
    for part in parts:
        start = len(text)
        text += part if isinstance(part, str) else part["text"]
        if not isinstance(part, str) and (kind := _KINDS.get(part["type"])):
            url = string(part.get("href", "")) if kind == "hidden_link" else None
            entities.append(Entity(start, len(text), kind, url))
    return text, tuple(entities)


def _rich(node: object) -> Iterator[str]:
    """Yield every field called `text` in a rich message, since its shape is not documented."""
    if isinstance(node, dict):
        for key, child in node.items():
            yield from [child, " "] if key == "text" and isinstance(child, str) else _rich(child)
    elif isinstance(node, list):
        for child in node:
            yield from _rich(child)
