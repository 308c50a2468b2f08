"""Telegram's JSON in, events out. Plain dicts are read: the library's objects take longer to build."""

import json
import re
from bisect import bisect_left
from operator import index
from typing import Any, TypeAlias

from gb.adapters.telegram.rich import flatten
from gb.messages import (
    GB,
    AutoDelete,
    ButtonPress,
    Document,
    Entity,
    EntityKind,
    Event,
    Media,
    Membership,
    Message,
    Migration,
    Person,
    PollAnswer,
    Presence,
    Quoted,
    Reaction,
)

Json: TypeAlias = dict[str, Any]

ALLOWED_UPDATES = (
    "message",
    "edited_message",
    "callback_query",
    "my_chat_member",
    "message_reaction",
    "poll_answer",
)

# A message with none of these is a service notice. Telegram adds kinds of notice far more often.
_CONTENT = frozenset(
    {"text", "caption", "rich_message", "animation", "audio", "document", "live_photo", "paid_media"}
    | {"photo", "sticker", "story", "video", "video_note", "voice", "checklist", "contact", "dice"}
    | {"game", "poll", "venue", "location", "invoice", "giveaway"}
)
# The fields that are stored as they come, those of which only the name is, and those cut down to ids.
_STORED = frozenset(
    {"message_id", "from", "sender_chat", "chat", "date", "edit_date", "text", "entities", "caption"}
    | {"caption_entities", "message_thread_id", "is_topic_message", "media_group_id", "has_media_spoiler"}
    | {"is_automatic_forward"}
)
_NAMED = _CONTENT | {"forward_origin", "via_bot"}
_COPIES = frozenset({"reply_to_message", "external_reply", "quote"})
_KINDS: dict[str, EntityKind] = {
    "spoiler": "spoiler",
    "url": "link",
    "text_link": "hidden_link",
    "code": "code",
    "pre": "code",
    "text_mention": "mention",
}
_MEDIA: dict[str, Media] = {
    "sticker": "sticker",
    "photo": "photo",
    "live_photo": "photo",
    "voice": "voice",
    "video": "video",
    "video_note": "video",
}
_ANONYMOUS_ADMIN = 1087968824
#: Half of a UTF-16 pair, as `\ud83d` is of an emoji that was cut in two.
_SURROGATE = re.compile("[\ud800-\udfff]")
#: A character that takes two UTF-16 units, such as 😂.
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def parse(update: Json, bot_id: int) -> Event | None:
    """The event in an update, or None if it holds nothing for GB. A malformed one raises."""
    if (raw := update.get("message") or update.get("edited_message")) is not None:
        chat = raw["chat"]
        if chat["type"] == "channel":
            return None
        if not _CONTENT.isdisjoint(raw.keys()):
            return parse_message(raw, bot_id)
        if "migrate_to_chat_id" in raw:
            return Migration(index(chat["id"]), index(raw["migrate_to_chat_id"]))
        if "migrate_from_chat_id" in raw:
            return Migration(index(raw["migrate_from_chat_id"]), index(chat["id"]))
        if users := raw.get("new_chat_members") or [*filter(None, [raw.get("left_chat_member")])]:
            people = tuple(_person(user, bot_id) for user in users if not user.get("is_bot"))
            return Presence(index(chat["id"]), people, "new_chat_members" in raw) if people else None
        if timer := raw.get("message_auto_delete_timer_changed"):
            return AutoDelete(index(chat["id"]), index(raw["date"]), index(timer["message_auto_delete_time"]))
    elif "callback_query" in update:
        return _press(update["callback_query"], bot_id)
    elif "my_chat_member" in update:
        return _membership(update["my_chat_member"], bot_id)
    elif change := update.get("message_reaction"):
        sender = _person(change["user"], bot_id) if "user" in change else _as_chat(change["actor_chat"])
        emoji = tuple(reaction.get("emoji", "") for reaction in change["new_reaction"])
        return Reaction(index(change["chat"]["id"]), index(change["message_id"]), sender, emoji)
    elif vote := update.get("poll_answer"):
        sender = _as_chat(vote["voter_chat"]) if "voter_chat" in vote else _person(vote["user"], bot_id)
        return PollAnswer(0, _clean(vote["poll_id"]), sender, tuple(map(index, vote["option_ids"])))
    return None


def parse_message(raw: Json, bot_id: int) -> Message:
    chat = raw["chat"]
    text, marks = _written(raw)
    return Message(
        chat_id=index(chat["id"]),
        id=index(raw["message_id"]),
        sender=_sender(raw, bot_id),
        time=index(raw["date"]),
        text=text,
        chat_title=_title(chat),
        private=chat["type"] == "private",
        topic=_topic(raw),
        reply_to=_quoted(raw, bot_id),
        entities=_entities(text, marks, bot_id) if marks else (),
        forwarded="forward_origin" in raw or "via_bot" in raw or bool(raw.get("is_automatic_forward")),
        edited=index(raw["edit_date"]) if "edit_date" in raw else None,
        raw=_clean(_dump(raw if _STORED.issuperset(raw) else _storable(raw))),
        poll_id=raw.get("poll", {}).get("id"),
        media=None if "text" in raw else next((_MEDIA[key] for key in raw if key in _MEDIA), None),
        document=_document(raw) if chat["type"] == "private" else None,
    )


def _document(raw: Json) -> Document | None:
    # A GIF comes as a document too.
    if not (file := raw.get("document")) or "animation" in raw:
        return None
    name, size = _clean(file.get("file_name", "")), index(file.get("file_size", 0))
    return Document(_clean(file["file_id"]), name, size)


