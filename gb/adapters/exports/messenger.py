"""Messenger's JSON: the numbered parts of a thread, or the one file of an encrypted chat."""

import re
from collections.abc import Iterator
from contextlib import suppress

from gb.adapters.exports.entries import MAX_REACTIONS, Advance, Export
from gb.adapters.exports.jsonfile import Json, JsonChat, string
from gb.store.spool import Entry, Reacted

#: As milliseconds these would be in 1970, so a converter has made them seconds.
_SECONDS = range(10**9, 4 * 10**9)
_NOTICE_TYPES = frozenset({"MessageContext", "Subscribe", "Unsubscribe"})
# Newer exports have no types. These follow the sender's name.
_NOTICE = re.compile(
    r"""(?:left\ the\ (?:group|chat)|(?:added|removed)\ .+\ (?:to|from)\ the\ (?:group|chat)
    |(?:created|named)\ the\ group.*|changed\ the\ (?:group|chat|theme).*|(?:un)?pinned\ a\ message
    |(?:set|cleared)\ (?:the|your|his|her|their)\ (?:own\ )?(?:nickname|emoji|quick\ reaction).*
    |(?:started|joined)\ (?:a|an|the)\ (?:(?:video|audio)\ )?(?:call|chat)
    |reacted\ \S+\ to\ your\ message)\.?\ ?""",
    re.VERBOSE,
)
_ATTACHMENT = re.compile(r"sent (?:an attachment|a (?:link|photo|sticker|voice message))\.")


def read(threads: list[JsonChat], advance: Advance) -> Export:
    facts = threads[0].facts
    title = _fixed_encoding(str(facts.get("title") or facts.get("threadName") or ""))
    return Export("messenger", title, (e for thread in threads for e in thread.entries(_entry, advance)))


def _fixed_encoding(text: object) -> str:
    """Messenger escapes each byte of UTF-8 as if it were a character."""
    from ftfy import fix_encoding

    return fix_encoding(string(text))


def _entry(message: Json) -> Entry | None:
    if message.get("type") in _NOTICE_TYPES or "call_duration" in message:
        return None
    if message.get("isUnsent") or message.get("is_unsent"):
        return None
    if "senderName" in message:
        name, text, time = message["senderName"], message.get("text"), message["timestamp"]
    else:
        name, text, time = message["sender_name"], message.get("content"), message["timestamp_ms"]
    name, text = _fixed_encoding(name or "").strip() or "Facebook user", _fixed_encoding(text or "")
    for subject in (name, name.split()[0], "You"):
        if text.startswith(f"{subject} "):
            if _NOTICE.fullmatch(text, len(subject) + 1):
                return None
            if _ATTACHMENT.fullmatch(text, len(subject) + 1):
                text = ""
    if (link := (message.get("share") or {}).get("link")) and link not in text:
        text = f"{text} {_fixed_encoding(link)}".lstrip()
    seconds = int(time) if int(time) in _SECONDS else int(time) // 1000
    return Entry(time=seconds, zoned=True, name=name, text=text, reactions=tuple(_reactions(message)))


def _reactions(message: Json) -> Iterator[Reacted]:
    # Reactions in an unknown shape are no reason to lose the message.
    with suppress(KeyError, TypeError, ValueError):
        for each in message.get("reactions", ())[:MAX_REACTIONS]:
            yield Reacted(_fixed_encoding(each["reaction"]), _fixed_encoding(each["actor"]).strip())
