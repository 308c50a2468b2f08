"""WhatsApp's text export, from Android or iOS."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import NamedTuple

from gb.adapters.exports.entries import MAX_NAME, MAX_TEXT, Advance, Export
from gb.adapters.exports.files import ExportFile
from gb.errors import GBError
from gb.messages import Media
from gb.store.labels import shown_name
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
#: Of steps from one date to the next, and of senders that are counted.
_MAX_DISTINCT = 50_000
#: How far a message of the chat itself can be out of order, if its sender writes nothing else.
_LATE_STRANGER = timedelta(minutes=10)
#: The same for anyone.
_LATE_MEMBER = timedelta(days=1)
#: A longer run of old messages is another export that was joined on.
_MOST_PASTED = 100


class _Block(NamedTuple):
    line: int
    header: re.Match[str]
    body: str
    #: It is from an iPhone, and the file's line ends do not tell a message from a line inside one.
    may_be_pasted: bool


class _Said(NamedTuple):
    name: str
    text: str
    edited: bool = False
    media: Media | None = None


class _Message(NamedTuple):
    block: _Block
    time: datetime
    said: _Said

    def entry(self) -> Entry:
        name, text, edited, media = self.said
        return Entry(wall_clock(self.time), False, name, text, edited=edited, media=media)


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
    steps: set[tuple[str, str]] = set()
    sent: Counter[str] = Counter()
    previous = ""
    for block in _blocks(file, advance):
        written = block.header["date"]
        first_lines.setdefault(written, block.line)
        steps.add((previous or written, written))
        previous = written
        if block.may_be_pasted and len(sent) < _MAX_DISTINCT:
            sent[_split(block)[0]] += 1
        if len(steps) > _MAX_DISTINCT:
            raise GBError(UNKNOWN)
    days = _days(first_lines, steps, order)
    messages = (
        _Message(block, datetime.combine(days[block.header["date"]], _time(block)), said)
        for block in _blocks(file, advance)
        if (said := _said(block))
    )
    for message, older in _with_older(messages):
        if older and _is_pasted(older, message, sent):
            pasted = "".join(each.block.header[0] + each.block.body for each in older)
            whole = message.block._replace(body=message.block.body + pasted)
            yield message._replace(said=_said(whole) or message.said).entry()
        else:
            yield from (each.entry() for each in (message, *older))


def _with_older(messages: Iterable[_Message]) -> Iterator[tuple[_Message, list[_Message]]]:
    """Group each message with the run of clearly older ones that follows it, which may be part of it."""
    last: _Message | None = None
    older: list[_Message] = []
    for message in messages:
        is_older = last and message.block.may_be_pasted and last.time - message.time > _LATE_STRANGER
        if is_older and len(older) <= _MOST_PASTED:
            older.append(message)
            continue
        if last:
            yield last, older
        last, older = message, []
    if last:
        yield last, older


def _is_pasted(older: list[_Message], message: _Message, sent: Counter[str]) -> bool:
    """Whether these lines were copied into the message before them. An iPhone copies in the export's format.

    `sent` counts each name's lines in the whole file.
    """
    here = Counter(each.said.name for each in older)
    has_stranger = any(count == sent[name] for name, count in here.items())
    return len(older) <= _MOST_PASTED and (has_stranger or message.time - older[0].time > _LATE_MEMBER)


def _blocks(file: ExportFile, advance: Advance) -> Iterator[_Block]:
    """Each header, with all the text up to the next."""
    header, start, body, unreported = None, 0, "", 0
    has_crlf = has_lf = pasting = unclear = False
    with file.text(newline="") as text:
        for number, written in enumerate(iter(partial(text.readline, 2 * MAX_TEXT), ""), 1):
            line = written.rstrip("\r\n") + "\n"
            match = None if pasting else _HEADER.match(line)
            # An iPhone ends a message with CRLF, and a line within one with LF.
            ends = written.endswith("\r\n")
            has_crlf |= ends
            has_lf |= not ends and written.endswith("\n")
            pasting = has_crlf and not ends and bool(header and header["ios"])
            # A header in the other phone's style is a pasted message.
            if match and (not header or match["ios"] == header["ios"]):
                if header:
                    yield _Block(start, header, body, unclear)
                header, start, body = match, number, line[match.end() :]
                unclear = bool(match["ios"]) and not (has_crlf and has_lf)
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
    yield _Block(start, header, body, unclear)


def _split(block: _Block) -> tuple[str, str]:
    """The sender's name and the text. Both are empty if the block names nobody."""
    if not (colon := _SEPARATOR.search(block.body.partition("\n")[0])):
        return "", ""
    name = unicodedata.normalize("NFC", " ".join(_DIRECTION.sub("", block.body[: colon.start()]).split()))
    return name[:MAX_NAME], block.body[colon.end() :].replace("\xa0", " ").strip()


def _said(block: _Block) -> _Said | None:
    """The sender, their words, whether they were edited and the kind of media; None for a notice."""
    name, text = _split(block)
    if not name or _NOTICE.search(name) or (block.header["ios"] and _ENCRYPTED.match(text)):
        return None
    text, edits = _EDITED.subn("", text)
    text = text.rstrip(f" {_MARK}")
    placeholders = [found[0] for found in _PLACEHOLDER.finditer(text)]
    if block.header["ios"] and text.startswith(_MARK) and not placeholders and "https://" not in text:
        # In any language, iOS also marks the start of a media line.
        return _Said(name, "") if _MARK in block.header[0] and not text.endswith(".") else None
    words = _MENTION.sub(lambda saved: shown_name(saved[0]), _PLACEHOLDER.sub("", text))
    media = next((kind for each in placeholders for kind, sign in _MEDIA.items() if sign.search(each)), None)
    return (
        None if _CALL.fullmatch(words) else _Said(name, _DIRECTION.sub("", words).strip(), bool(edits), media)
    )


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


def _days(first_lines: dict[str, int], steps: set[tuple[str, str]], order: str | None) -> dict[str, date]:
    """What each written date means: the reading that is possible and steps back in time least often."""
    readings: dict[str, dict[str, date]] = {}
    faults = []
    for each in [order] if order else ORDERS:
        days = {written: day for written in first_lines if (day := _day(written, each))}
        if len(days) == len(first_lines):
            readings[each] = days
        else:
            faults.append((len(days), next(w for w in first_lines if not _day(w, each))))
    if not readings:
        written = max(faults)[1]
        how = f"with --date-order={order}" if order else "in the order of the file's other dates"
        raise GBError(f"Line {first_lines[written]} has {written}, which is no possible date {how}.")
    steps_back = {each: sum(days[a] > days[b] for a, b in steps) for each, days in readings.items()}
    best = {each: days for each, days in readings.items() if steps_back[each] == min(steps_back.values())}
    # Most dates with a short year can be read year first. Few phones write that, so it needs evidence.
    spans = {each: max(days.values()) - min(days.values()) for each, days in best.items()}
    if "ymd" in best and any(span <= spans["ymd"] for each, span in spans.items() if each != "ymd"):
        del best["ymd"]
    (one, days), *others = best.items()
    for other, other_days in others:
        for written, a, b in zip(first_lines, days.values(), other_days.values(), strict=True):
            if a != b:
                raise GBError(
                    f"The dates are ambiguous: {written} on line {first_lines[written]} can be "
                    f"{a:%d %B %Y} or {b:%d %B %Y}. Give --date-order={one} or --date-order={other}."
                )
    return days
