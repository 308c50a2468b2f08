"""Streams the chats in a JSON export, whichever app wrote it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Any, TypeAlias

import ijson

from gb.adapters.exports.entries import MAX_DEPTH, MAX_MARKUP, Advance
from gb.adapters.exports.files import ExportFile
from gb.errors import GBError
from gb.store.spool import Entry

Json: TypeAlias = dict[str, Any]

# Where a chat can be: the whole file, or in one of the lists of a Telegram account.
_ROOTS = ("", ".chats.list.item", ".left_chats.list.item")
_FACTS: tuple[str, ...] = ("id", "name", "type", "title", "threadName", "participants", "messages")
# Of these, the last message's are kept.
_FACTS += ("messages.item.date", "messages.item.date_unixtime")
_WATCHED = {f"{root}.{key}": key for root in _ROOTS for key in (*_FACTS, "messages.item")}
_WATCHED |= dict.fromkeys(_ROOTS, "")
#: An escape that JSON lacks, `\x01`. An escaped backslash matches too, so that `\\x01` is left alone.
_ESCAPE = re.compile(r"\\(?:\\|x([0-9A-Fa-f]{2}))")
_LONGEST_PATH = 1000
_LONGEST_FACT = 256
MAX_CHATS = 20_000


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
    """List the chats in a file, and refuse one that is past a limit, before any message is built.

    It reads to the end, since keys can come in any order.
    """
    threads: list[JsonChat] = []
    totals = dict.fromkeys(_ROOTS, 0)
    thread = JsonChat(file, "", 0)
    with _stream(file, advance) as stream:
        for path, key, event, value in _watched_events(stream):
            if event in ("end_map", "end_array"):
                if key == "messages.item":
                    stream.in_message = None
            elif not key:
                thread = JsonChat(file, path, totals[path])
            elif key == "messages.item":
                stream.in_message = 0
                thread.size += 1
                totals[thread.root] += 1
            else:
                thread.facts[key] = value[:_LONGEST_FACT] if isinstance(value, str) else value
                if key == "messages" and event == "start_array":
                    threads.append(thread)
                if len(threads) > MAX_CHATS:
                    raise GBError(f"It holds over {MAX_CHATS:,} chats. Export only one.")
    return threads


def _watched_events(stream: "_EscapeFixer") -> Iterator[tuple[str, str, str, Any]]:
    """Yield the path, `_WATCHED` key, event and value of each parser event at a watched path.

    `ijson.parse` gives paths too, but builds a whole chunk's at once, which deep nesting makes gigabytes.
    """
    parents: list[str] = []
    following = ""
    for event, value in ijson.basic_parse(stream):
        path = following
        if event == "map_key":
            following = f"{parents[-1]}.{value}"
            if len(following) > _LONGEST_PATH:
                raise GBError("The JSON has keys that are too long for a chat export.")
            continue
        if event in ("start_map", "start_array"):
            parents.append(path)
            following = f"{path}.item"
            if len(parents) > MAX_DEPTH:
                raise GBError(f"The JSON is nested too deeply: over {MAX_DEPTH} levels.")
        elif event in ("end_map", "end_array"):
            path = following = parents.pop()
        if path in _WATCHED:
            yield path, _WATCHED[path], event, value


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
    r"""Feeds the parser, with Telegram's invalid escapes (\x01) mended and overlong values refused."""

    def __init__(self, text: IO[str], advance: Advance) -> None:
        self._text = text
        self._advance = advance
        #: The characters read since the last quotation mark.
        self._unbroken = 0
        #: The characters read since the current message began. None outside a message.
        self.in_message: int | None = None

    def read(self, size: int) -> bytes:
        chunk = self._text.read(size)
        # Never stop inside an escape.
        while "\\" in chunk[-3:] and len(chunk) < MAX_MARKUP and (more := self._text.read(7)):
            chunk += more
        self._unbroken = 0 if chunk.count('"') > chunk.count('\\"') else self._unbroken + len(chunk)
        if self.in_message is not None:
            self.in_message += len(chunk)
        if max(self._unbroken, self.in_message or 0) > MAX_MARKUP:
            raise GBError(f"The JSON holds a value longer than any message: over {MAX_MARKUP:,} characters.")
        if "\\x" in chunk:
            chunk = _ESCAPE.sub(lambda match: f"\\u00{match[1]}" if match[1] else match[0], chunk)
        data = chunk.encode()
        self._advance(len(data))
        return data
