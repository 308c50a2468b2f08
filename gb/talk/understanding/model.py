"""The learned model: a logistic regression over intents, and another that marks a sentence's subject.

`goa wala msg dhundh de` gives `search` at 0.97, and for that intent, the subject `goa`. Examples are in
data/intents, and `tools/build_intents.py` turns them into the arrays read here.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gb.shipped import DATA
from gb.talk.understanding import features
from gb.talk.understanding.features import Unit

MODEL = DATA / "intents" / "model.npz"
#: A sentence less like a taught one than this gains nothing from it.
_LEAST_LIKENESS = 0.6
_TAUGHT_ODDS = 12.0
_LONGEST_SEARCHED = 60


class Guess(NamedTuple):
    """An intent that a sentence may have."""

    intent: str
    #: Calibrated, and summed over the intent's variants.
    probability: float
    #: The likeliest of them: `cloud`, for the examples under `[stats cloud]`.
    variant: str = ""
    variant_probability: float = 0.0
    #: Every variant, with its probability.
    variants: tuple[tuple[str, float], ...] = ()

    def share(self, *variants: str) -> float:
        """The probability that it is one of these variants."""
        return sum(share for variant, share in self.variants if variant in variants)


class Weights(NamedTuple):
    """A linear model with a row of small integers for each feature that it knows."""

    #: Sorted.
    hashes: NDArray[np.uint32]
    rows: NDArray[np.int8]
    scale: float

    def scores(self, found: Mapping[int, float]) -> NDArray[np.float64]:
        wanted = np.fromiter(found, np.uint32, len(found))
        at = np.searchsorted(self.hashes, wanted).clip(max=len(self.hashes) - 1)
        values = np.fromiter(found.values(), float, len(found)) * (self.hashes[at] == wanted)
        return np.asarray(values @ self.rows[at] * self.scale)


class IntentModel(NamedTuple):
    """Both regressions."""

    #: An intent's name, perhaps followed by a space and a variant.
    classes: Sequence[str]
    intents: Weights
    subjects: Weights
    #: Added to each class's score.
    bias: NDArray[np.float64]

    def guesses(
        self, words: Sequence[Unit], taught: Sequence[tuple[Sequence[Unit], str]] = ()
    ) -> list[Guess]:
        """Every intent, likeliest first. `taught` are a chat's own sentences, each with its intent."""
        found = features.of_sentence(words)
        scores = self.intents.scores(found) + self.bias
        gains: dict[str, float] = {}
        for example, intent in taught:
            if (likeness := _cosine(found, features.of_sentence(example))) > _LEAST_LIKENESS:
                gains[intent] = max(gains.get(intent, 0), _TAUGHT_ODDS * likeness**2)
        scores += [gains.get(name.partition(" ")[0], 0) for name in self.classes]
        odds = np.exp(scores - scores.max())
        guesses: dict[str, Guess] = {}
        for share, name in sorted(zip((odds / odds.sum()).tolist(), self.classes, strict=True), reverse=True):
            intent, _, variant = name.partition(" ")
            guess = guesses.get(intent) or Guess(intent, 0.0, variant, share)
            guesses[intent] = guess._replace(
                probability=guess.probability + share, variants=(*guess.variants, (variant, share))
            )
        return sorted(guesses.values(), key=lambda guess: -guess.probability)

    def subject_odds(self, words: Sequence[Unit], intent: str) -> list[float]:
        """For each word, the log odds that it is part of the subject."""
        # Only the ends of a long text can be the words that ask.
        inner = range(_LONGEST_SEARCHED // 2, len(words) - _LONGEST_SEARCHED // 2)
        return [
            1.0 if at in inner else float(self.subjects.scores(features.of_place(words, at, intent))[0])
            for at in range(len(words))
        ]

    def subject(self, words: Sequence[Unit], intent: str) -> tuple[int, int]:
        """The span of text whose words are together likeliest to be the subject. Empty if none are."""
        best, span, total, start = 0.0, (0, 0), 0.0, 0
        for word, odds in zip(words, self.subject_odds(words, intent), strict=True):
            total, start = (total + odds, start) if total > 0 else (odds, word.start)
            if total > best:
                best, span = total, (start, word.end)
        return span


def _cosine(a: Mapping[int, float], b: Mapping[int, float]) -> float:
    lengths = sum(x * x for x in a.values()) * sum(x * x for x in b.values())
    return float(sum(a[key] * b[key] for key in a.keys() & b.keys()) / lengths**0.5)


@cache
def shipped_model() -> IntentModel:
    with np.load(MODEL) as arrays:
        intents, subjects = (
            Weights(arrays[f"{name}_hashes"], arrays[f"{name}_rows"], float(arrays[f"{name}_scale"]))
            for name in ("intents", "subjects")
        )
        return IntentModel(arrays["classes"].tolist(), intents, subjects, arrays["bias"])
