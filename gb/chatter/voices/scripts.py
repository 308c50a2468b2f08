"""Reads the text that a voice learns from: a book, a `SPEAKER: line` script, or JSON Lines."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from gb.chatter.voices.utterance import Utterance
from gb.errors import GBError

MAX_BYTES = 10_000_000
#: Of the file, and also of the sentences or speeches in it.
MAX_LINES = 250_000

_EXAMPLE = '{"conversation": "act-1", "speaker": "Asha", "text": "Chai?"}'
#: The start of `{"text": ...` or `[{`, or a line with only `[`.
_LOOKS_LIKE_JSON = re.compile(r"""(\[\s*)?\{\s*(["']|$)|\[$""")
#: A null, or the surrogate that stands for a byte that is not UTF-8: `\udce9`.
_BROKEN = re.compile("[\0\ud800-\udfff]")
#: A terminal's colour code, or a character with no shape, such as a byte order mark.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\ufeff\u200b\u00ad\x01-\x08\x0e-\x1b]")
_GUTENBERG_ENDS = (
    "END OF PROJECT GUTENBERG",
    "END OF THE PROJECT GUTENBERG",
    "END OF THIS PROJECT GUTENBERG",
)

#: A stage direction: `[Exit]`, `(aside)`.
_DIRECTION = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")
#: `ASHA (smiling): Chai?`, but not `http://` or `at 5:30`.
_LABEL = re.compile(
    r"""(?P<name>[^\W\d_][^:：\[\]()!?,;"“”]{0,39}?) ?(?:(?:\[[^\]]{0,60}\]|\([^)]{0,60}\)) ?){0,3}"""
    r"[:：](?!//|(?<=\d:)\d\d)(?P<text>.*)"
)
_NUMBER = r"(\d+|[IVXLC]+|(?i:one|two|three|four|five|six|seven|eight|nine|ten|the \w+))"
#: `Chapter IV.`, `अध्याय 2`, `## Title` or `* * *`.
_HEADING = re.compile(
    rf"(?:(?i:chapter|book|part|volume|act|scene|episode|अध्याय|भाग|अंक|दृश्य) {_NUMBER}(?: ?[.:—–-]|$| [^a-z])"
    r"|#{1,6} |[-=*_~#. ]{3,}$)"
)
#: `INT. KITCHEN`, `FADE OUT`, `FIRST ACT` or `[Central Perk]`.
_SCENE = re.compile(
    r"(INT|EXT)[. ]|(SCENE|Scene)\b ?[.:]|(FADE|CUT|DISSOLVE) (IN|OUT|TO)\b"
    r"|(\w+ )?(ACT|SCENE)\.?$|THE END\.?$"
    # Transcripts name each place in square brackets. A sentence in them is a stage direction.
    r"|\[(?i:scene\b.*|(?!enter|exit|exeunt|re-enter)(?-i:[^a-z\]])[^\].!?]{0,40})\]$"
)

#: What may end a sentence: `. `, `?” `, `।`.
_STOP = re.compile(r"""[.!?…।॥|]{1,9}["'”’)\]]{0,4} |[।॥](?=\w)""")
#: A full stop that ends no sentence: `Mr.`, `J.`, `e.g.`.
_SHORT_FORM = re.compile(
    r"(?<![^\s“‘\"(])(Mrs?|Ms|Dr|St|Mme|Mlle|Prof|Capt|Col|Gen|Lt|Smt|Sr|Jr|Rs|vs|[A-HJ-Z]|(\w\.)+\w|डॉ)\.$"
)
#: An editor's marks: `[Illustration: a cat]`, `[12]`, or the underscores of `_italics_`.
_NOTE = re.compile(r"\[(Illustration|Footnote|Sidenote|\d+\])[^\]]{0,2000}\]?|(?<!\w)_|_(?!\w)")


class SourceText(NamedTuple):
    """The lines of a book or a script."""

    utterances: list[Utterance]
    #: Whether lines answer each other. A book's do not.
    prompted: bool


class _ScriptError(GBError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"Line {line}: {problem}.")


def check(path: Path) -> None:
    """Refuse a path that is no file or is too large, without reading it."""
    if not path.is_file():
        raise GBError(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise GBError(f"{path} is over {MAX_BYTES // 10**6} MB. Give a part of it.")


def read(path: Path) -> SourceText:
    lines = _lines(path)
    first = next((line for line in lines if line), "")
    if path.suffix.lower() in {".jsonl", ".ndjson", ".json"} or _LOOKS_LIKE_JSON.match(first):
        found, prompted = _rows(lines), True
    else:
        lines = _without_boilerplate(lines)
        cast = _cast(lines)
        found, prompted = (_speeches(lines, cast), True) if cast else (_sentences(lines), False)
    utterances = list(islice((said for said in found if _has_letters(said.text)), MAX_LINES + 1))
    if len(utterances) > MAX_LINES:
        raise GBError(f"{path} has over {MAX_LINES:,} sentences. Give a part of it.")
    if not utterances:
        raise GBError(f"{path} has no sentences to learn from.")
    return SourceText(utterances, prompted)


def _lines(path: Path) -> list[str]:
    check(path)
    data = path.read_bytes()
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise GBError(f"{path} has over {MAX_LINES:,} lines. Give a part of it.")
    lines = []
    for number, raw in enumerate(data.splitlines(), 1):
        line = raw.decode(errors="surrogateescape")
        if _BROKEN.search(line):
            raise _ScriptError(number, "this is not UTF-8 text. Save the file as plain text in UTF-8")
        lines.append(_tidy(line))
    return lines


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _rows(lines: list[str]) -> Iterator[Utterance]:
    names: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise _ScriptError(number, f"each line must be one whole JSON object, such as {_EXAMPLE}")
        fields = []
        for name in Utterance._fields:
            value = row.get(name)
            if type(value) not in (str, int):
                raise _ScriptError(number, f'"{name}" must be there, as text in quotes, as in {_EXAMPLE}')
            if _BROKEN.search(str(value)):
                raise _ScriptError(number, f'"{name}" holds a broken character')
            fields.append(_tidy(str(value)))
        conversation, speaker, text = fields
        yield Utterance(conversation, names.setdefault(speaker.casefold(), speaker), text)


def _without_boilerplate(lines: list[str]) -> list[str]:
    """Drop Project Gutenberg's headers and licences. Several books may have been joined into one file."""
    kept: list[str] = []
    start, licence = 0, False
    for line in lines:
        marker = line.upper().removeprefix("***").removeprefix(" ")
        if line.startswith("***") and marker.startswith("START OF ") and "GUTENBERG" in marker:
            del kept[start:]
            licence = False
        elif marker.startswith(_GUTENBERG_ENDS):
            kept.append("")
            start, licence = len(kept), True
        elif not licence:
            kept.append(line)
    return kept


def _is_scene(line: str) -> bool:
    return bool(_HEADING.match(line) or _SCENE.match(line))


def _is_name(label: str) -> bool:
    words = label.split()
    return not (words[0][0].islower() or words[-1][0].islower())


def _cast(lines: list[str]) -> dict[str, str]:
    """Each label that is a speaker's, and that speaker's one name. Empty if this is no script."""
    labels = Counter(
        label["name"]
        for line in lines
        if (label := _LABEL.match(line)) and label["name"].count(" ") < 4 and not _is_scene(line)
    )
    turns: Counter[str] = Counter()
    for name, count in labels.items():
        turns[name.casefold()] += count
    # Prose has the odd colon too, but not the same few names before it, line after line.
    spoken = sum(count for count in turns.values() if count > 1)
    share = 1 / 20 if len(turns) > 1 else 1 / 4
    if spoken < max(labels.total() / 2, share * sum(map(bool, lines))):
        return {}
    capitals = sum(count for name, count in labels.items() if name.isupper()) > 0.8 * labels.total()
    cast: dict[str, str] = {}
    names: dict[str, str] = {}
    for name, _ in labels.most_common():
        key = name.casefold()
        # A wrapped line can start with "I tell you:", so a rare label must look like the others.
        looks_right = name.removeprefix("Mc").isupper() or (not capitals and _is_name(name))
        if looks_right or key in names or turns[key] > max(1, spoken / (20 if capitals else 500)):
            cast[name] = names.setdefault(key, name)
    return cast


def _speeches(lines: list[str], cast: dict[str, str]) -> Iterator[Utterance]:
    scene, speaker = 1, ""
    speech: list[str] = []
    for line in [*lines, "---"]:
        label = _LABEL.match(line)
        name = cast.get(label["name"]) if label else None
        new_scene = not name and _is_scene(line)
        # What follows a blank line without a name is narration.
        if name or new_scene or (not line and any(speech)):
            if speaker:
                yield Utterance(f"scene-{scene}", speaker, _without_directions(" ".join(speech)))
            scene += new_scene
            speaker, speech = (name, [label["text"]]) if name and label else ("", [])
        elif speaker:
            speech.append(line)


def _without_directions(speech: str) -> str:
    # Twice, for a direction within a direction.
    spoken = _DIRECTION.sub(" ", _DIRECTION.sub(" ", speech))
    return "".join(
        word if word in (",", ".", "!", "?") else f" {word}" for word in _tidy(spoken).split()
    ).lstrip()


def _sentences(lines: list[str]) -> Iterator[Utterance]:
    chapter = 1
    for paragraph in _paragraphs(lines):
        text = _tidy(_NOTE.sub("", " ".join(paragraph)))
        if _is_title(text, len(paragraph)):
            chapter += 1
        else:
            yield from (Utterance(f"part-{chapter}", "", sentence) for sentence in _split(text))


def _paragraphs(lines: list[str]) -> Iterator[list[str]]:
    written = [line for line in lines if line]
    ended = sum(line.rstrip("\"'”’)]").endswith(tuple(".!?…।॥")) for line in written)
    stopped = sum(bool(_STOP.search(line + " ")) for line in written)
    # Where most lines end in a stop, or the text has hardly any, each line stands alone.
    if ended > 0.8 * len(written) or stopped < len(written) / 50:
        yield from ([line] for line in written)
        return
    for filled, block in groupby(lines, key=bool):
        if filled:
            for _, part in groupby(block, key=lambda line: len(line) < 80 and bool(_HEADING.match(line))):
                yield list(part)


def _is_title(text: str, lines: int) -> bool:
    if _HEADING.match(text) and (len(text) < 80 or lines > 1):
        return True
    if len(text) >= 80 or not text or text[-1] in "!?\"'”’:,।॥":
        return False
    # Capitals, or most words capitalised and no full stop.
    words = text.split()
    return text.isupper() or (text[-1].isalnum() and 2 * sum(w[0].isupper() for w in words) > len(words))


def _split(paragraph: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(paragraph):
        end = stop.end()
        if stop[0] == ". " and _SHORT_FORM.search(paragraph, max(0, end - 12), end - 1):
            continue
        # “Heavens!” replied the prince. After a bare full stop, though, Hinglish goes on in lower case.
        if stop[0] != ". " and stop[0][0] in ".!?…" and paragraph[end : end + 1].islower():
            continue
        yield paragraph[start:end].strip()
        start = end
    yield paragraph[start:]
