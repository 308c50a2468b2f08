"""A voice's word graph: which word follows which, and which words of each class it uses, and where."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from gb.chatter.voices.general import LANGUAGES, counts, pack, unpack
from gb.language.tokens import tokenise
from gb.shipped import read_toml

STOP, PAUSE = ".", ","
_MOST_WORDS = 12_000
_MOST_PAIRS = 30_000
_LEAST_USES = 2
_DISCOUNT = 0.75
_LONGEST_PHRASE = 4
#: The classes that stand apart from a sentence, and the ends at which each may.
_ENDS = {
    "cry": ["before"],
    "asking": ["before"],
    "aside": ["before", "after"],
    "address": ["before", "after"],
}


@cache
def classes(group: str) -> dict[str, frozenset[str]]:
    lists = read_toml("style/classes.toml")[group]
    return {name: frozenset(w.replace("_", " ") for w in words.split()) for name, words in lists.items()}


def steps_of(text: str) -> list[str]:
    """The words of `text` in lower case, with a `STOP` around each sentence and a `PAUSE` for a comma."""
    steps, at = [STOP], 0
    for token in tokenise(text):
        gap, at = text[at : token.start], token.end
        if len(steps) > 1 and any(mark in gap for mark in ".!?।\n"):
            steps.append(STOP)
        elif len(steps) > 1 and any(mark in gap for mark in ",;:—"):
            steps.append(PAUSE)
        steps.append(token.word)
    return [*steps, STOP]


def _set_apart(steps: list[str], punctuated: bool) -> Iterator[tuple[str, str]]:
    """Short phrases that open or close a clause. Where commas are in use, one must mark the phrase off."""
    marks = [at for at, step in enumerate(steps) if step in (STOP, PAUSE)]
    for start, end in pairwise(marks):
        words = steps[start + 1 : end]
        if len(words) <= _LONGEST_PHRASE:
            if steps[start] == PAUSE:
                yield "after", " ".join(words)
            elif end < len(steps) - 1:
                yield "before", " ".join(words)
        if not punctuated and len(words) > 2:
            yield from (("before", words[0]), ("after", words[-1]))


def count_words(texts: Sequence[str]) -> dict[str, Any]:
    """The tables of a `WordGraph`."""
    insert, context = classes("insert"), classes("context")
    punctuated = sum(text.count(",") for text in texts) > len(texts) / 2
    listed = frozenset[str]().union(*insert.values())
    uses: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    apart: Counter[tuple[str, str]] = Counter()
    graded: Counter[str] = Counter()
    for text in texts:
        steps = steps_of(text)
        uses.update(steps[1:])
        pairs.update(map(" ".join, pairwise(steps)))
        apart.update(found for found in _set_apart(steps, punctuated) if found[1] in listed)
        graded.update(
            word
            for verb, grader, word in zip(steps, steps[1:], steps[2:], strict=False)
            if verb in context["copula"] and grader in context["grader"] and word.isalpha()
        )
        # Forgetting the rarest pairs on the way bounds the memory that a long book takes.
        if len(pairs) > 4 * _MOST_PAIRS:
            pairs = Counter(dict(pairs.most_common(2 * _MOST_PAIRS)))
    general: dict[str, float] = {}
    for table in map(counts, LANGUAGES):
        for word, share in zip(table.words, table.uses / table.uses.sum(), strict=True):
            general[word] = max(general.get(word, 0), share)
    total = uses.total()

    def weight(phrase: str, n: int) -> float:
        """How readily to insert it: more if the voice says it often, and more if others do not."""
        excess = max(uses[word] / total / general.get(word, 1e-6) for word in phrase.split())
        return round(math.sqrt(n * min(excess, 16)), 3)

    stock = {
        f"{name} {end}": {
            p: weight(p, n) for p in sorted(insert[name]) if (n := apart[end, p]) >= _LEAST_USES
        }
        for name, ends in _ENDS.items()
        for end in ends
    } | {
        name: {word: weight(word, uses[word]) for word in sorted(words) if uses[word] >= _LEAST_USES}
        for name, words in insert.items()
        if name not in _ENDS
    }
    words = dict(uses.most_common(_MOST_WORDS))
    place = {word: at for at, word in enumerate(words)}
    edges = sorted(
        (place[first] * len(place) + place[second], n)
        for pair, n in pairs.most_common(_MOST_PAIRS)
        for first, _, second in [pair.partition(" ")]
        if first in place and second in place
    )
    return {
        "words": pack(word.replace("\n", " ") for word in words),
        "uses": np.array(list(words.values()), np.uint32),
        "edges": np.array([edge for edge, _ in edges], np.uint32),
        "edge_uses": np.array([n for _, n in edges], np.uint32),
        "gradable": pack(sorted(graded.keys() - context["ungraded"] - listed)),
        "stock": pack([json.dumps(stock)]),
    }


class WordGraph:
    """A voice's bigram counts, and the phrases that it may insert."""

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self._place = {word: at for at, word in enumerate(unpack(tables["words"]))}
        self._uses = tables["uses"].astype(np.int64)
        self._total = int(self._uses.sum()) + len(self._place) + 1
        self._edges, self._edge_uses = tables["edges"].astype(np.int64), tables["edge_uses"]
        size = len(self._place)
        self._kept = np.bincount(self._edges // max(size, 1), self._edge_uses - _DISCOUNT, size)
        #: Adjectives that can take `quite`: the listed ones, and those that the voice grades.
        self.gradable = classes("context")["adjective"].union(unpack(tables["gradable"]))
        #: For each class, the voice's own members, and how readily each is inserted.
        self.phrases: dict[str, dict[str, float]] = json.loads(tables["stock"].tobytes())

    def edge(self, first: str, second: str) -> int:
        """How often the voice put `second` straight after `first`."""
        if first not in self._place or second not in self._place:
            return 0
        key = self._place[first] * len(self._place) + self._place[second]
        at = int(self._edges.searchsorted(key))
        return int(self._edge_uses[at]) if at < len(self._edges) and self._edges[at] == key else 0

    def surprise(self, text: str) -> float:
        """Return a text's cost in nats a step, under the voice's bigram model with absolute discounting."""
        steps = steps_of(text)
        return -sum(math.log(self._chance(*pair)) for pair in pairwise(steps)) / (len(steps) - 1)

    def _chance(self, first: str, second: str) -> float:
        alone = (1 + (int(self._uses[self._place[second]]) if second in self._place else 0)) / self._total
        if (at := self._place.get(first)) is None:
            return alone
        spare = self._uses[at] - self._kept[at]
        return float((max(self.edge(first, second) - _DISCOUNT, 0) + spare * alone) / self._uses[at])
