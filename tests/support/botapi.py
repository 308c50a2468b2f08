"""Bot API requests: decoding them, and checking them against the published specification."""

import json
from collections.abc import Iterator
from email.parser import BytesParser
from email.policy import HTTP
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

from tests.support.loopback import Request
from tests.support.markup import Json
from tools.corpora import SHARED


class Upload(bytes):
    name: str


SPEC = SHARED / "telegram" / "botapi" / "api.json"
# A form sends these bare, and every other value as JSON.
_STRINGS = frozenset({"text", "caption", "callback_query_id", "parse_mode", "language_code", "question"})
_PLAIN: dict[str, tuple[type, ...]] = {
    "Integer": (int,),
    "Float": (int, float),
    "String": (str,),
    "Boolean": (bool,),
    "InputFile": (Upload,),
}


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
    """How a request departs from the specification; nothing if that is not here."""
    if not (spec := _spec()):
        return []
    if method not in spec["methods"]:
        return [f"{method}: no such method"]
    media = params.get("media", [])
    attached = {each.get("media") for each in (media if isinstance(media, list) else [media])}
    named = {name: value for name, value in params.items() if f"attach://{name}" not in attached}
    return list(_check_fields(method, named, spec["methods"][method]))


def _value(name: str, text: str) -> Any:
    try:
        return text if name in _STRINGS else json.loads(text)
    except ValueError:
        return text


@cache
def _spec() -> Json:
    return json.loads(SPEC.read_bytes()) if SPEC.exists() else {}


def _check_fields(where: str, value: Json, definition: Json) -> Iterator[str]:
    fields = {field["name"]: field for field in definition.get("fields", [])}
    yield from (f"{where}.{name}: unknown" for name in value if name not in fields)
    for name, field in fields.items():
        if name in value:
            yield from _check_any(f"{where}.{name}", value[name], field["types"])
        elif field["required"]:
            yield f"{where}.{name}: missing"


def _check_any(where: str, value: Any, kinds: list[str]) -> list[str]:
    return min((_check(where, value, kind) for kind in kinds), key=len)


def _check(where: str, value: Any, kind: str) -> list[str]:
    if kind in _PLAIN:
        if type(value) in _PLAIN[kind]:
            return []
    elif kind.startswith("Array of "):
        if isinstance(value, list):
            return [fault for item in value for fault in _check(where, item, kind.removeprefix("Array of "))]
    elif subtypes := _spec()["types"][kind].get("subtypes"):
        return _check_any(where, value, subtypes)
    elif isinstance(value, dict):
        return list(_check_fields(where, value, _spec()["types"][kind]))
    return [f"{where}: not {kind}"]
