"""Reads data/gaali/lexicon.toml and spells out every form in it."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from gb.shipped import read_toml

_PART = re.compile(r"<([^>]+)>")  # The name of a shared pattern: `<ing>`.
_SYMBOL = re.compile(r"[(|)]|[^(|)]+")  # A bracket, a bar or the letters between: `kamin`, `(`, `a`, `|`.


class GaaliEntry(NamedTuple):
    word: str
    severity: int
    slur: bool = False
    #: The rules that must agree before this form counts; empty if it always does.
    sense: str = ""


#: The words allowed at each position of a phrase.
Slots = tuple[frozenset[str], ...]


def expand(pattern: str, parts: Mapping[str, str]) -> list[str]:
    """List every spelling that a pattern allows: `kamin(a|e)` gives `kamina` and `kamine`."""
    return _choices(iter(_SYMBOL.findall(_PART.sub(lambda match: f"({parts[match[1]]})", pattern))))


def _choices(symbols: Iterator[str]) -> list[str]:
    done: list[str] = []
    heads = [""]
    while (symbol := next(symbols, ")")) != ")":
        if symbol == "|":
            done, heads = done + heads, [""]
        else:
            tails = _choices(symbols) if symbol == "(" else [symbol]
            heads = [head + tail for head in heads for tail in tails]
    return done + heads


class Lexicon:
    def __init__(self) -> None:
        table = read_toml("gaali/lexicon.toml")
        self._parts: dict[str, str] = table["parts"]
        self.innocent = self._spell(table["innocent"]["words"])
        self.short_words = self._spell(table["innocent"]["short"])
        self.everyday = self._spell(table["innocent"]["everyday"])
        self.loose_endings = self._spell(table["innocent"]["endings"])
        #: Words and endings that are typed before or after a gaali with no space.
        self.before, self.after = (self._spell(table["joined"][side]) | {""} for side in ("before", "after"))
        self.forms: dict[str, GaaliEntry] = {}
        #: By first word.
        self.phrases: dict[str, list[tuple[Slots, GaaliEntry]]] = {}
        self.phrase_words: set[str] = set()
        #: Stems that no innocent word contains.
        self.cores: dict[str, GaaliEntry] = {}
        #: Canonical words whose forms may be spelt by ear.
        self.by_ear = {word for word, fields in table["words"].items() if fields.get("sounds")}
        #: Canonical words of languages other than Hindi and English.
        self.regional = {word for word, fields in table["words"].items() if fields.get("regional")}
        for word, fields in table["words"].items():
            entry = GaaliEntry(word, fields["severity"], fields.get("slur", False))
            self._add(f"{fields.get('forms', '')},{fields.get('phrases', '')}", entry)
            for sense, patterns in fields.get("doubtful", {}).items():
                self._add(patterns, entry._replace(sense=sense))
            self.cores |= dict.fromkeys(self._spell(fields.get("inside", "")), entry)
        #: The forms that are still recognised with those attached.
        self.stems = {form for form, entry in self.forms.items() if len(form) > 5 and not entry.sense}
        self.stems |= self._spell(table["joined"]["stems"])
        self.slurs = self._spell(table["slurs"]["forms"])
        self.crude = self._spell(table["crude"]["forms"])
        self.slur_pairs = self._spell(table["slurs"]["phrases"])

    def _add(self, patterns: str, entry: GaaliEntry) -> None:
        for pattern in _listed(patterns):
            slots = [expand(slot, self._parts) for slot in pattern.split()]
            if len(slots) == 1:
                self.forms |= {form: entry for form in slots[0] if form not in self.innocent}
                continue
            # A slot that may be empty makes two phrases, with it and without.
            options = [[frozenset(slot) - {""}, *([frozenset()] if "" in slot else [])] for slot in slots]
            for choice in product(*options):
                phrase = tuple(filter(None, choice))
                self.phrase_words.update(*phrase)
                for first in phrase[0]:
                    self.phrases.setdefault(first, []).append((phrase, entry))

    def _spell(self, patterns: str) -> frozenset[str]:
        return frozenset(form for pattern in _listed(patterns) for form in expand(pattern, self._parts))


def _listed(patterns: str) -> list[str]:
    return [pattern.strip() for pattern in patterns.split(",") if pattern.strip()]
