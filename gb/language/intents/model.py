"""The classifier: one logistic regression for a sentence's intent, and one for each intent's variants.

`goa wala msg dhundh de` gives `search` at 0.97. `python -m tools.build_intents` trains these, and the role
taggers, on the examples in data/intents, and packs them all into one archive.
"""

import io
import math
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gb.language.intents import features
from gb.language.intents.features import Unit
from gb.shipped import DATA

MODELS = DATA / "intents" / "models.zip"
#: A sentence less like a taught one than this gains nothing from it.
_LEAST_LIKENESS = 0.6
_TAUGHT_LOG_ODDS = 12.0
#: The examples have more talk and trouble, beside their requests, than people tell GB of.
_ODDS = {"talk": 0.6, "care": 0.5, "despair": 0.5}


def shipped(name: str) -> bytes | None:
    """One trained model of the archive: `intents`, `variants/INTENT` or `roles/INTENT`."""
    with zipfile.ZipFile(MODELS) as archive:
        return archive.read(name) if name in archive.namelist() else None


def feature_id(name: str) -> int:
    return crc32(name.encode(errors="replace"))


class Classifier(NamedTuple):
    """A logistic regression, with each weight in one byte."""

    labels: list[str]
    #: The features that it knows, sorted, and each one's weight for each label.
    ids: NDArray[np.uint32]
    rows: NDArray[np.int8]
    scale: float

    def probabilities(self, found: Mapping[str, float]) -> dict[str, float]:
        """Each label's probability, given one sentence's features."""
        wanted = np.fromiter(map(feature_id, found), np.uint32, len(found))
        at = np.searchsorted(self.ids, wanted).clip(max=len(self.ids) - 1)
        values = np.fromiter(found.values(), float, len(found)) * (self.ids[at] == wanted)
        scores = values @ self.rows[at] * self.scale
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))


@cache
def _classifier(name: str) -> Classifier | None:
    if not (content := shipped(name)):
        return None
    with np.load(io.BytesIO(content)) as arrays:
        return Classifier(arrays["labels"].tolist(), arrays["ids"], arrays["rows"], float(arrays["scale"]))


@dataclass(frozen=True)
class Guess:
    """An intent that a sentence may have."""

    intent: str
    probability: float
    #: Gives each variant's probability within the intent. Few guesses are ever asked for that.
    classify_variant: Callable[[], Mapping[str, float]] = dict

    @cached_property
    def variants(self) -> list[tuple[str, float]]:
        """Each variant with its overall probability, likeliest first: `cloud`, for `# stats cloud`."""
        shares = self.classify_variant() or {"": 1.0}
        return sorted(
            ((name, share * self.probability) for name, share in shares.items()), key=lambda pair: -pair[1]
        )

    @property
    def variant(self) -> str:
        return self.variants[0][0]

    @property
    def variant_probability(self) -> float:
        return self.variants[0][1]

    def share(self, *variants: str) -> float:
        """The probability that it is one of these variants."""
        return sum(share for variant, share in self.variants if variant in variants)


def _variants(intent: str, found: Mapping[str, float]) -> dict[str, float]:
    model = _classifier(f"variants/{intent}")
    return model.probabilities(found) if model else {}


def guess_intents(
    words: Sequence[Unit], taught: Sequence[tuple[Sequence[Unit], str]] = (), odds: Mapping[str, float] = {}
) -> list[Guess]:
    """Every intent, likeliest first.

    `taught` are a chat's own sentences, each with its intent. `odds` say how much likelier the situation
    makes some intents.
    """
    found, model, gains = features.of_sentence(words), _classifier("intents"), {**_ODDS, **odds}
    assert model
    for example, intent in taught:
        if (likeness := _cosine(found, features.of_sentence(example))) > _LEAST_LIKENESS:
            gains[intent] = max(gains.get(intent, 1), math.exp(_TAUGHT_LOG_ODDS * likeness**2))
    weights = {intent: share * gains.get(intent, 1) for intent, share in model.probabilities(found).items()}
    total = sum(weights.values())
    ranked = sorted(weights.items(), key=lambda pair: -pair[1])
    return [Guess(intent, weight / total, partial(_variants, intent, found)) for intent, weight in ranked]


def _cosine(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    lengths = sum(x * x for x in a.values()) * sum(x * x for x in b.values())
    return float(sum(a[key] * b[key] for key in a.keys() & b.keys()) / lengths**0.5)
