"""Text to a voice's units (words and marks, or characters), and units back to a tidy line."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

import regex

Kind = Literal["words", "characters"]
END, UNKNOWN = 0, 1
MAX_VOCABULARY = 10_000
LONGEST_WORD = 30
STOPS = frozenset({".", "!", "?", "।"})
PAIRS = {"“": "”", "(": ")"}

_OPENERS = {close: start for start, close in PAIRS.items()}
_TIGHT_LEFT = STOPS | {",", ";", ":", "...", "”", ")", "%", "—", "/"}
_TIGHT_RIGHT = frozenset({"“", "(", "—", "/", "₹", "$", "£", "#"})
#: A number (`3.5`), a word (`well-to-do`), an ellipsis, a smiley, or any other one character.
_UNIT = regex.compile(
    r"\d+(?:[.,:]\d+)+|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['-][\p{L}\p{N}][\p{L}\p{M}\p{N}]*)*"
    r"|\.\.\.|[:;]-?[()DP](?!\w)|(?=[^\s'‘_*\[\]\p{C}])\X"
)
#: `..`, `. . .` or `…`.
_ELLIPSIS = regex.compile(r"\.(?: ?\.)+|…")
#: `--` or more.
_DASH = regex.compile(r"--+")
#: The first mark of `"Hi"`.
_OPENING_QUOTE = regex.compile(r'(?<![^\s(])"(?=\S)')


def split(text: str, kind: Kind) -> list[str]:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if kind == "characters":
        return list(text)
    text = _OPENING_QUOTE.sub("“", _DASH.sub("—", _ELLIPSIS.sub("...", text)))
    return list(_UNIT.findall(text.replace('"', "”").replace("’", "'")))


def balanced(units: Iterable[str]) -> list[str]:
    """Supply the quotation mark that a line cut from a longer speech lacks, and drop stray brackets."""
    kept: list[str] = []
    awaited: list[str] = []
    for unit in units:
        if unit in PAIRS:
            if PAIRS[unit] in awaited:
                continue
            awaited.append(PAIRS[unit])
        elif unit in awaited:
            awaited.remove(unit)
        elif unit in _OPENERS:
            if unit == ")" or "“" in kept:
                continue
            kept.insert(0, "“")
        kept.append(unit)
    kept += reversed(awaited)
    if kept[:1] == ["“"] and kept.index("”") == len(kept) - 1:
        return kept[1:-1]
    return kept


class Units:
    """A vocabulary, commonest first. Each word stands once, in the case it usually has inside a sentence."""

    def __init__(self, kind: Kind, forms: Sequence[str], capitals: bool) -> None:
        self.kind, self.forms, self.capitals = kind, forms, capitals
        self._ids = {self._key(form): number for number, form in enumerate(forms) if number > UNKNOWN}

    @classmethod
    def learn(cls, texts: Iterable[str], kind: Kind) -> "Units":
        counts: Counter[str] = Counter()
        inside: Counter[str] = Counter()
        starts: Counter[bool] = Counter()
        for text in texts:
            units = split(text, kind)
            counts.update(units if kind == "characters" else map(str.lower, units))
            inside.update(unit for before, unit in pairwise(units) if before[0].isalnum() or before == ",")
            starts.update(unit[0].isupper() for unit in units[:1] if unit[0].isalpha())
        usual = {form.lower(): form for form, _ in reversed(inside.most_common()) if kind == "words"}
        # Words seen once teach the model how often to expect a word it does not know.
        known = [unit for unit, count in counts.most_common() if count > 1 and len(unit) <= LONGEST_WORD]
        forms = ["", "", *(usual.get(unit, unit) for unit in known[: MAX_VOCABULARY - 2])]
        return cls(kind, forms, starts[True] > starts[False])

    def _key(self, unit: str) -> str:
        return unit.lower() if self.kind == "words" else unit

    def encode(self, text: str) -> list[int]:
        return [self._ids.get(self._key(unit), UNKNOWN) for unit in split(text, self.kind)]

    def restyle(self, text: str) -> str:
        if self.kind == "characters":
            return " ".join(text.split())
        keys = map(str.lower, split(text, self.kind))
        return self._join([self.forms[self._ids[key]] if key in self._ids else key for key in keys])

    def decode(self, ids: Iterable[int], opening: str = "") -> str:
        """The line that starts with `opening`, exactly as given, and goes on with these units."""
        units = [self.forms[number] for number in ids if number > UNKNOWN]
        if self.kind == "characters":
            return " ".join((opening + "".join(units)).split())
        if not opening:
            return self._join(units)
        # No mark can be put before the opening, so the rest goes without paired marks.
        rest = self._spell([u for u in units if u not in ("(", ")")], ["", *split(opening, self.kind)][-1])
        return opening + rest.replace("“", "").replace("”", "").replace("  ", " ").rstrip()

    def _join(self, units: list[str]) -> str:
        return self._spell(balanced(units), ".").strip()

    def _spell(self, units: list[str], before: str) -> str:
        line = ""
        fresh = before in STOPS
        for unit in units:
            if unit not in _TIGHT_LEFT and before not in _TIGHT_RIGHT:
                line += " "
            if unit[0].isalnum():
                line += unit[0].upper() + unit[1:] if fresh and self.capitals else unit
                fresh = False
            else:
                line += unit
                if unit == "”":
                    fresh = before == "."  # “Who?” he asked.
                elif unit == "“":
                    fresh = fresh or before in (":", "”")
                else:
                    fresh = fresh or unit in STOPS
            before = unit
        return line
