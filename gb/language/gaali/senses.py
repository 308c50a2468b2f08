"""Decides from its neighbours whether a word with two senses is a gaali, by data/gaali/senses.toml."""

import re
from collections.abc import Sequence

from gb.language.gaali.pieces import Piece
from gb.shipped import read_toml

#: Words seen on each side.
_REACH = 7
_PAUSE = re.compile(r"[,.!?;:।…\n]")  # Punctuation between words: the comma of `abe, sun`.
_CLASS = re.compile(r"<(\w+)>")  # A rule's name for a list of words: `<hey>`.
_TARGET = re.compile(r"_(?![A-Za-z])")  # A rule's sign for the word in any case: `_`, but not `_CAPS`.


class Senses:
    def __init__(self) -> None:
        table = read_toml("gaali/senses.toml")
        self._classes: dict[str, str] = table["classes"]
        self._rules = {sense: rules.splitlines() for sense, rules in table["senses"].items()}
        self._telling = frozenset(table["telling"])
        # Compiled when first needed: all at once would double the start-up time.
        self._compiled: dict[str, re.Pattern[str]] = {}

    def is_gaali(self, sense: str, text: str, pieces: Sequence[Piece], first: int, stop: int) -> bool:
        """Whether `pieces[first:stop]` is meant as a gaali."""
        scene = _scene(text, pieces, first, stop, self._telling)
        return next((rule for rule in self._rules[sense] if self._pattern(rule).search(scene)), "-")[0] == "+"

    def _pattern(self, rule: str) -> re.Pattern[str]:
        if rule not in self._compiled:
            pattern = _CLASS.sub(lambda match: f"(?:{self._classes[match[1]]})", rule[2:].strip())
            pattern = pattern.replace(" ... ", r" (?:\S+ )*").replace(" ,? ", " (?:, )?")
            pattern = _TARGET.sub(r"_\\w+", pattern).replace(r"\w", r"[\w\u0900-\u097f]")
            self._compiled[rule] = re.compile(rf" {pattern}(?:(?<= )|(?= ))")
        return self._compiled[rule]


def _scene(text: str, pieces: Sequence[Piece], first: int, stop: int, telling: frozenset[str]) -> str:
    """Write out the words around a doubtful one, for the rules to match: ` ^ NUM _CAPS , rome $ `."""
    low, high = max(first - _REACH, 0), min(stop + _REACH, len(pieces))
    words = ["^"] if low == 0 else []
    for at in range(low, high):
        piece = pieces[at]
        if first < at < stop:
            continue
        if at > low and words[-1] not in ("^", ",") and _PAUSE.search(text, pieces[at - 1].end, piece.start):
            words.append(",")
        if at == first:
            words.append(_case(text[piece.start : piece.end], opens=words[-1] in ("^", ",")))
        # A row of emoji is one pause, and a message starts after the emoji and @names that open it.
        elif (label := _label(piece, telling)) != "," or words[-1:] not in (["^"], [","]):
            words.append(label)
    return f" {' '.join(words)}{' $' if high == len(pieces) else ''} "


def _case(typed: str, opens: bool) -> str:
    if typed.isupper():
        return "_CAPS"
    if typed.istitle():
        return "_Start" if opens else "_Title"
    return "_lower"


def _label(piece: Piece, telling: frozenset[str]) -> str:
    word, entry, _ = piece.reading
    if entry and not entry.sense:
        return "GAALI"
    if entry and entry.sense in telling:
        return "DOUBT"
    # An emoji, a handle or a link has no word, and reads as a pause.
    return "NUM" if word[:1].isdigit() else word[:20] or ","
