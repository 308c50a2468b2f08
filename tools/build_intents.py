"""Trains data/intents/model.npz on the examples beside it, and on Hinglish-TOP.

One example in eight is first held out, to measure the model and to calibrate it.
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from gb.language.terms import Terms
from gb.language.translit import Transliterator
from gb.language.vocabulary import Vocabulary
from gb.talk.understanding import features
from gb.talk.understanding.features import Unit
from gb.talk.understanding.model import MODEL, Weights
from tools import regression
from tools.corpora import CORPORA, lines
from tools.intents.examples import Example, Typist, digest, read_examples

_BYTES = 5_000_000
#: How far the intents that have many examples are held back. Members do not ask in those proportions.
_EVENING = 0.3
_PLACE_FEATURES = 60_000
#: A small class is typed out more often, up to the second number of times.
_TYPINGS, _MOST_TYPINGS, _CLASS_SIZE = 3, 30, 150
_SHORT = 3
#: The corpus comes without its labels, so only rows that plainly show theirs are used. The first match wins.
_TOP = {
    "reminders cancel": r"^(?=.*reminder)(?=.*\b(delete|cancel|hata\w*|remove)\b(?! karne))",
    "reminders change": r"^(?=.*reminder)(?=.*\b(change|badal\w*|badle\w*|update|move)\b(?! karne))"
    r"|reminder me.* add\b",
    "reminders list": r"reminders?\b.*\b(dikha\w*|dika\w*)|^kya (mer|maine).*reminder|kitne reminder",
    "remind": r"yaad dila|remind ka?r|(reminder|alarm) (ko )?(set|bana|laga|create|add)\w* ?\b(?!\w* h[ae])",
    "cannot weather": r"\b(weather|mausam|forecast|temperature)\b",
    "cannot traffic": r"\b(traffic|route|directions)\b",
    "cannot music": r"\b(playlist|songs?|music|album)\b.*\b(play|baja\w*|chala\w*)\b",
}
_TOP_ROWS, _TOP_REMINDERS = 120, 500


class Row(NamedTuple):
    example: Example
    words: list[Unit]
    subject: tuple[int, int]
    held_out: bool


def real_examples() -> list[Example]:
    found: dict[str, list[Example]] = {label: [] for label in _TOP}
    for line in lines(CORPORA / "hinglish" / "top.txt"):
        label = next((label for label, pattern in _TOP.items() if re.search(pattern, line, re.I)), None)
        if label and not re.search(r"[\[\]{}]", line):
            found[label].append(Example(label, line))
    most = {label: _TOP_REMINDERS if label.startswith("remind") else _TOP_ROWS for label in _TOP}
    return [example for label, examples in found.items() for example in examples[: most[label]]]


def typed_rows(examples: Sequence[Example]) -> list[Row]:
    rare_words = [word for word, _ in Vocabulary(None).counts.most_common(60_000)[5_000:]]
    typist, terms = Typist(Random(0), rare_words), Terms(Transliterator())
    sizes = Counter(example.label for example in examples)
    rows = []
    for example in examples:
        times = max(_TYPINGS + example.variety, _CLASS_SIZE // sizes[example.label])
        # Short sentences are the commonest, and have the fewest features to learn from.
        times *= 1 + (len(typist.type(example.line, sloppy=False).text.split()) <= _SHORT)
        for time in range(min(times, _MOST_TYPINGS)):
            text, names, subject = typist.type(example.line, sloppy=time % 3 > 0)
            held_out = crc32(example.line.encode()) % 8 == 0
            rows.append(Row(example, features.units(text, names, terms), subject, held_out))
    return rows


def packed(hashes: NDArray[np.uint32], weights: NDArray[Any], most: int) -> Weights:
    """Only the features that matter most, in a byte for each weight."""
    kept = np.sort(np.argsort(-np.abs(weights).max(axis=1), kind="stable")[:most])
    scale = float(np.abs(weights).max() / 127)
    return Weights(hashes[kept], np.round(weights[kept] / scale).astype(np.int8), scale)


def train_intents(rows: Sequence[Row], classes: list[str], show: str | None) -> tuple[Weights, NDArray[Any]]:
    """The weights, and each class's bias."""
    found = [features.of_sentence(row.words) for row in rows]
    most = _BYTES // (len(classes) + 4)
    hashes = regression.commonest(found, 6 * most)
    inputs, labels = (
        regression.matrix(found, hashes),
        np.array([classes.index(r.example.label) for r in rows]),
    )

    # An intent's variants share what they learn.
    intents = np.array([name.split()[0] for name in classes])
    same = (intents[:, None] == intents).astype(np.float32)
    kin = np.eye(len(classes), dtype=np.float32) + same * 0.3

    def fit(chosen: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The features that fit in the file, and their weights. Pruning without a refit costs four points."""
        rough = regression.fit(inputs[chosen], labels[chosen], kin, epochs=3, rate=3, dropout=0.45)
        uses = np.bincount(inputs[chosen].indices, minlength=len(hashes))
        kept = np.sort(np.argsort(-np.abs(rough).max(axis=1) * np.sqrt(uses), kind="stable")[:most])
        return kept, regression.fit(
            inputs[chosen][:, kept], labels[chosen], kin, epochs=6, rate=3, dropout=0.55
        )

    sizes = np.log(same @ np.bincount(labels))
    bias = _EVENING * (sizes.mean() - sizes)
    held = np.array([row.held_out for row in rows])
    kept, weights = fit(~held)
    scores, truth = inputs[held][:, kept] @ weights + bias, labels[held]
    sharpness = max(
        np.arange(0.5, 2, 0.05),
        key=lambda by: np.log((softmax(scores * by, axis=1) * same[truth]).sum(axis=1)).sum(),
    )
    tried = [row.example for row in rows if row.held_out]
    guessed = [classes[at] for at in (softmax(scores * sharpness, axis=1) @ same).argmax(axis=1)]
    wrong = [(e, got) for e, got in zip(tried, guessed, strict=True) if e.label.split()[0] != got.split()[0]]
    print(f"Held out: {1 - len(wrong) / len(tried):.1%} of {len(tried):,} typings get their intent.")
    for (label, line), got in dict(wrong).items():
        if show is not None and re.search(show, f"{label}\n{got}", re.M):
            print(f"  {label} -> {got.split()[0]}: {line}")
    kept, weights = fit(held | ~held)
    return packed(hashes[kept], weights * sharpness, most), bias * sharpness


def train_subjects(rows: Sequence[Row]) -> Weights:
    """On the classes that mark subjects. Hinglish-TOP marks none."""
    marking = {row.example.label for row in rows if row.subject != (0, 0)} - set(_TOP)
    found, labels = [], []
    for example, words, (start, end), _ in rows:
        for at, word in enumerate(words if example.label in marking else ()):
            found.append(features.of_place(words, at, example.label.split()[0]))
            labels.append(int(start <= word.start < end))
    hashes = regression.commonest(found, 2 * _PLACE_FEATURES)
    weights = regression.fit(
        regression.matrix(found, hashes), labels, np.eye(2, dtype=np.float32), epochs=3, rate=0.4, dropout=0.3
    )
    return packed(hashes, weights[:, 1:] - weights[:, :1], _PLACE_FEATURES)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build_intents", description=__doc__)
    parser.add_argument("--errors", metavar="PATTERN", help="show held-out mistakes from or to these intents")
    show = parser.parse_args().errors
    examples = read_examples()
    classes = sorted({example.label for example in examples})
    real = [example for example in real_examples() if example.label in classes]
    print(f"{len(examples):,} examples and {len(real):,} from Hinglish-TOP, in {len(classes)} classes.")
    rows = typed_rows(examples + real)
    intents, bias = train_intents(rows, classes, show)
    models = {"intents": intents, "subjects": train_subjects(rows)}
    arrays = {f"{name}_{field}": v for name, model in models.items() for field, v in model._asdict().items()}
    np.savez_compressed(MODEL, classes=classes, bias=bias, digest=digest(), **arrays)


if __name__ == "__main__":
    main()
