"""Answers one message: picks categories and fills in their templates.

For "i like chai", the pattern `I LIKE *` with the template `Why <star/>?` gives "Why chai?". Its cover is
(2 + 0.6) / 3: two words are spelt out, and a star's word counts 0.6 if the template reads it, or else 0.
"""

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatchcase
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from gb.chatter.aiml.graph import Budget, Match, PatternGraph
from gb.chatter.aiml.pronouns import swap
from gb.chatter.aiml.reading import Node
from gb.chatter.aiml.words import InputWord, Speller, as_typed, masked, sentences, table

LONGEST_REPLY = 1_000
_STEPS, _DEEPEST, _MOST_WORDS = 20_000, 12, 60
_MOST_VALUES, _LONGEST_VALUE, _RECENT = 24, 120, 24
_SILENT = frozenset(
    {"system", "javascript", "learn", "learnf", "eval", "sraix", "gossip", "oob", "script", "style"}
)
_STARS = {"star": 0, "thatstar": 1, "topicstar": 2}
_SETTINGS = frozenset({"name", "var", "value", "index"})
_CASES: dict[str, Callable[[str], str]] = {
    "uppercase": str.upper,
    "lowercase": str.lower,
    "formal": lambda text: " ".join(word.capitalize() for word in text.split(" ")),
    "sentence": lambda text: text.strip()[:1].upper() + text.strip()[1:],
    "explode": lambda text: " ".join(filter(str.isalnum, text)),
}
# Stands for <br/> while the line breaks of the file itself are squeezed away.
_BREAK = "\0"
#: The `%B` of a date's format.
_DATE_FIELD = re.compile(r"%[a-zA-Z%]")


class Rules(NamedTuple):
    """GB's own patterns and the operator's, with the speller that they share."""

    speller: Speller
    #: The best match is the one of highest rank that spells out most words.
    own: PatternGraph
    #: The best match is the first in AIML's order.
    operator: PatternGraph


class RuleReply(NamedTuple):
    """A filled-in template, and how well its pattern fitted."""

    text: str
    #: The share of the input that patterns accounted for.
    cover: float


@dataclass
class _Frame:
    match: Match
    depth: int
    variables: dict[str, str] = field(default_factory=dict)
    #: The input's stars that the template has read, by index.
    used: set[int] = field(default_factory=set)
    #: The cover of each `srai`.
    covers: list[float] = field(default_factory=list)


