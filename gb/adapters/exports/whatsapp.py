"""WhatsApp's text export, from Android or iOS."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date, datetime, time
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from gb.adapters.exports.entries import MAX_NAME, MAX_TEXT, Advance, Export
from gb.adapters.exports.files import ExportFile
from gb.errors import GBError
from gb.messages import Media
from gb.store.members import shown_name
from gb.store.spool import Entry, wall_clock

ORDERS = ("dmy", "mdy", "ymd")
UNKNOWN = (
    "It is not a Telegram (HTML or JSON), WhatsApp (.txt or .zip), Messenger or Instagram (JSON) export."
)

_HEADER = re.compile(
    r"""[\s\u200e\u200f\ufeff]*(?P<ios>\[)?
    (?P<date>\d{1,4}[/.-]\ ?\d{1,2}[/.-]\ ?\d{1,4})\.?,?\s+
    (?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?
    (?:\s?(?P<half>[ap]\.?\s?m\.?|पूर्वाह्न|अपराह्न))?
    (?(ios)\](?:\s|$)|\s+[-–](?:\s+|$))""",
    re.VERBOSE | re.IGNORECASE,
)
#: A mention has the name from the exporter's address book.
_MENTION = re.compile("(?<=@\u2068)[^\u2068\u2069\n]{1,256}(?=\u2069)")
#: iOS puts it before whatever the app wrote itself.
_MARK = "\u200e"
_DIRECTION = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# In the phone's language: a sentence in angle brackets with the word for "edited".
_EDITED = re.compile(
    r"""<(?=[^<>\n]*\ )[^<>\n:]{0,40}(?:edit(?:ed|ó|ad[oa])|diedit|bearbeitet|modifi(?:é|cato)|bewerkt
    |düzenlendi|изменено|تعديل|एडिट|संपादित
    |এডিট|সম্পাদ|એડિટ|સંપાદિત|ਸੰਪਾਦਿਤ|திருத்த|ఎడిట్|ಎಡಿಟ್|എഡിറ്റ്)[^<>\n:]{0,25}>$""",
    re.VERBOSE,
)
# What stands in for media or a deleted message. A caption can come before or after it.
_PLACEHOLDER = re.compile(
    r"""^<[^<>\n]{0,30}(?:omitted|[Mm][eéí]di(?:a|en)|मीडिया)[^<>\n]{0,30}>$
    |<attached:\ [^<>\n]{1,255}>|\u200e<[^<>:\n]{1,20}:\ [^<>\n]{1,255}>
    |^[^\n]{1,255}\ \(file\ attached\)$|^[^\n]{0,300}\u200edocument\ omitted$
    |(?:^|\u200e)(?:image|video|video\ note|audio|sticker|GIF|document|Contact\ card)\ omitted$
    |^\u200e?(?:This\ message\ was\ deleted(?:\ by\ (?:an\ )?admin.{0,256})?
        |You\ deleted\ this\ message(?:\ as\ admin)?|[Ll]ive\ location\ shared
        |Waiting\ for\ this\ message(?:\.\ This\ may\ take\ a\ while)?
        |(?:यह|आपने\ यह)\ मैसेज\ (?:हटा|मिटा|डिलीट).*)\.?$
    |\Anull\Z|\A\u200e?(?:POLL:$|[Ll]ocation:\ (?=https))|^\u200e?OPTION:\ |\ \(\d+\ votes?\)$""",
    re.VERBOSE | re.MULTILINE,
)
# Android notices that can hold a colon, which makes their start look like a sender.
_NOTICE = re.compile(
    r" (?:changed (?:the|this|their|your) |created (?:the )?(?:group|community)"
    r"|added you\b|in the community$|(?:added|removed) the group\b)"
    # The colon is inside a quoted title.
    r'|\w \w+ ["“][^"”]*$'
)
# Each is looked for in a placeholder, which has a word for the kind or else a file's name.
_MEDIA: dict[Media, re.Pattern[str]] = {
    "sticker": re.compile(r"sticker omitted|-STICKER-|\bSTK-"),
    "photo": re.compile(r"image omitted|-PHOTO\b|\bIMG-"),
    "voice": re.compile(r"audio omitted|\.opus\b"),
    "video": re.compile(r"[Vv]ideo (?:note )?omitted|-VIDEO-|\bVID-"),
}
_SEPARATOR = re.compile(r":(?:\s|$)")
_ENCRYPTED = re.compile(
    r"\u200e?Messages (?:and calls|to this \w+) are (?:now secured with )?end-to-end encrypt"
)
_FILE_NAME = re.compile(r"WhatsApp[ _]Chat[ _](?:with|-)[ _](.+?)(?: ?\(\d+\))?")
_CALL = re.compile(r"Missed (?:group )?(?:voice|video) call")
_PREAMBLE_LINES = 20
#: WhatsApp's.
_FIRST_YEAR = 2009
_MAX_DATES = 50_000


class _Block(NamedTuple):
    line: int
    header: re.Match[str]
    body: str


def read(file: ExportFile, order: str | None, advance: Advance) -> Export:
    return Export("whatsapp", _title(file), _entries(file, order, advance), grain=60)


def _title(file: ExportFile) -> str:
    """An iPhone calls every chat _chat.txt. Its name is on the zip, and on the first notice."""
    first = next(_blocks(file, lambda _: None))
    name, *text = _SEPARATOR.split(first.body, maxsplit=1)
    if first.header["ios"] and text and _ENCRYPTED.match(text[0]):
        return _DIRECTION.sub("", name).strip()
    named = _FILE_NAME.fullmatch(file.path.stem) or _FILE_NAME.fullmatch(file.path.parent.name)
    return named[1] if named else ""


def _entries(file: ExportFile, order: str | None, advance: Advance) -> Iterator[Entry]:
    first_lines: dict[str, int] = {}
    for block in _blocks(file, advance):
        first_lines.setdefault(block.header["date"], block.line)
        if len(first_lines) > _MAX_DATES:
            raise GBError(UNKNOWN)
    days = _days(first_lines, order)
    for block in _blocks(file, advance):
        if said := _said(block):
            name, text, edited, media = said
            moment = datetime.combine(days[block.header["date"]], _time(block))
            yield Entry(wall_clock(moment), False, name, text, edited=edited, media=media)


def _blocks(file: ExportFile, advance: Advance) -> Iterator[_Block]:
    """Each header, with all the text up to the next."""
    header, start, body, unreported = None, 0, "", 0
    has_crlf = pasting = False
    with file.text(newline="") as text:
        for number, written in enumerate(iter(partial(text.readline, 2 * MAX_TEXT), ""), 1):
            line = written.rstrip("\r\n") + "\n"
            match = None if pasting else _HEADER.match(line)
            # An iPhone ends a message with CRLF, and a line within one with LF.
            ends = written.endswith("\r\n")
            has_crlf |= ends
            pasting = has_crlf and not ends and bool(header and header["ios"])
            # A header in the other phone's style is a pasted message.
            if match and (not header or match["ios"] == header["ios"]):
                if header:
                    yield _Block(start, header, body)
                header, start, body = match, number, line[match.end() :]
            elif header:
                body += line
            elif "\0" in line:
                raise UnicodeError
            elif number > _PREAMBLE_LINES:
                break
            if len(body) > MAX_TEXT:
                raise GBError(f"The message at line {start} is over {MAX_TEXT:,} characters long.")
            unreported += len(line)
            if number % 1000 == 0:
                advance(unreported)
                unreported = 0
    if not header:
        raise GBError(UNKNOWN)
    yield _Block(start, header, body)


def _said(block: _Block) -> tuple[str, str, bool, Media | None] | None:
    """The sender, their words, whether they were edited and the kind of media; None for a notice."""
    if not (colon := _SEPARATOR.search(block.body.partition("\n")[0])):
        return None
    name = unicodedata.normalize("NFC", " ".join(_DIRECTION.sub("", block.body[: colon.start()]).split()))
    text = block.body[colon.end() :].replace("\xa0", " ").strip()
    if not name or _NOTICE.search(name[:MAX_NAME]) or (block.header["ios"] and _ENCRYPTED.match(text)):
        return None
    text, edits = _EDITED.subn("", text)
    text = text.rstrip(f" {_MARK}")
    placeholders = [found[0] for found in _PLACEHOLDER.finditer(text)]
    if block.header["ios"] and text.startswith(_MARK) and not placeholders and "https://" not in text:
        # In any language, iOS also marks the start of a media line.
        return (name, "", False, None) if _MARK in block.header[0] and not text.endswith(".") else None
    words = _MENTION.sub(lambda saved: shown_name(saved[0]), _PLACEHOLDER.sub("", text))
    media = next((kind for each in placeholders for kind, sign in _MEDIA.items() if sign.search(each)), None)
    return None if _CALL.fullmatch(words) else (name, _DIRECTION.sub("", words).strip(), bool(edits), media)


def _time(block: _Block) -> time:
    header = block.header
    hour = int(header["hour"])
    if header["half"] and hour <= 12:
        hour = hour % 12 + 12 * (header["half"][0] in "pPअ")
    try:
        return time(hour, int(header["minute"]), int(header["second"] or 0))
    except ValueError:
        raise GBError(f"Line {block.line} has an impossible time: {header[0].strip(' -')}.") from None


def _day(written: str, order: str) -> date | None:
    fields = dict(zip(order, map(int, re.findall(r"\d+", written)), strict=True))
    year = fields["y"] + 2000 * (fields["y"] < 100)
    try:
        return date(year, fields["m"], fields["d"]) if _FIRST_YEAR <= year <= date.today().year + 1 else None
    except ValueError:
        return None


def _days(first_lines: dict[str, int], order: str | None) -> dict[str, date]:
    """What each written date means: the reading that is possible and steps back in time least often."""
    readings: dict[str, list[date]] = {}
    faults = []
    for each in [order] if order else ORDERS:
        days = [day for written in first_lines if (day := _day(written, each))]
        if len(days) == len(first_lines):
            readings[each] = days
        else:
            faults.append((len(days), next(w for w in first_lines if not _day(w, each))))
    if not readings:
        written = max(faults)[1]
        how = f"with --date-order={order}" if order else "in the order of the file's other dates"
        raise GBError(f"Line {first_lines[written]} has {written}, which is no possible date {how}.")
    steps_back = {each: sum(a > b for a, b in pairwise(days)) for each, days in readings.items()}
    best = {each: days for each, days in readings.items() if steps_back[each] == min(steps_back.values())}
    # Most dates with a short year can be read year first. Few phones write that, so it needs evidence.
    spans = {each: max(days) - min(days) for each, days in best.items()}
    if "ymd" in best and any(span <= spans["ymd"] for each, span in spans.items() if each != "ymd"):
        del best["ymd"]
    (one, days), *others = best.items()
    for other, other_days in others:
        for written, a, b in zip(first_lines, days, other_days, strict=True):
            if a != b:
                raise GBError(
                    f"The dates are ambiguous: {written} on line {first_lines[written]} can be "
                    f"{a:%d %B %Y} or {b:%d %B %Y}. Give --date-order={one} or --date-order={other}."
                )
    return dict(zip(first_lines, days, strict=True))
