"""Telegram Desktop's HTML: messages.html, messages2.html and so on. It has names, but no ids of people."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from html.parser import HTMLParser
from typing import NamedTuple

from gb.adapters.exports.entries import (
    DELETED_ACCOUNT,
    MAX_DEPTH,
    MAX_MARKUP,
    MAX_REACTIONS,
    MAX_TEXT,
    Advance,
    Export,
)
from gb.adapters.exports.files import ExportFile
from gb.adapters.exports.summer_time import USUAL_ZONES
from gb.errors import GBError
from gb.messages import Entity, Media
from gb.store.spool import Entry, Reacted, wall_clock

#: "14.03.2026 10:00:00 UTC+05:30", or from a Mac, "14 March 2026, 10:00:00".
_DATE = re.compile(
    r"""(?P<day>\d\d?)[.\s](?P<month>\d\d|[A-Za-z]{3,9})[.\s](?P<year>\d{4}),?
    \s(?P<hour>\d\d?):(?P<minute>\d\d):(?P<second>\d\d)(?:\s(?P<half>[AP]M))?
    (?P<zone>\sUTC(?:(?P<sign>[+-])(?P<hours>\d\d):(?P<minutes>\d\d))?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
#: `message42`, or a link to it: `messages2.html#go_to_message42`.
_ID = re.compile(r"(?:^|#go_to_)message(-?\d{1,18})$")
_MEDIA_CLASSES: dict[str, Media] = {
    "photo_wrap": "photo",
    "sticker_wrap": "sticker",
    "video_file_wrap": "video",
    "media_voice_message": "voice",
}
#: Media that was not downloaded has a title in its place.
_MEDIA_TITLES: dict[str, Media] = {
    "Photo": "photo",
    "Sticker": "sticker",
    "Video file": "video",
    "Video message": "video",
}
#: The class of an element that holds one part of a message. Those inside it belong to that part.
_PARTS = frozenset({"from_name", "reply_to", "media_wrap", "text", "reactions"})
#: The tags that give the page its meaning. Each is always closed.
_TAGS = frozenset({"div", "span", "a", "code", "pre"})
_CHUNK = 65_536
#: The parser needs hundreds of bytes of memory for each character of a tag.
_LONGEST_TAG = 65_536


class _Element(NamedTuple):
    tag: str
    classes: list[str]
    attributes: dict[str, str]
    part: str
    #: The length of its part's text when it opened.
    start: int


@dataclass(slots=True)
class _Draft:
    line: int
    id: int | None
    date: str = ""
    reply_to: int | None = None
    forwarded: bool = False
    is_call: bool = False
    media: Media | None = None
    entities: list[Entity] = field(default_factory=list)
    reactions: list[Reacted] = field(default_factory=list)
    #: Of the reaction being read.
    emoji: str = ""
    reactors: list[str] = field(default_factory=list)
    count: int = 0


def read(files: list[ExportFile], advance: Advance) -> Export:
    # Every page has the title, and the last has the latest offset.
    last = _Page(files[-1], "")
    for _ in last.entries(advance):
        pass
    return Export("telegram", last.title, _entries(files, advance), utc_offset=last.utc_offset)


def _entries(files: list[ExportFile], advance: Advance) -> Iterator[Entry]:
    sender = ""
    for file in files:
        page = _Page(file, sender)
        yield from page.entries(advance)
        sender = page.sender


class _Page(HTMLParser):
    """One file, of which only the current message is in memory."""

    def __init__(self, file: ExportFile, sender: str) -> None:
        super().__init__()
        self.title = ""
        self.utc_offset: int | None = None
        #: A message that is joined to the one before does not repeat the name.
        self.sender = sender
        self._file = file
        self._open = [_Element("", [], {}, "", 0)]
        self._texts: dict[str, str] = {}
        self._draft: _Draft | None = None
        self._ready: list[Entry] = []
        self._is_chat = False
        #: The characters read since the last message began.
        self._in_message = 0

    def entries(self, advance: Advance) -> Iterator[Entry]:
        with self._file.text() as text:
            while chunk := text.read(_CHUNK):
                if "\0" in chunk:
                    raise UnicodeError
                try:
                    self.feed(chunk)
                except AssertionError:
                    # The standard parser's way to refuse a declaration.
                    raise self._fault("is not valid HTML") from None
                self._in_message += len(chunk)
                if len(self.rawdata) > _LONGEST_TAG or self._in_message > MAX_MARKUP:
                    raise self._fault("has markup far longer than any message")
                advance(len(chunk))
                yield from self._ready
                self._ready.clear()
        if not self._is_chat:
            raise GBError("It is HTML, but no Telegram chat. Messenger and Instagram must export as JSON.")
        if len(self._open) > 1:
            raise GBError(f"{self._file.path.name} is cut off. Copy or export it again.")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        classes, outer = attributes.get("class", "").split(), self._open[-1]
        part = outer.part or next((name for name in classes if name in _PARTS), "")
        if part == "from_name" and ("forwarded" in outer.classes or outer.part):
            # The first author of a forward, or the bot that a message was sent through.
            part = "origin"
        if tag == "br":
            self._add(part, "\n")
        if "history" in classes:
            self._is_chat = True
        elif "message" in classes:
            self._texts.clear()
            self._in_message = 0
            is_notice = "service" in classes
            self._draft = None if is_notice else _Draft(self.getpos()[0], _id(attributes.get("id", "")))
        elif draft := self._draft:
            if "date" in classes and not draft.date:
                draft.date = attributes.get("title", "")
            elif "forwarded" in classes:
                draft.forwarded = True
            elif part == "reply_to" and tag == "a":
                draft.reply_to = _id(attributes.get("href", ""))
            elif part == "media_wrap":
                draft.is_call |= "media_call" in classes
                draft.media = next((_MEDIA_CLASSES[c] for c in classes if c in _MEDIA_CLASSES), draft.media)
            elif (
                part == "reactions"
                and (tag == "img" or "initials" in classes)
                and "userpic" in (classes + outer.classes)
            ):
                draft.reactors = [*draft.reactors, attributes.get("title", "")][:MAX_REACTIONS]
        if tag in _TAGS:
            self._open.append(_Element(tag, classes, attributes, part, len(self._texts.get(part, ""))))
            if len(self._open) > MAX_DEPTH:
                raise self._fault(f"is nested too deeply: over {MAX_DEPTH} levels")

    def handle_data(self, data: str) -> None:
        # Telegram writes a member's line breaks as <br>, so any other is layout.
        first, *others = data.split("\n")
        self._add(self._open[-1].part, first + "".join(line.lstrip(" \t") for line in others))

    def handle_endtag(self, tag: str) -> None:
        if tag != self._open[-1].tag:
            return
        element = self._open.pop()
        text, classes = self._texts.get(element.part, "")[element.start :], element.classes
        if not (draft := self._draft):
            if "text" in classes and not self._is_chat:
                self.title = text.strip()
        elif "message" in classes:
            # A call is no message, but it can name the sender of those that follow.
            entry = self._entry(draft)
            if not draft.is_call:
                self._ready.append(entry)
            self._draft = None
        elif element.part == "text":
            if text and (entity := _entity(element, text)):
                draft.entities.append(entity)
        elif element.part == "origin":
            draft.forwarded |= text.lstrip().startswith("via @")
        elif element.part == "media_wrap":
            if "title" in classes and not {"media_photo", "media_video"}.isdisjoint(self._open[-2].classes):
                draft.media = _MEDIA_TITLES.get(text.strip())
        elif element.part == "reactions":
            _react(draft, classes, text.strip())

    def _add(self, part: str, data: str) -> None:
        if part:
            text = self._texts.get(part, "")
            self._texts[part] = text + data if text else data.lstrip(" ")
            if len(text) > MAX_TEXT:
                raise self._fault(f"has a message over {MAX_TEXT:,} characters long")

    def _entry(self, draft: _Draft) -> Entry:
        if "from_name" in self._texts:
            name, via, _ = self._texts["from_name"].partition(" via @")
            self.sender = name.strip() or DELETED_ACCOUNT
            draft.forwarded |= bool(via)
        try:
            time, self.utc_offset = _time(draft.date)
        except ValueError:
            raise self._fault(
                f"has no possible date ({draft.date!r:.40}). Export the chat as JSON", draft.line
            ) from None
        text = self._texts.get("text", "").rstrip(" ")
        entities = (e._replace(end=min(e.end, len(text))) for e in draft.entities if e.start < len(text))
        return Entry(
            time=time,
            zoned=self.utc_offset is not None,
            name=self.sender or DELETED_ACCOUNT,
            text=text,
            id=draft.id,
            reply_to=draft.reply_to,
            forwarded=draft.forwarded,
            media=draft.media,
            winter_offset=self.utc_offset if self.utc_offset in USUAL_ZONES else None,
            entities=tuple(sorted(entities, key=lambda entity: entity.start)),
            reactions=tuple(draft.reactions),
        )

    def _fault(self, what: str, line: int | None = None) -> GBError:
        return GBError(f"Line {line or self.getpos()[0]} of {self._file.path.name} {what}.")


def _id(text: str) -> int | None:
    return int(match[1]) if (match := _ID.search(text)) else None


def _time(title: str) -> tuple[int, int | None]:
    """Read a message's time and the exporter's offset. Without an offset, the time is a `wall_clock`."""
    if not (match := _DATE.fullmatch(title)):
        raise ValueError(title)
    year, day, hour, minute, second = map(int, match.group("year", "day", "hour", "minute", "second"))
    month = (
        int(match["month"]) if match["month"].isdecimal() else _MONTHS.index(match["month"][:3].lower()) + 1
    )
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].upper() == "PM")
    wall = wall_clock(datetime(year, month, day, hour, minute, second))
    if not match["zone"]:
        return wall, None
    offset = int(match["hours"] or 0) * 3600 + int(match["minutes"] or 0) * 60
    if match["sign"] == "-":
        offset = -offset
    return wall - offset, offset


