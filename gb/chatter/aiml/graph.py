"""The tree of patterns, and the search for those that match.

`I LIKE *` and `I LIKE CHAI` share the nodes I and LIKE. At each node the search tries `#`, `_`, the word,
`^` and `*`, in that order. So "i like chai" matches `I LIKE CHAI` first, then `I LIKE *` (star: "chai").
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from gb.chatter.aiml.reading import AimlError, Category
from gb.chatter.aiml.tables import IntMap, PickledList
from gb.chatter.aiml.words import InputWord, Speller
from gb.language.tokens import tokenise

MOST_WORDS, _MOST_WORDS_AT_ONCE = 600_000, 100_000
_MOST_CHOICES, _LONGEST_PATH = 500, 100
_FEWEST = {"#": 0, "_": 1, "^": 0, "*": 1}
_NEXT_PART = "<"
#: Alternatives in a pattern: `(chai|coffee)`.
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")

Pair = tuple[str, str]
Stars = tuple[tuple[int, int, int], ...]


class Match(NamedTuple):
    """A category that fits the input."""

    category: Category
    #: What the wildcards took of the input, of `that` and of the topic.
    stars: tuple[list[Sequence[InputWord]], ...]
    #: How many words of the input the pattern spells out.
    spelt: int


class Budget:
    """The work left for one message."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> bool:
        self.steps -= steps
        return self.steps > 0


class PatternGraph:
    """A tree of patterns, with a word or a wildcard on each edge."""

    def __init__(self, speller: Speller) -> None:
        self._speller = speller
        # A node is the hash of its parent and its label. Its value is the place of its newest leaf, or 0.
        self._nodes = IntMap()
        # Categories, and leaves: a pattern's spelling, its category's place, and the leaf before it.
        self._records = PickledList()
        self._size = 0
        self.keys: set[str] = set()

    def add(self, categories: Iterable[Category]) -> None:
        """Adds all of them or none. A later category replaces an earlier one with the same patterns."""
        found, size = [], self._size
        most = min(MOST_WORDS, size + _MOST_WORDS_AT_ONCE)
        for category in categories:
            paths = []
            for path in self._paths(category):
                size += len(path)
                if size > most or len(path) > _LONGEST_PATH:
                    cause = (
                        f"over {MOST_WORDS:,} pattern words in all, {_MOST_WORDS_AT_ONCE:,} in one file, "
                        f"or {_LONGEST_PATH} in one category"
                    )
                    raise AimlError(category.template.line, cause)
                paths.append(path)
            found.append((category, paths))
        self._size = size
        for category, paths in found:
            place = self._records.add(category)
            for path in paths:
                self._insert(path, place)

    def _insert(self, path: list[Pair], category: int) -> None:
        node = 0
        for key, _ in path:
            node = hash((node, key))
            if self._nodes.get(node) is None:
                self._nodes.set(node, 0)
                self.keys.add(key)
        leaf = " ".join(word for _, word in path), category, self._nodes.get(node)
        self._nodes.set(node, self._records.add(leaf))

    def _child(self, node: int, label: str) -> int | None:
        child = hash((node, label))
        return None if self._nodes.get(child) is None else child

    def _leaves(self, node: int) -> Iterator[tuple[list[str], int]]:
        """Yield the spelling and category of each pattern that ends at this node, newest first."""
        place = self._nodes.get(node)
        while place:
            spelling, category, place = self._records.get(place)
            yield spelling.split(), category

    def _paths(self, category: Category) -> Iterator[list[Pair]]:
        # A `that` or topic that is left out at the end matches anything, and takes no room.
        parts = [category.pattern, category.that or "*", category.topic or "*"]
        while len(parts) > 1 and parts[-1] == "*":
            parts.pop()
        slots: list[list[list[Pair]]] = []
        for part in parts:
            if slots:
                slots.append([[(_NEXT_PART, "")]])
            for at, piece in enumerate(_CHOICE.split(part.lower())):
                slots.append([self._pairs(choice) for choice in (piece.split("|") if at % 2 else [piece])])
        for count, chosen in enumerate(islice(product(*slots), _MOST_CHOICES + 1)):
            if count == _MOST_CHOICES:
                raise AimlError(category.template.line, f"a pattern has over {_MOST_CHOICES} variants")
            yield [pair for pairs in chosen for pair in pairs]

    def _pairs(self, text: str) -> list[Pair]:
        pairs: list[Pair] = []
        for word in text.split():
            if word in _FEWEST:
                pairs.append((word, ""))
            elif word.isalpha():
                pairs += self._speller.spell(word)
            else:
                pairs += (pair for token in tokenise(word) for pair in self._speller.spell(token.word))
        return pairs

    def matches(self, parts: Sequence[Sequence[InputWord]], budget: Budget) -> Iterator[Match]:
        """The matches for input, `that` and topic, in AIML's order of priority."""
        stack: list[tuple[int, int, int, Stars]] = [(0, 0, 0, ())]
        seen = set()
        while stack and budget.spend():
            node, part, at, stars = stack.pop()
            if part < 0:
                yield self._match(node, parts, stars)
                continue
            # The first way to reach a place has priority, so many wildcards cost no more than a few.
            if (node, at) in seen:
                continue
            seen.add((node, at))
            words = parts[part]
            # Lowest priority first, because the last pushed is tried first.
            if at == len(words) and self._nodes.get(node):
                stack.append((node, -1, 0, stars))
            for label in ("*", "^", "", "_", "#"):
                if not label and at < len(words):
                    if child := self._child(node, words[at].key):
                        stack.append((child, part, at + 1, stars))
                elif not label:
                    if child := self._child(node, _NEXT_PART):
                        stack.append((child, part + 1, 0, stars))
                elif child := self._child(node, label):
                    # An empty `that` or topic still matches a wildcard.
                    fewest = _FEWEST[label] if words or not part else 0
                    ends = range(len(words), at + fewest - 1, -1)
                    stack += [(child, part, end, (*stars, (part, at, end))) for end in ends]

    def _match(self, node: int, parts: Sequence[Sequence[InputWord]], spans: Stars) -> Match:
        # FEEL and FILL share a key, and so a leaf. The spelling typed chooses between them.
        typed = {word.spelling for word in parts[0]}
        _, place = max(self._leaves(node), key=lambda leaf: len(typed.intersection(leaf[0])))
        category: Category = self._records.get(place)
        stars: tuple[list[Sequence[InputWord]], ...] = ([], [], [])
        for part, start, end in spans:
            stars[part].append(parts[part][start:end])
        for part in (1, 2):
            if not stars[part] and not category[part]:
                stars[part].append(parts[part])
        return Match(category, stars, len(parts[0]) - sum(map(len, stars[0])))
