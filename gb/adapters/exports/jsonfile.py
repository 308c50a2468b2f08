"""Streams the chats in a JSON export, whichever app wrote it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Any, TypeAlias

import ijson

from gb.adapters.exports.entries import Advance
from gb.adapters.exports.files import ExportFile
from gb.errors import GBError
from gb.store.spool import Entry

Json: TypeAlias = dict[str, Any]

# Where a chat can be: the whole file, or in one of the lists of a Telegram account.
_ROOTS = ("", "chats.list.item", "left_chats.list.item")
_FACTS: tuple[str, ...] = ("id", "name", "type", "title", "threadName", "participants", "messages")
# Of these, the last message's are kept.
_FACTS += ("messages.item.date", "messages.item.date_unixtime")
_WATCHED = {f"{root}.{key}".lstrip("."): key for root in _ROOTS for key in (*_FACTS, "messages.item")}
_WATCHED |= dict.fromkeys(_ROOTS, "")
_ESCAPE = re.compile(r"\\(?:\\|x([0-9A-Fa-f]{2}))")
_LONGEST_VALUE = 5_000_000
_LONGEST_PATH = 1000


@dataclass(slots=True)
class JsonChat:
    """One chat in a file."""

    file: ExportFile
    root: str
    #: How many messages the earlier chats of the same list hold.
    before: int
    size: int = 0
    facts: Json = field(default_factory=dict)

    def entries(self, convert: Callable[[Json], Entry | None], advance: Advance) -> Iterator[Entry]:
        with _stream(self.file, advance) as stream:
            items = ijson.items(stream, f"{self.root}.messages.item".lstrip("."))
            for number, item in enumerate(islice(items, self.before, self.before + self.size), 1):
                try:
                    entry = convert(item)
                except (KeyError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
                    fault = "has no" if isinstance(error, KeyError) else "is malformed:"
                    raise GBError(f"Message {number} of {self.file.path.name} {fault} {error}.") from None
                if entry:
                    yield entry


def survey(file: ExportFile, advance: Advance) -> list[JsonChat]:
    """The chats in a file. It reads to the end, since keys can come in any order."""
    threads: list[JsonChat] = []
    totals = dict.fromkeys(_ROOTS, 0)
    thread = JsonChat(file, "", 0)
    with _stream(file, advance) as stream:
        for path, event, value in ijson.parse(stream):
            if path not in _WATCHED:
                if len(path) > _LONGEST_PATH:
                    raise GBError("The JSON is nested too deeply to be a chat export.")
            elif event in ("map_key", "end_map", "end_array"):
                continue
            elif not (key := _WATCHED[path]):
                thread = JsonChat(file, path, totals[path])
            elif key == "messages.item":
                thread.size += 1
                totals[thread.root] += 1
            else:
                thread.facts[key] = value
                if key == "messages" and event == "start_array":
                    threads.append(thread)
    return threads


def string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r:.40} is not text")
    return value


@contextmanager
def _stream(file: ExportFile, advance: Advance) -> Iterator["_EscapeFixer"]:
    try:
        with file.text() as text:
            yield _EscapeFixer(text, advance)
    except ijson.JSONError as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        cause = cause.partition("\n")[0].rstrip(".")
        fault = "cut off" if "EOF" in cause else "not valid JSON"
        raise GBError(f"{file.path.name} is {fault} ({cause}). Copy or export it again.") from None


class _EscapeFixer:
    r"""Telegram writes control characters as \x01, which is not JSON."""

    def __init__(self, text: IO[str], advance: Advance) -> None:
        self._text = text
        self._advance = advance
        self._unbroken = 0

    def read(self, size: int) -> bytes:
        chunk = self._text.read(size)
        # Never stop inside an escape.
        while "\\" in chunk[-3:] and len(chunk) < _LONGEST_VALUE and (more := self._text.read(7)):
            chunk += more
        self._unbroken = 0 if chunk.count('"') > chunk.count('\\"') else self._unbroken + len(chunk)
        if self._unbroken > _LONGEST_VALUE:
            raise GBError("The JSON holds a value far longer than any message.")
        if "\\x" in chunk:
            chunk = _ESCAPE.sub(lambda match: f"\\u00{match[1]}" if match[1] else match[0], chunk)
        data = chunk.encode()
        self._advance(len(data))
        return data
