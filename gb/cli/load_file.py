"""Reads the file that `gb load` is given: JSON Lines, or plain text with one incident a line."""

import json
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gb.errors import GBError
from gb.features.incidents.feature import MAX_LENGTH
from gb.features.notes.naming import MAX_NAME
from gb.store.export import TYPES

_LONGEST_LINE = 1_000_000
# What one Telegram message can hold, and so what /yk can save.
_MAX_VALUE = 4096
_MAX_NAME = 256
_YEAR_9000 = 221_845_392_000
#: The start of `{"type": ...` or `[{`, but not of `[2019] Goa wala kaand` or `{ajeeb}`.
_LOOKS_LIKE_JSON = re.compile(r"""\s*(\[\s*)?\{\s*(["']|$)|\s*\[\s*("|$)""")
_EXAMPLE = '{"type": "note", "name": "wifi", "value": "hunter2"} or {"type": "incident", "text": "..."}'


class BadLine(GBError):
    """An error in one line of a file to load."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"Line {line}: {problem}. Nothing was loaded.")


class LoadEntry(NamedTuple):
    """A note, an incident or a nickname, as a file gives it."""

    line: int
    #: A note's name. An incident has none.
    name: str | None
    text: str
    time: int | None = None
    member: str | None = None
    user_id: int | None = None
    about: str | None = None
    about_user_id: int | None = None
    spoiler: bool = False
    #: `text` is then what `about` is called.
    nickname: bool = False


class ExportedMessage(NamedTuple):
    """A message in an export. It is never loaded, but tells what an entry was made from."""

    text: str
    time: int
    id: int | None
    public: bool
    member: str | None
    user_id: int | None


def entries(path: Path) -> Iterator[LoadEntry]:
    """The notes, incidents and nicknames. An export's other rows are passed over."""
    return (entry for row in _rows(path) if (entry := row.entry()))


def messages(path: Path) -> Iterator[ExportedMessage]:
    return (said for row in _rows(path) if (said := row.said()))


def _rows(path: Path) -> Iterator["_Row"]:
    is_json = True if path.suffix.lower() in {".jsonl", ".ndjson", ".json"} else None
    for number, line in _lines(path):
        if is_json is None:
            is_json = bool(_LOOKS_LIKE_JSON.match(line))
        if not is_json and _LOOKS_LIKE_JSON.match(line):
            raise BadLine(number, "this is JSON, but the lines above are plain text. Use one or the other")
        yield _Row(number, _parse(number, line) if is_json else {"type": "incident", "text": line})


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1):
            if _unstorable(line):
                raise BadLine(number, "this is not UTF-8 text. Save the file as UTF-8")
            if len(line) == _LONGEST_LINE:
                raise BadLine(number, f"a line can have {_LONGEST_LINE:,} characters at most")
            # Files that were joined have a byte order mark in the middle.
            if line := line.lstrip("\ufeff").strip():
                yield number, line


def _unstorable(text: str) -> bool:
    """Whether it holds a null, or half a surrogate pair, which has no UTF-8."""
    return "\0" in text or text.encode(errors="ignore").decode() != text


def _parse(number: int, line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise BadLine(number, f"each line must be one whole JSON object, such as {_EXAMPLE}")
    return row


class _Row(NamedTuple):
    line: int
    fields: dict[str, Any]

    def entry(self) -> LoadEntry | None:
        kind = self.fields.get("type")
        if kind not in TYPES:
            raise BadLine(self.line, f'"type" must be "note" or "incident", as in {_EXAMPLE}')
        if kind == "note":
            name, text = " ".join(self._text("name", MAX_NAME).split()), self._text("value", _MAX_VALUE)
        elif kind == "incident":
            name, text = None, self._text("text", MAX_LENGTH)
        elif kind == "nickname":
            name, text = None, " ".join(self._text("name", _MAX_NAME).split())
            if self._person("about") is None and self.fields.get("about_user_id") is None:
                raise BadLine(self.line, '"about" must say whose nickname this is')
        else:
            return None
        return LoadEntry(
            self.line,
            name,
            text,
            self._number("time", 0, _YEAR_9000),
            self._person("member"),
            self._number("user_id", -(2**63), 2**63),
            self._person("about"),
            self._number("about_user_id", -(2**63), 2**63),
            bool(self.fields.get("spoiler")),
            kind == "nickname",
        )

    def said(self) -> ExportedMessage | None:
        text = self.fields.get("text")
        if self.fields.get("type") != "message" or not isinstance(text, str):
            return None
        if not (time := self._number("time", 0, _YEAR_9000)):
            return None
        message_id, user_id = (self._number(field, -(2**63), 2**63) for field in ("id", "user_id"))
        return ExportedMessage(
            text, time, message_id, bool(self.fields.get("public")), self._person("member"), user_id
        )

    def _text(self, field: str, longest: int) -> str:
        text = self.fields.get(field)
        if not isinstance(text, str) or not text.strip():
            raise BadLine(self.line, f'"{field}" must be there, as text in quotes, and not empty')
        if _unstorable(text):
            raise BadLine(self.line, f'"{field}" holds a broken character')
        if len(text) > longest:
            raise BadLine(
                self.line, f"the {field} has {len(text):,} characters, and the limit is {longest:,}"
            )
        return text

    def _person(self, field: str) -> str | None:
        return None if self.fields.get(field) in (None, "") else self._text(field, _MAX_NAME)

    def _number(self, field: str, least: int, beyond: int) -> int | None:
        number = self.fields.get(field)
        if number is not None and not (type(number) is int and least <= number < beyond):
            meaning = "seconds since 1970" if field == "time" else "a Telegram id"
            raise BadLine(self.line, f'"{field}" must be a whole number ({meaning}), or be left out')
        return number
