"""Reads data/intents, and types each example out in several ways. See docs/developing/data.md."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from gb.shipped import DATA

FOLDER = DATA / "intents"
_SLOTS = "slots.txt"
_HEADING = re.compile(r"# ([a-z_]+(?: [a-z_]+)?)")
_PIECE = re.compile(r"\{\w+\}|[\[\]]|[^\s\[\]{]+|\s+")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_FIRST_OF_SUBJECT = re.compile(r"(?<=\[)(?!\{member)[^\s\]]+")
_SHORT_VOWEL = re.compile(r"(?<=[b-df-hj-np-tv-z])[aiu](?=[b-df-hj-np-tv-z])|(?<=\b[hm])(?:ai|ein?)\b")
_SLIPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<=[^aeiou])a(?=[^aeiou])", ""),
        ("(?<=.)[aeiou](?=.)", ""),
        ("aa", "a"),
        ("(?<=[^a])a(?=[^aiu])", "aa"),
        ("(?<=[bcdgjkpt])h", ""),
        ("ai", "e"),
        ("au", "o"),
        ("(?<=..)(.)(.)", r"\2\1"),
        ("(.)$", r"\1\1"),
    )
]


class Example(NamedTuple):
    """A line of data/intents, with its placeholders and brackets."""

    label: str
    line: str

    @property
    def variety(self) -> int:
        """Roughly how many more sentences than one it stands for."""
        return self.line.count("|") + 6 * len(re.findall(r"\[\{(?!member)", self.line))


class Typed(NamedTuple):
    """An example as someone might type it."""

    text: str
    names: list[tuple[int, int]]
    subject: tuple[int, int]


def digest() -> str:
    """Changes with any example, so that a test can tell a stale model."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(FOLDER.glob("*.txt")))).hexdigest()


def _read(name: str) -> Iterator[Example]:
    label = ""
    for line in map(str.strip, (FOLDER / name).read_text(encoding="utf-8").splitlines()):
        if heading := _HEADING.fullmatch(line):
            label = heading[1]
        elif line and not line.startswith("//"):
            if (
                not label
                or line.startswith("# ")
                or line.count("[") > 1
                or line.count("[") != line.count("]")
            ):
                raise ValueError(f"{name}: cannot read {line!r}")
            yield Example(label, line)


def read_examples() -> list[Example]:
    names = sorted(path.name for path in FOLDER.glob("*.txt") if path.name != _SLOTS)
    return list(dict.fromkeys(example for name in names for example in _read(name)))


class Typist:
    """Fills placeholders, picks among `(a|b)`, and adds the slips and fillers of real typing."""

    def __init__(self, random: Random, rare_words: Sequence[str] = ()) -> None:
        self._random, self._rare_words = random, rare_words
        self._values: dict[str, list[str]] = {}
        for slot, line in _read(_SLOTS):
            self._values.setdefault(slot, []).extend(value.strip() for value in line.split(";"))

    def type(self, line: str, *, sloppy: bool) -> Typed:
        random = self._random
        line = _CHOICE.sub(lambda match: random.choice(match[1].split("|")), line)
        if sloppy:
            # Most real subjects are words that no example has, so the words around them must decide.
            if self._rare_words and random.random() < 0.4:
                line = _FIRST_OF_SUBJECT.sub(random.choice(self._rare_words), line)
            if random.random() < 0.5:
                line = line[:-1] if line.endswith("?") else line
            line = "{opening} " * (random.random() < 0.15) + line + " {closing}" * (random.random() < 0.15)
        # Some people drop the vowels of most words.
        terse = sloppy and random.random() < 0.25
        text, names, edges = "", [], []
        for piece in _PIECE.findall(line):
            if piece in "[]":
                edges.append(len(text))
            elif piece == "{member}":
                names.append((len(text), len(text) + 1))
                text += "X"
            else:
                piece = random.choice(self._values[piece[1:-1]]) if piece.startswith("{") else piece
                if terse and random.random() < 0.7:
                    piece = _SHORT_VOWEL.sub("", piece).replace("aa", "a")
                text += self._slip(piece) if sloppy and random.random() < 0.2 else piece
        return Typed(text, names, (edges[0], edges[1]) if edges else (0, 0))

    def _slip(self, word: str) -> str:
        pattern, replacement = self._random.choice(_SLIPS)
        matches = list(pattern.finditer(word)) if word.isalpha() and len(word) > 2 else []
        if not matches:
            return word
        match = self._random.choice(matches)
        return word[: match.start()] + match.expand(replacement) + word[match.end() :]
