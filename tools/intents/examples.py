"""Reads the examples in data/intents. docs/developing/teaching.md describes their form."""

import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from gb.shipped import DATA

FOLDER = DATA / "intents"
_SLOTS = "slots"
#: `# stats cloud`
_HEADING = re.compile(r"# ([a-z_]+)(?: ([a-z_]+))?")
#: `[kal 6 baje](when)`, `[Ravi](who except)`, or `[goa]` for the subject.
MARKED = re.compile(r"\[([^\[\]]+)\](?:\(([a-z_]+(?: [a-z]+)?)\))?")


class Example(NamedTuple):
    """One line, with its placeholders and brackets."""

    intent: str
    variant: str
    line: str
    #: False for a corpus's line whose roles are not marked, which only the classifier can learn from.
    marked: bool = True
    #: Written for GB, and so a template to be typed in many ways.
    own: bool = True

    @property
    def roles(self) -> list[str]:
        """Each with its qualifier, if it has one."""
        return [match[2] or "subject" for match in MARKED.finditer(self.line)]


def digest() -> str:
    """A hash of all the examples, by which a test can tell a stale model."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(FOLDER.glob("*.txt")))).hexdigest()


def read_file(name: str) -> Iterator[Example]:
    intent = variant = ""
    for line in map(str.strip, (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()):
        if heading := _HEADING.fullmatch(line):
            intent, variant = heading[1], heading[2] or ""
        elif line and not line.startswith("//"):
            if not intent or line.startswith("# ") or {"[", "]"} & set(MARKED.sub("", line)):
                raise ValueError(f"{name}.txt: cannot read {line!r}")
            yield Example(intent, variant, line)


def _names(*, slots: bool) -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.txt") if path.stem.startswith(_SLOTS) == slots)


def read_examples() -> list[Example]:
    return list(dict.fromkeys(example for name in _names(slots=False) for example in read_file(name)))


def read_slots() -> dict[str, list[str]]:
    """The values that each placeholder stands for."""
    values: dict[str, list[str]] = {}
    for slot, _, line, *_ in (example for name in _names(slots=True) for example in read_file(name)):
        values.setdefault(slot, []).extend(value.strip() for value in line.split(";") if value.strip())
    return values