class RuleTurn:
    """The interpreter for one message. `values` are AIML's predicates, and `given` their unsaved defaults."""

    def __init__(
        self, rules: Rules, state: Mapping[str, Any], given: Mapping[str, str], now: datetime, random: Random
    ) -> None:
        self._rules, self._given, self._now, self._random = rules, given, now, random
        self.values: dict[str, str] = dict(state.get("values", {}))
        self._recent: list[int] = list(state.get("recent", []))
        self._that: str = state.get("that", "")
        self._input = ""
        self._budget = Budget(_STEPS)

    def state(self, said: str) -> dict[str, Any]:
        that = sentences(said)[-1][-200:]
        recent = self._recent[-_RECENT:]
        return {"that": that, "values": self.values, "recent": recent, "lang": self._given["lang"]}

    def reply(self, sentence: str) -> RuleReply | None:
        self._input = sentence
        reply = self._reply(sentence, 0)
        if reply is None:
            return None
        lines = (" ".join(line.split()) for line in reply.text.split(_BREAK))
        return reply._replace(text="\n".join(filter(None, lines)))

    def best(self, text: str) -> Match | None:
        speller, own, operator = self._rules
        found: list[Match] = []
        for graph in (operator, own):
            if not graph.keys:
                continue
            parts = text, self._that, self._get("topic")
            words, *context = (speller.words(part, graph.keys)[:_MOST_WORDS] for part in parts)
            for form in self._forms(words):
                search = graph.matches([form, *context], self._budget)
                found += search if graph is own else islice(search, 1)
        return max(found, key=_match_score, default=None)

    def _forms(self, words: list[InputWord]) -> list[list[InputWord]]:
        """Return the forms to match: without the `yaar` and `please` at its ends, and then as typed."""
        kept = [at for at, word in enumerate(words) if word.key not in self._rules.speller.fillers]
        bare = words[kept[0] : kept[-1] + 1] if kept else words
        return [bare, words] if len(bare) < len(words) else [words]

    def _reply(self, text: str, depth: int) -> RuleReply | None:
        match = self.best(text) if depth < _DEEPEST else None
        if match is None:
            return None
        frame = _Frame(match, depth)
        said = self._inside(match.category.template, frame)
        # A star that the template reads is a slot, and is mostly understood. The rest is swallowed.
        worth = min(frame.covers, default=0.6 if match.spelt else 0)
        fillers = self._rules.speller.fillers
        sizes = [sum(word.key not in fillers for word in star) for star in match.stars[0]]
        understood = match.spelt + sum(min(sizes[at], 60 if frame.covers else 4) * worth for at in frame.used)
        cover = understood / max(match.spelt + sum(sizes), 1)
        if match.category.that.strip("*"):
            cover = max(cover, 0.5)
        return RuleReply(said, cover)

    def _inside(self, node: Node, frame: _Frame) -> str:
        text = ""
        for child in node.children:
            if len(text) >= LONGEST_REPLY or not self._budget.spend():
                break
            text += child if isinstance(child, str) else self._fill(child, frame)
        return text[:LONGEST_REPLY]

    def _fill(self, node: Node, frame: _Frame) -> str:
        tag = node.tag
        if tag in _SILENT or tag in _SETTINGS:
            return ""
        if tag in _STARS:
            return self._star(frame, _STARS[tag], self._setting(node, "index", frame) or "1")
        if tag in _CASES:
            return _CASES[tag](self._inside(node, frame))
        match tag:
            case "srai" | "sr":
                text = self._inside(node, frame) if tag == "srai" else self._star(frame, 0, "1")
                reply = self._reply(text, frame.depth + 1) if self._budget.spend(20) else None
                frame.covers.append(reply.cover if reply else 0)
                return reply.text.strip() if reply else ""
            case "random":
                return self._choose(node.all("li"), frame)
            case "condition":
                return self._condition(node, frame)
            case "set":
                return self._set(node, frame)
            case "get":
                return self._value(node, frame) or ""
            case "think":
                self._inside(node, frame)
                return ""
            case "bot":
                return table("words.txt").get(f"bot {self._setting(node, 'name', frame)}", [""])[0]
            case "person" | "person2" | "gender":
                text = self._inside(node, frame) if node.children else self._star(frame, 0, "1")
                return swap(text, tag, hindi=self._given["lang"] == "hi")
            case "date":
                layout = node.attributes.get("format", "%A, %d %B %Y")
                return _DATE_FIELD.sub(lambda match: self._now.strftime(match[0]), layout)
            case "that":
                return self._that
            case "input" | "request":
                return self._input
            case "br" | "p" | "div" | "li":
                return _BREAK + self._inside(node, frame) + _BREAK
            case "a" if (address := node.attributes.get("href", "")).startswith("http"):
                label = self._inside(node, frame).strip()
                return address if label in address else f"{label} ({address})"
        return self._inside(node, frame)

    def _star(self, frame: _Frame, part: int, index: str) -> str:
        stars: Sequence[Sequence[InputWord]] = frame.match.stars[part]
        at = int(index) - 1 if index.isdecimal() and len(index) < 4 else -1
        if not 0 <= at < len(stars):
            return ""
        if not part:
            frame.used.add(at)
        # Masked again, because dropping a word can bring two numbers together.
        return masked(as_typed(stars[at]))

    def _setting(self, node: Node, name: str, frame: _Frame) -> str | None:
        """Return an attribute's value. AIML 2 lets a child tag stand for it."""
        for child in node.all(name):
            return self._inside(child, frame).strip()
        return node.attributes.get(name)

    def _get(self, name: str) -> str:
        return self.values.get(name) or self._given.get(name, "")

    def _value(self, node: Node, frame: _Frame) -> str | None:
        if variable := self._setting(node, "var", frame):
            return frame.variables.get(variable, "")
        name = self._setting(node, "name", frame)
        return self._get(name) if name else None

    def _set(self, node: Node, frame: _Frame) -> str:
        value = " ".join(self._inside(node, frame).split())
        if variable := self._setting(node, "var", frame):
            frame.variables[variable] = value
        elif name := self._setting(node, "name", frame):
            self.values.pop(name, None)
            if value:
                self.values[name[:40]] = value[:_LONGEST_VALUE]
            if len(self.values) > _MOST_VALUES:
                del self.values[next(iter(self.values))]
        return value

    def _condition(self, node: Node, frame: _Frame) -> str:
        shared = self._value(node, frame)
        for item in [node] if "value" in node.attributes or node.all("value") else node.all("li"):
            wanted, own = self._setting(item, "value", frame), self._value(item, frame)
            if wanted is None or _satisfies((shared or "") if own is None else own, wanted):
                return self._inside(item, frame)
        return ""

    def _choose(self, items: list[Node], frame: _Frame) -> str:
        """Fill in a random item. It avoids what was said lately, and never says the same twice running."""
        if not items or not self._budget.spend(len(items) // 10):
            return ""
        # Coins, dice and choices must be free to repeat.
        if all(map(_is_token, items)):
            return self._inside(self._random.choice(items), frame)
        origin = f"{frame.match.category.pattern[:40]} {items[0].line}"
        marks = [zlib.crc32(f"{origin} {at}".encode()) for at in range(len(items))]
        last = next((mark for mark in reversed(self._recent) if mark in marks), None)
        fresh = [mark for mark in marks if mark not in self._recent]
        self._recent.append(self._random.choice(fresh or [mark for mark in marks if mark != last] or marks))
        return self._inside(items[marks.index(self._recent[-1])], frame)


def _is_token(item: Node) -> bool:
    return len(item.children) == 1 and all(
        len(child) < 6 if isinstance(child, str) else child.tag == "star" for child in item.children
    )


def _match_score(match: Match) -> tuple[int, float]:
    category = match.category
    context = 1.05 * bool(category.that.strip("*")) + 0.25 * bool(category.topic.strip("*"))
    # On equal words, a whole match beats `* YA *`, which beats the keyword in `^ CHAI ^`.
    shape = 0.02 * ("*" in category.pattern) if any(match.stars[0]) else 0.1
    return category.rank, match.spelt + context + shape


def _satisfies(value: str, wanted: str) -> bool:
    value, wanted = value.casefold().strip(), wanted.casefold().strip()
    if not value:
        return wanted in ("", "unknown")
    return fnmatchcase(value, wanted) if "*" in wanted else value == wanted
