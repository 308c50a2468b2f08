"""Events, replies and a message's marks as JSON, for the jobs, the outbox and the log."""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec

from gb.messages import (
    Bold,
    Button,
    ButtonPress,
    Code,
    Entity,
    File,
    Link,
    Mention,
    Message,
    Poll,
    Reply,
    Spoiler,
    Urgency,
)

_PARTS = {part.__name__: part for part in (Mention, Code, Bold, Spoiler, Link)}


def dump_reply(reply: Reply) -> str:
    """All but the picture, which is stored as it is."""
    parts = [part if isinstance(part, str) else (type(part).__name__, *part) for part in reply.parts]
    album = [b64encode(png).decode() for png in reply.album]
    file = reply.file and (reply.file.name, b64encode(reply.file.content).decode())
    return json.dumps(asdict(reply) | {"parts": parts, "picture": None, "album": album, "file": file})


def load_reply(stored: str, picture: bytes | None) -> Reply:
    fields = json.loads(stored)
    fields["parts"] = tuple(p if isinstance(p, str) else _PARTS[p[0]](*p[1:]) for p in fields["parts"])
    fields["buttons"] = tuple(tuple(Button(*button) for button in row) for row in fields["buttons"])
    fields["album"] = tuple(map(b64decode, fields.get("album", ())))
    if file := fields.get("file"):
        fields["file"] = File(file[0], b64decode(file[1]))
    if poll := fields.get("poll"):
        fields["poll"] = Poll(poll[0], tuple(poll[1]), *poll[2:])
    return Reply(**fields | {"urgency": Urgency(fields["urgency"]), "picture": picture})


def dump_event(event: Message | ButtonPress) -> dict[str, Any]:
    return asdict(event) | ({"raw": None} if isinstance(event, Message) else {})


def load_event(stored: dict[str, Any]) -> Message | ButtonPress:
    return msgspec.convert(stored, ButtonPress) if "data" in stored else msgspec.convert(stored, Message)


def dump_marks(entities: Sequence[Entity]) -> str | None:
    return json.dumps([entity[:3] for entity in entities]) if entities else None


def load_marks(stored: str | None) -> list[Entity]:
    return [Entity(*mark) for mark in json.loads(stored)] if stored else []
