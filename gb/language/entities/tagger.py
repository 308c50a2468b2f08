"""A small convolutional network that marks names.

In `kal navi mumbai chalein`, each token's clues are summed into a vector, and two layers mix it with its
neighbours'. Say they give `navi` 0.8 for beginning a name, `mumbai` 0.9 for ending one, and both 0.95 for a
place. The span scores its weakest part times its kind, 0.76, and so beats `mumbai` alone.
tools/build_entities.py trains the weights.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from gb.language.entities.clues import LONGEST, WORDS, Clues, bare, casing_of
from gb.language.tokens import Token
from gb.shipped import DATA

FOLDER = DATA / "entities"
NameKind = Literal["person", "place", "org", "other"]
KINDS: tuple[NameKind, ...] = ("person", "place", "org", "other")
#: The network's first outputs: Outside any name, then the letters of `clues.parts`. The rest are KINDS.
PARTS = "OSBIE"
#: The least score of a name. Lower finds more names, and more false ones.
THRESHOLD = 0.4

Floats = NDArray[np.float32]


class Named(NamedTuple):
    """A name in a message, as offsets in code points."""

    start: int
    end: int
    kind: NameKind


def with_neighbours(vectors: Floats) -> Floats:
    """Each row between the one before it and the one after, with zeros past the ends."""
    count, width = vectors.shape
    wide = np.zeros((count, 3 * width), np.float32)
    wide[1:, :width] = vectors[:-1]
    wide[:, width:-width] = vectors
    wide[:-1, -width:] = vectors[1:]
    return wide


def probabilities(outputs: Floats) -> Floats:
    """One softmax over the parts and another over the kinds."""
    odds: Floats = np.exp(outputs.clip(-40, 40))
    for head in (odds[:, : len(PARTS)], odds[:, len(PARTS) :]):
        head /= head.sum(axis=1, keepdims=True)
    return odds


class NameTagger:
    """Finds names with the shipped network and tables."""

    def __init__(self) -> None:
        words, names = (
            marisa_trie.BytesTrie().mmap(str(FOLDER / f"{table}.marisa")) for table in ("words", "names")
        )
        self._clues = Clues(words, names)
        self._rows = marisa_trie.Trie().mmap(str(FOLDER / "clues.marisa"))
        with np.load(FOLDER / "weights.npz") as saved:
            self._weights = dict(saved)
        self._word = lru_cache(4096)(self._word_vector)

    def find(self, text: str, tokens: Sequence[Token], threshold: float = THRESHOLD) -> list[Named]:
        if not any(token.kind in WORDS for token in tokens):
            return []
        taken: set[int] = set()
        found = []
        for _, first, last, kind in sorted(
            _spans(text, tokens, self._predict(text, tokens).tolist(), threshold), reverse=True
        ):
            if taken.isdisjoint(range(first, last + 1)):
                taken.update(range(first, last + 1))
                end = tokens[last].start + len(bare(tokens[last].text))
                found.append(Named(tokens[first].start, end, kind))
        return sorted(found)

    def _predict(self, text: str, tokens: Sequence[Token]) -> Floats:
        weights, casing = self._weights, casing_of(tokens)
        vectors = np.zeros((len(tokens), weights["clues"].shape[1]), np.float32)
        for at, clues in enumerate(self._clues.of_context(text, tokens)):
            if tokens[at].kind in WORDS:
                vectors[at] = self._word(tokens[at].text, casing)
            for clue in clues:
                if (row := self._rows.get(clue)) is not None:
                    vectors[at] += weights["clues"][row]
        near = np.maximum(with_neighbours(vectors) @ weights["near"] + weights["near_bias"], 0)
        far = near + np.maximum(with_neighbours(near) @ weights["far"] + weights["far_bias"], 0)
        return probabilities(far @ weights["out"] + weights["out_bias"])

    def _word_vector(self, typed: str, casing: str) -> Floats:
        found: Iterable[int | None] = map(self._rows.get, self._clues.of_word(typed, casing))
        vector: Floats = self._weights["clues"][[row for row in found if row is not None]].sum(0, np.float32)
        return vector


def _spans(
    text: str, tokens: Sequence[Token], odds: list[list[float]], threshold: float
) -> Iterator[tuple[float, int, int, NameKind]]:
    """The score, first token, last token and kind of each likely name. They may overlap."""
    for first in range(len(tokens)):
        _, single, going, *_ = odds[first]
        for last in range(first, min(first + LONGEST, len(tokens))):
            if tokens[last].kind not in WORDS or "\n" in text[tokens[first].end : tokens[last].start]:
                break
            score = single
            if last > first:
                _, _, _, inside, end, *_ = odds[last]
                score, going = min(going, end), min(going, inside)
            if score >= threshold:
                rows = [row[len(PARTS) :] for row in odds[first : last + 1]]
                votes, kind = max(zip(map(sum, zip(*rows, strict=True)), KINDS, strict=True))
                if (score := score * votes / len(rows)) >= threshold:
                    yield score, first, last, kind
            if going < threshold:
                break


@cache
def _tagger() -> NameTagger:
    return NameTagger()


def find_entities(text: str, tokens: Sequence[Token]) -> list[Named]:
    """The names in `text`, in order and never overlapping. Only words in Roman script can be names."""
    return _tagger().find(text, tokens)
