"""Reads data/gaali/lexicon.toml and spells out every form in it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from gb.shipped import DATA

_PART = re.compile(r"<([^>]+)>")
_INNERMOST = re.compile(r"\(([^()]*)\)")


class GaaliEntry(NamedTuple):
    word: str
    severity: int
    slur: bool = False
    #: The rules that must agree before this form counts; empty if it always does.
    sense: str = ""


class Phrase(NamedTuple):
    #: The words allowed at each position.
    slots: tuple[frozenset[str], ...]
    entry: GaaliEntry


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / "gaali" / f"{name}.toml").read_text(encoding="utf-8"))


def expand(pattern: str, parts: Mapping[str, str]) -> list[str]:
    """`expand("kamin(a|e)", {})` is `["kamina", "kamine"]`."""
    pattern = _PART.sub(lambda match: f"({parts[match[1]]})", pattern)
    choices: list[list[str]] = []

    def spell(flat: str) -> list[str]:
        # Each bracket already spelt out has become {its index in `choices`}.
        spelt: list[str] = []
        for option in flat.split("|"):
            bits = option.replace("}", "{").split("{")
            spelt += map("".join, product(*(choices[int(b)] if i % 2 else [b] for i, b in enumerate(bits))))
        return spelt

    def put_aside(match: re.Match[str]) -> str:
        choices.append(spell(match[1]))
        return f"{{{len(choices) - 1}}}"

    while "(" in pattern:
        pattern = _INNERMOST.sub(put_aside, pattern)
    return spell(pattern)


class Lexicon:
    def __init__(self) -> None:
        table = read_table("lexicon")
        self._parts: dict[str, str] = table["parts"]
        self.innocent = frozenset(self._spell(table["innocent"]["words"]))
        self.short_words = frozenset(self._spell(table["innocent"]["short"]))
        self.everyday = frozenset(self._spell(table["innocent"]["everyday"]))
        self.loose_endings = frozenset(self._spell(table["innocent"]["endings"]))
        self.forms: dict[str, GaaliEntry] = {}
        #: By first word.
        self.phrases: dict[str, list[Phrase]] = {}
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
        self.slurs = frozenset(self._spell(table["slurs"]["forms"]))
        self.crude = frozenset(self._spell(table["crude"]["forms"]))
        self.slur_pairs = frozenset(self._spell(table["slurs"]["phrases"]))

    def _add(self, patterns: str, entry: GaaliEntry) -> None:
        for pattern in _listed(patterns):
            slots = [expand(slot, self._parts) for slot in pattern.split()]
            if len(slots) == 1:
                self.forms |= {form: entry for form in slots[0] if form not in self.innocent}
                continue
            # A slot that may be empty makes two phrases, with it and without.
            options = [[frozenset(slot) - {""}, *([frozenset()] if "" in slot else [])] for slot in slots]
            for choice in product(*options):
                phrase = Phrase(tuple(filter(None, choice)), entry)
                self.phrase_words.update(*phrase.slots)
                for first in phrase.slots[0]:
                    self.phrases.setdefault(first, []).append(phrase)

    def _spell(self, patterns: str) -> Iterator[str]:
        for pattern in _listed(patterns):
            yield from expand(pattern, self._parts)


def _listed(patterns: str) -> list[str]:
    return [pattern.strip() for pattern in patterns.split(",") if pattern.strip()]