def _entity(element: _Element, text: str) -> Entity | None:
    start, end = element.start, element.start + len(text)
    href = element.attributes.get("href", "")
    if "spoiler" in element.classes:
        return Entity(start, end, "spoiler")
    if element.tag in ("code", "pre"):
        return Entity(start, end, "code")
    if "ShowMentionName" in element.attributes.get("onclick", ""):
        return Entity(start, end, "mention")
    if href and text in (href, href.partition("://")[2]):
        return Entity(start, end, "link")
    # Usernames, phone numbers, addresses and custom emoji are written as links too.
    if href.startswith(("http://", "https://")) and href != f"https://t.me/{text[1:]}":
        return Entity(start, end, "hidden_link", href)
    return None


def _react(draft: _Draft, classes: list[str], text: str) -> None:
    """Add one closed element to the reaction being read, which shows its few reactors or a count."""
    if "emoji" in classes:
        draft.emoji = text
    elif "count" in classes and text.isdecimal():
        draft.count = int(text[:9])
    elif "reaction" in classes:
        names = draft.reactors + [""] * min(MAX_REACTIONS, max(draft.count, 1) - len(draft.reactors))
        if draft.emoji:
            draft.reactions += [Reacted(draft.emoji, name) for name in names]
            del draft.reactions[MAX_REACTIONS:]
        draft.emoji, draft.reactors, draft.count = "", [], 0
