"""WhatsApp's text export, from Android or iOS."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from functools import partial
from typing import NamedTuple, cast

from gb.adapters.exports.entries import MAX_NAME, MAX_TEXT, Advance, Export, NeedsChoice
from gb.adapters.exports.files import ExportFile
from gb.errors import GBError
from gb.messages import Media
from gb.store.labels import shown_name
from gb.store.spool import Entry, wall_clock

ORDERS = ("dmy", "mdy", "ymd")
UNKNOWN = (
    "It is not a Telegram (HTML or JSON), WhatsApp (.txt or .zip), Messenger or Instagram (JSON) export."
)

#: `13/5/24, 9:15 pm - ` on Android, and `[13/05/24, 21:15:00] ` on iOS.
_HEADER = re.compile(
    r"""[\s\u200e\u200f\ufeff]*(?P<ios>\[)?
    (?P<date>\d{1,4}[/.-]\ ?\d{1,2}[/.-]\ ?\d{1,4})\.?,?\s+
    (?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?
    (?:\s?(?P<half>[ap]\.?\s?m\.?|पूर्वाह्न|अपराह्न))?
    (?(ios)\](?:\s|$)|\s+[-–](?:\s+|$))""",
    re.VERBOSE | re.IGNORECASE,
)
#: The address book's name in a mention: `Zoya Ex` in `@\u2068Zoya Ex\u2069`.
_MENTION = re.compile("(?<=@\u2068)[^\u2068\u2069\n]{1,256}(?=\u2069)")
#: iOS puts it before whatever the app wrote itself.
_MARK = "\u200e"
#: The invisible marks of writing direction, such as those around a phone number.
_DIRECTION = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
#: `<This message was edited>`, in the phone's language.
_EDITED = re.compile(
    r"""<(?=[^<>\n]*\ )[^<>\n:]{0,40}(?:edit(?:ed|ó|ad[oa])|diedit|bearbeitet|modifi(?:é|cato)|bewerkt
    |düzenlendi|изменено|تعديل|एडिट|संपादित
    |এডিট|সম্পাদ|એડિટ|સંપાદિત|ਸੰਪਾਦਿਤ|திருத்த|ఎడిట్|ಎಡಿಟ್|എഡിറ്റ്)[^<>\n:]{0,25}>$""",
    re.VERBOSE,
)
#: What stands in for media or a deleted message: `<Media omitted>`. A caption can come before or after it.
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
#: A notice whose colon makes its start look like a sender: `Ravi changed the subject to "Goa: 2024"`.
_NOTICE = re.compile(
    r" (?:changed (?:the|this|their|your) |created (?:the )?(?:group|community)"
    r"|added you\b|in the community$|(?:added|removed) the group\b)"
    # The colon is inside a quoted title.
    r'|\w \w+ ["“][^"”]*$'
)
#: The kind of media in a placeholder, by a word (`image omitted`) or by a file's name (`IMG-20240513.jpg`).
_MEDIA = re.compile(
    r"""(?P<sticker>sticker\ omitted|-STICKER-|\bSTK-)
    |(?P<photo>image\ omitted|-PHOTO\b|\bIMG-)
    |(?P<voice>audio\ omitted|\.opus\b)
    |(?P<video>[Vv]ideo\ (?:note\ )?omitted|-VIDEO-|\bVID-)""",
    re.VERBOSE,
)
#: The colon after the sender: the second in `10:30 Club: chalo`.
_SEPARATOR = re.compile(r":(?:\s|$)")
#: A chat's first notice: `Messages and calls are end-to-end encrypted.`
_ENCRYPTED = re.compile(
    r"\u200e?Messages (?:and calls|to this \w+) are (?:now secured with )?end-to-end encrypt"
)
#: `WhatsApp Chat with Goa Gang (2)`
_FILE_NAME = re.compile(r"WhatsApp[ _]Chat[ _](?:with|-)[ _](.+?)(?: ?\(\d+\))?")
_CALLS = {"Missed voice call", "Missed video call", "Missed group voice call", "Missed group video call"}
_PREAMBLE_LINES = 20
#: When WhatsApp began.
_FIRST_YEAR = 2009
#: The most steps from one date to the next, and the most senders, that are remembered.
_MAX_DISTINCT = 50_000
#: By how many seconds a message of the chat itself can be out of order, if its sender writes nothing else.
_LATE_STRANGER = 600
#: The same for anyone.
_LATE_MEMBER = 86400
#: A longer run of old messages is another export that was joined on.
_MOST_PASTED = 100


class _Block(NamedTuple):
    line: int
    header: re.Match[str]
    body: str
    #: It is from an iPhone, and the file's line ends do not tell a message from a line inside one.
    may_be_pasted: bool


class _Message(NamedTuple):
    block: _Block
    entry: Entry


def read(file: ExportFile, order: str | None, advance: Advance) -> Export:
    return Export("whatsapp", _title(file), _entries(file, order, advance), grain=60)


def _title(file: ExportFile) -> str:
    """Find the chat's name. An iPhone's file is always _chat.txt, so it is in the zip's name or a notice."""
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
    messages = (_Message(block, entry) for block in _blocks(file, advance) if (entry := _entry(block, days)))
    for message, older in _with_older(messages):
        if older and _is_pasted(older, message, sent):
            pasted = "".join(each.block.header[0] + each.block.body for each in older)
            yield _entry(message.block._replace(body=message.block.body + pasted), days) or message.entry
        else:
            yield from (each.entry for each in (message, *older))


def _with_older(messages: Iterable[_Message]) -> Iterator[tuple[_Message, list[_Message]]]:
    """Group each message with the run of clearly older ones that follows it, which may be part of it."""
    last: _Message | None = None
    older: list[_Message] = []
    for message in messages:
        is_older = last and last.entry.time - message.entry.time > _LATE_STRANGER
        if is_older and message.block.may_be_pasted and len(older) <= _MOST_PASTED:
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
    here = Counter(each.entry.name for each in older)
    has_stranger = any(count == sent[name] for name, count in here.items())
    is_too_late = message.entry.time - older[0].entry.time > _LATE_MEMBER
    return len(older) <= _MOST_PASTED and (has_stranger or is_too_late)


def _blocks(file: ExportFile, advance: Advance) -> Iterator[_Block]:
    """Yield each header, with all the text up to the next."""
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


def _entry(block: _Block, days: dict[str, date]) -> Entry | None:
    """Read a block as a member's message. A notice gives None."""
    name, text = _split(block)
    if not name or _NOTICE.search(name) or (block.header["ios"] and _ENCRYPTED.match(text)):
        return None
    text, edits = _EDITED.subn("", text)
    text = text.rstrip(f" {_MARK}")
    placeholders = [found[0] for found in _PLACEHOLDER.finditer(text)]
    if block.header["ios"] and text.startswith(_MARK) and not placeholders and "https://" not in text:
        # In any language, iOS also marks the start of a media line.
        is_media = _MARK in block.header[0] and not text.endswith(".")
        return Entry(_time(block, days), False, name, "") if is_media else None
    words = _MENTION.sub(lambda saved: shown_name(saved[0]), _PLACEHOLDER.sub("", text))
    if words in _CALLS:
        return None
    media = cast(Media, found.lastgroup) if (found := _MEDIA.search("\n".join(placeholders))) else None
    words = _DIRECTION.sub("", words).strip()
    return Entry(_time(block, days), False, name, words, edited=bool(edits), media=media)


def _time(block: _Block, days: dict[str, date]) -> int:
    header = block.header
    hour = int(header["hour"])
    if header["half"] and hour <= 12:
        hour = hour % 12 + 12 * (header["half"][0] in "pPअ")
    try:
        clock = time(hour, int(header["minute"]), int(header["second"] or 0))
    except ValueError:
        raise GBError(f"Line {block.line} has an impossible time: {header[0].strip(' -')}.") from None
    return wall_clock(datetime.combine(days[header["date"]], clock))


def _day(written: str, order: str) -> date | None:
    numbers = written.replace(".", "/").replace("-", "/").split("/")
    fields = dict(zip(order, map(int, numbers), strict=True))
    year = fields["y"] + 2000 * (fields["y"] < 100)
    try:
        return date(year, fields["m"], fields["d"]) if _FIRST_YEAR <= year <= date.today().year + 1 else None
    except ValueError:
        return None


def _days(first_lines: dict[str, int], steps: set[tuple[str, str]], order: str | None) -> dict[str, date]:
    """Map each written date to its day, in the order that is possible and steps back in time least."""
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
                raise NeedsChoice(
                    f"The dates are ambiguous: {written} on line {first_lines[written]} can be "
                    f"{a:%d %B %Y} or {b:%d %B %Y}.",
                    f"Give --date-order={one} or --date-order={other}.",
                    (one, other),
                )
    return days