def _press(query: Json, bot_id: int) -> ButtonPress | None:
    # An inaccessible message still has its chat and id. Only inline mode gives no message at all.
    holder = query.get("message")
    if holder is None or holder["chat"]["type"] == "channel":
        return None
    private = holder["chat"]["type"] == "private"
    return ButtonPress(
        chat_id=index(holder["chat"]["id"]),
        id=_clean(query["id"]),
        sender=_person(query["from"], bot_id),
        data=_clean(query.get("data", "")),
        message_id=index(holder["message_id"]),
        private=private,
        topic=_topic(holder),
        document=_document(holder.get("reply_to_message", {})) if private else None,
    )


def _membership(change: Json, bot_id: int) -> Membership | None:
    chat, user = change["chat"], change["from"]
    present = is_present(change["new_chat_member"])
    if chat["type"] == "channel" or present == is_present(change["old_chat_member"]):
        return None
    return Membership(
        chat_id=index(chat["id"]),
        sender=_as_chat(chat) if user["id"] == _ANONYMOUS_ADMIN else _person(user, bot_id),
        time=index(change["date"]),
        present=present,
        chat_title=_title(chat),
        private=chat["type"] == "private",
    )


def is_present(member: Json) -> bool:
    # Restrictions outlast leaving, so that status alone says nothing.
    if member["status"] == "restricted":
        return bool(member["is_member"])
    return member["status"] not in ("left", "kicked")


def _sender(raw: Json, bot_id: int) -> Person:
    return _as_chat(raw["sender_chat"]) if "sender_chat" in raw else _person(raw["from"], bot_id)


def _as_chat(chat: Json) -> Person:
    return Person(index(chat["id"]), _title(chat), anonymous=True)


def _person(user: Json, bot_id: int) -> Person:
    if user["id"] == bot_id:
        return GB
    username = user.get("username")
    return Person(index(user["id"]), _name(user), _clean(username) if username else None)


def _name(user: Json) -> str:
    first, last = user.get("first_name", ""), user.get("last_name")
    return _clean(f"{first} {last}" if last else first)


def _title(chat: Json) -> str:
    return _clean(chat["title"]) if "title" in chat else _name(chat)


def _written(raw: Json) -> tuple[str, list[Json]]:
    """The text of a message or a quote, and its entities."""
    if "rich_message" in raw and "text" not in raw:
        raw = flatten(raw["rich_message"])
    text = _clean(raw["text"] if "text" in raw else raw.get("caption", ""))
    return text, raw.get("entities") or raw.get("caption_entities") or []


def _topic(raw: Json) -> int | None:
    # Plain reply chains have a thread id too, which Telegram refuses to take back.
    return index(raw["message_thread_id"]) if raw.get("is_topic_message") else None


def _quoted(raw: Json, bot_id: int) -> Quoted | None:
    parent = _in_another_topic(raw) if "external_reply" in raw else raw.get("reply_to_message")
    # In a forum, whatever is not a reply "replies" to the topic's first message.
    if parent is None or parent["message_id"] == _topic(raw):
        return None
    if "from" not in parent and "sender_chat" not in parent:
        return None
    # The part that the sender picked out, if any, with the addresses that its words hide.
    text, marks = _written(raw.get("quote") or parent)
    text += "".join(f"\n{_clean(mark['url'])}" for mark in marks if mark["type"] == "text_link")
    if "quote" in raw:
        marks = marks + _written(parent)[1]
    spoiler = any(mark["type"] == "spoiler" for mark in marks)
    time = index(parent.get("date", 0))
    return Quoted(index(parent["message_id"]), _sender(parent, bot_id), text, time, spoiler)


def _in_another_topic(raw: Json) -> Json | None:
    """What is known of the message replied to, unless it is another chat's."""
    reply = raw["external_reply"]
    if reply.get("chat", {}).get("id") != raw["chat"]["id"] or "message_id" not in reply:
        return None
    origin = reply.get("origin", {})
    fields = {"from": "sender_user", "sender_chat": "sender_chat", "date": "date"}
    known = {ours: origin[theirs] for ours, theirs in fields.items() if theirs in origin}
    return known | {"message_id": reply["message_id"]}


def _entities(text: str, marks: list[Json], bot_id: int) -> tuple[Entity, ...]:
    # Where each two-unit character starts, in UTF-16 units.
    wide = [] if text.isascii() else [m.start() + n for n, m in enumerate(_ASTRAL.finditer(text))]
    found = []
    for mark in marks:
        if (kind := _KINDS.get(mark["type"])) is None:
            continue
        first = index(mark["offset"])
        last = first + index(mark["length"])
        start, end = first - bisect_left(wide, first), min(last - bisect_left(wide, last), len(text))
        if 0 <= start < end:
            url = _clean(mark["url"]) if kind == "hidden_link" else None
            person = _person(mark["user"], bot_id) if kind == "mention" else None
            found.append(Entity(start, end, kind, url, person))
    return tuple(found)


def _storable(raw: Json) -> Json:
    """Strip a message of coordinates, contacts, file ids, and copies of others that erasure would miss."""
    kept: Json = {}
    for key, value in raw.items():
        if key in _STORED:
            kept[key] = value
        elif key in _COPIES:
            kept[key] = _ids(value)
        elif key in _NAMED:
            kept[key] = {"emoji": value["emoji"]} if key == "sticker" and "emoji" in value else {}
    return kept


def _ids(copy: Json) -> Json:
    ids: Json = {key: copy[key] for key in ("message_id", "position") if key in copy}
    if "chat" in copy:
        ids["chat"] = {"id": copy["chat"]["id"]}
    return ids


def _clean(text: str) -> str:
    """Replace half a surrogate pair, which SQLite refuses. The stand-in is as wide, so offsets hold."""
    return text if str.isascii(text) else _SURROGATE.sub("\ufffd", text)
