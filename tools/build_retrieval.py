"""Fits the reranker of replies, on the training conversations of CMU Hinglish DoG alone."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np

from gb.chatter.retrieval import MODEL, TURNS, Conversation, Pieces, Reranker, cut
from gb.language.terms import Terms
from gb.language.translit import Transliterator
from tools.corpora import CORPORA, lines, rows

CHOICES = 10
_DRAWS = 2
_STEPS = 300
_DECAY = 3e-5
_LEAST_USES = 12


class Question(NamedTuple):
    prompt: str
    #: Newest first.
    earlier: list[str]
    #: The true one first.
    replies: list[str]


def conversations(*, held_out: bool) -> list[list[tuple[str, str]]]:
    """Each is a list of (speaker, text). A quarter are held out, by a hash of their ids."""
    found: dict[str, list[tuple[str, str]]] = {}
    for row in rows(CORPORA / "voices" / "hinglish_dog.jsonl"):
        if (crc32(row["conversation"].encode()) % 4 == 0) == held_out:
            found.setdefault(row["conversation"], []).append((row["speaker"], row["text"]))
    return list(found.values())


def questions(talks: Sequence[list[tuple[str, str]]], seed: int) -> list[Question]:
    """One for each change of speaker, with nine wrong replies from the other conversations."""
    random, found = Random(seed), []
    places = [[at for at in range(1, len(talk)) if talk[at][0] != talk[at - 1][0]] for talk in talks]
    for number, talk in enumerate(talks):
        others = [
            talks[other][at][1] for other in range(len(talks)) if other != number for at in places[other]
        ]
        for at in places[number]:
            prompt, *earlier = [text for _, text in reversed(talk[max(0, at - 1 - TURNS) : at])]
            found.append(Question(prompt, earlier, [talk[at][1], *random.sample(others, CHOICES - 1)]))
    return found


def _rarities(texts: Sequence[str], terms: Terms) -> list[dict[str, float]]:
    counts: list[Counter[str]] = [Counter() for _ in Pieces._fields]
    for text in texts:
        for count, pieces in zip(counts, cut(text, terms), strict=True):
            count.update(set(pieces))
    return [
        {p: round(math.log(len(texts) / n), 1) for p, n in count.items() if n >= _LEAST_USES}
        | {"": round(math.log(2 * len(texts) / _LEAST_USES), 1)}
        for count in counts
    ]


def _weights(examples: Sequence[dict[str, float]]) -> dict[str, float]:
    """Softmax regression over each ten examples, by Adam."""
    uses = Counter(name for example in examples[::CHOICES] for name in example)
    names = {name: n for n, name in enumerate(sorted(name for name in uses if uses[name] >= 4 * _DRAWS))}
    cells = [(row, names[k], v) for row, found in enumerate(examples) for k, v in found.items() if k in names]
    row, column, value = (np.array(part) for part in zip(*cells, strict=True))
    dense = np.bincount(column) > len(examples) // 2
    matrix = np.zeros((len(examples), int(dense.sum())))
    held = dense[column]
    matrix[row[held], (dense.cumsum() - 1)[column[held]]] = value[held]
    row, column, value = row[~held], column[~held], value[~held]
    # Left free, these learn that a shared word in another spelling means another translator of the corpus.
    floor = np.array([0 if name.startswith(Pieces._fields) else -np.inf for name in names])
    weights, mean, spread = np.zeros((3, len(names)))
    for step in range(1, _STEPS + 1):
        flat = matrix @ weights[dense] + np.bincount(row, weights[column] * value, len(examples))
        scores = flat.reshape(-1, CHOICES)
        error = np.exp(scores - scores.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[:, 0] -= 1
        slope = np.bincount(column, error.ravel()[row] * value, len(names)).astype(float)
        slope[dense] = error.ravel() @ matrix
        slope = slope / len(scores) + _DECAY * weights * np.where(dense, 1, 3)
        mean, spread = 0.9 * mean + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        weights -= 0.2 * (1 - step / _STEPS) * mean / (np.sqrt(spread / (1 - 0.99**step)) + 1e-8)
        weights = np.maximum(weights, floor)
    middle = (np.median(scores[:, 0]) + np.median(scores[:, 1:])) / 2
    return {k: round(float(w), 2) for k, w in (*zip(names, weights, strict=True), ("middle", middle))}


def fitted(talks: Sequence[list[tuple[str, str]]], terms: Terms) -> Reranker:
    texts = [text for talk in talks for _, text in talk]
    # Talk of films alone would make everyday words look rare.
    general = [line for name in ("phinc", "top") for line in lines(CORPORA / "hinglish" / f"{name}.txt")[::2]]
    reader = Reranker(_rarities(texts + general, terms), {})
    turns = {text: reader.read(text, terms) for text in texts}
    examples: list[dict[str, float]] = []
    for seed in range(_DRAWS):
        for prompt, earlier, replies in questions(talks, seed):
            conversation = Conversation(turns[prompt], [turns[text] for text in earlier])
            examples += [conversation.features(turns[reply]) for reply in replies]
    return reader._replace(weights=_weights(examples))


def main() -> None:
    reranker = fitted(conversations(held_out=False), Terms(Transliterator()))
    model = json.dumps(reranker._asdict(), sort_keys=True, separators=(",", ":"))
    MODEL.write_text(model + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
