"""Bot API requests: decoding them, and checking them against aiogram's models."""

import json
from email.parser import BytesParser
from email.policy import HTTP
from typing import Any
from urllib.parse import parse_qsl

from tests.support.loopback import Request
from tests.support.markup import Json


class Upload(bytes):
    name: str


# A form sends these bare, and every other value as JSON.
_STRINGS = frozenset({"text", "caption", "callback_query_id", "parse_mode", "language_code", "question"})


def decode(request: Request) -> Json:
    """The parameters, sent as JSON, a form or multipart. Uploads are bytes."""
    kind = request.headers.get("content-type", "")
    if kind.startswith("application/json"):
        return dict(json.loads(request.body))
    if not kind.startswith("multipart/"):
        return {name: _value(name, value) for name, value in parse_qsl(request.body.decode(), True)}
    form: Any = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + request.body)
    params = {}
    for part in form.iter_parts():
        name, data = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
        if filename := part.get_filename():
            params[name] = Upload(data)
            params[name].name = filename
        else:
            params[name] = _value(name, data.decode())
    return params


def violations(method: str, params: Json) -> list[str]:
    """What aiogram's model of the method finds wrong: missing or unknown fields, and wrong types."""
    # These take seconds to import, which a run that makes no request need not pay.
    from aiogram import methods
    from aiogram.types import BufferedInputFile
    from pydantic import ValidationError

    if not (model := getattr(methods, method[:1].upper() + method[1:], None)):
        return [f"{method}: no such method"]
    media = params.get("media", [])
    attached = {each.get("media") for each in (media if isinstance(media, list) else [media])}
    fields = {
        name: BufferedInputFile(value, value.name) if isinstance(value, Upload) else value
        for name, value in params.items()
        if f"attach://{name}" not in attached
    }
    try:
        model.model_validate(fields, strict=True, extra="forbid")
    except ValidationError as error:
        return [f"{'.'.join(map(str, (method, *fault['loc'])))}: {fault['type']}" for fault in error.errors()]
    return []


def _value(name: str, text: str) -> Any:
    try:
        return text if name in _STRINGS else json.loads(text)
    except ValueError:
        return text
