"""Events, replies and a message's marks as JSON, for the jobs, the outbox and the log."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import msgspec

from gb.messages import Bold, ButtonPress, Code, Entity, Link, Mention, Message, Reply, Spoiler

_PARTS = {part.__name__: part for part in (Mention, Code, Bold, Spoiler, Link)}
#: The fields of a reply whose types JSON loses.
_TYPED = {name: Reply.__annotations__[name] for name in ("urgency", "buttons", "album", "file", "poll")}


def dump_reply(reply: Reply) -> str:
    """Encode a reply without its picture, which has a column of its own."""
    parts = [part if isinstance(part, str) else (type(part).__name__, *part) for part in reply.parts]
    return json.dumps(msgspec.to_builtins(replace(reply, picture=None)) | {"parts": parts})


def load_reply(stored: str, picture: bytes | None) -> Reply:
    fields = json.loads(stored) | {"picture": picture}
    fields["parts"] = tuple(p if isinstance(p, str) else _PARTS[p[0]](*p[1:]) for p in fields["parts"])
    for name in _TYPED.keys() & fields:
        fields[name] = msgspec.convert(fields[name], _TYPED[name], strict=False)
    return Reply(**fields)


def dump_event(event: Message | ButtonPress) -> dict[str, Any]:
    return asdict(event) | ({"raw": None} if isinstance(event, Message) else {})


def load_event(stored: dict[str, Any]) -> Message | ButtonPress:
    return msgspec.convert(stored, ButtonPress) if "data" in stored else msgspec.convert(stored, Message)


def dump_marks(entities: Sequence[Entity]) -> str | None:
    return json.dumps([entity[:3] for entity in entities]) if entities else None


def load_marks(stored: str | None) -> list[Entity]:
    return [Entity(*mark) for mark in json.loads(stored)] if stored else []
