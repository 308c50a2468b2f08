"""Messenger's and Instagram's JSON: the numbered parts of a thread, or the one file of an encrypted chat."""

import re
from collections.abc import Iterator
from contextlib import suppress

from gb.adapters.exports.entries import MAX_REACTIONS, Advance, Export
from gb.adapters.exports.jsonfile import Json, JsonChat, string
from gb.messages import Media
from gb.store.spool import Entry, Reacted

#: As milliseconds these would be in 1970, so a converter has made them seconds.
_SECONDS = range(10**9, 4 * 10**9)
_NOTICE_TYPES = frozenset({"MessageContext", "Subscribe", "Unsubscribe"})
# Newer exports have no types, so a notice is known by its words: "Ravi named the group Adda."
_AFTER_SENDER = re.compile(
    r"""(?:left\ the\ (?:group|chat)|(?:added|removed)\ .+\ (?:to|from)\ the\ (?:group|chat|poll)
    |(?:created|named)\ the\ group.*|changed\ the\ (?:group|chat|theme).*|(?:un)?pinned\ a\ message
    |(?:set|cleared)\ (?:the|your|his|her|their)\ (?:own\ )?(?:nickname|emoji|quick\ reaction).*
    |(?:started|joined|missed)\ (?:a|an|the|your)\ (?:(?:video|audio)\ )?(?:call|chat)(?:\ from\ .+\.)?
    |created\ a\ poll:.*)\.?\ ?""",
    re.VERBOSE,
)
# Those that no member would type, whoever they name, if anyone: 'Bhai voted for "Goa" in the poll.'
_NOTICE = re.compile(
    r"""(?:(?:[a-z\d._]{4,30}\ )?(?:[Ll]iked\ a\ message|[Rr]eacted\ \S+\ to\ your\ message)\.?
    |.{1,50}\ wasn['’]t\ notified\ about\ this\ message\ because.*
    |.{1,50}\ (?:voted\ for|(?:changed|removed)\ \w+\ vote\ (?:to|for))\ ".{1,500}\ in\ the\ poll[.:].*
    |This\ poll\ is\ no\ longer\ available\.|The\ (?:video\ |audio\ )?(?:call|chat)\ ended\.
    |(?:Audio|Video)\ (?:call|chat)\ ended)\ ?""",
    re.VERBOSE,
)
#: An Instagram username that is not also a word: "neha.rao_", "ravi99".
_HANDLE = re.compile(r"(?=.*[._\d])[a-z\d._]{3,30}")
_ATTACHMENTS = {
    f"sent {what}." for what in ("an attachment", "a link", "a photo", "a sticker", "a voice message")
}
_MEDIA_KEYS: dict[str, Media] = {
    "sticker": "sticker",
    "photos": "photo",
    "audio_files": "voice",
    "videos": "video",
}
#: An encrypted chat gives only the file's name.
_MEDIA_FILES: dict[str, Media] = {
    **dict.fromkeys(("jpg", "jpeg", "png"), "photo"),
    **dict.fromkeys(("aac", "ogg", "wav"), "voice"),
    "mp4": "video",
}


def read(threads: list[JsonChat], advance: Advance) -> Export:
    facts = threads[0].facts
    title = _fixed_encoding(str(facts.get("title") or facts.get("threadName") or ""))
    return Export("messenger", title, (e for thread in threads for e in thread.entries(_entry, advance)))


def _fixed_encoding(text: object) -> str:
    """Repair Messenger's text, which escapes each byte of UTF-8 as if it were a character."""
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
    edited, text = text.endswith(" (edited)"), text.removesuffix(" (edited)")
    deed = _after_sender(text, name)
    if _AFTER_SENDER.fullmatch(deed) or _NOTICE.fullmatch(deed) or _NOTICE.fullmatch(text):
        return None
    if deed in _ATTACHMENTS:
        text = ""
    if (link := (message.get("share") or {}).get("link")) and link not in text:
        text = f"{text} {_fixed_encoding(link)}".lstrip()
    seconds = int(time) if int(time) in _SECONDS else int(time) // 1000
    reactions = tuple(_reactions(message))
    return Entry(seconds, True, name, text, edited=edited, media=_media(message), reactions=reactions)


def _after_sender(text: str, name: str) -> str:
    """The rest of a text that begins by naming its sender as the app does; otherwise empty."""
    first_word, _, rest = text.partition(" ")
    if text.startswith(f"{name} "):
        return text.removeprefix(f"{name} ")
    first_name = name.split()[0]
    # Instagram uses the sender's handle, which the export gives nowhere else.
    is_handle = first_word.startswith(first_name.lower()) or (
        _HANDLE.fullmatch(first_word) and text.endswith(".")
    )
    return rest if is_handle or first_word in (first_name, "You") else ""


def _media(message: Json) -> Media | None:
    with suppress(LookupError, TypeError, AttributeError):
        return _MEDIA_FILES[message["media"][0]["uri"].rpartition(".")[2]]
    return next((kind for key, kind in _MEDIA_KEYS.items() if message.get(key)), None)


def _reactions(message: Json) -> Iterator[Reacted]:
    # Reactions in an unknown shape are no reason to lose the message.
    with suppress(KeyError, TypeError, ValueError):
        for each in message.get("reactions", ())[:MAX_REACTIONS]:
            yield Reacted(_fixed_encoding(each["reaction"]), _fixed_encoding(each["actor"]).strip())
