"""Trains the classifier of intents, and that of one intent's variants."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from gb.language.intents.features import of_sentence, units
from gb.language.intents.model import feature_id
from tools.intents.examples import Example
from tools.intents.taggers import terms, typist_for

#: Each of GB's own examples is typed at least this often. For intents, more would take too much memory.
_TYPINGS_FOR_INTENTS, _TYPINGS_FOR_VARIANTS = 4, 12
#: In a small class it is typed more often, up to this many times, to make about this many rows.
_MOST_TYPINGS, _CLASS_SIZE = 16, 1200
#: A short sentence is the commonest kind, and has the fewest features to learn from.
_SHORT = 3
#: This share of the features is hidden in each copy of the rows, so that no one word decides.
_DROPOUT, _COPIES = 0.4, 4
_FEATURES_OF_INTENTS, _FEATURES_OF_VARIANTS = 70_000, 15_000


def _rows(
    examples: Sequence[Example], labels: Sequence[str], typings: int
) -> Iterator[tuple[dict[str, float], str]]:
    sizes, typist = Counter(labels), typist_for([example for example in examples if example.own])
    for example, label in zip(examples, labels, strict=True):
        times = max(typings, min(_MOST_TYPINGS, _CLASS_SIZE // sizes[label]))
        times *= 1 + (len(example.line.split()) <= _SHORT)
        for time in range(times if example.own else 1):
            typed = typist.type(example, time)
            yield of_sentence(units(typed.text, typed.names, terms())), label


def _fit(inputs: csr_matrix, labels: Sequence[str], copies: int) -> NDArray[np.float32]:
    """A row of weights for each feature, with a column for each label in sorted order."""
    random, thinned = np.random.default_rng(0), vstack([inputs] * copies, format="csr")
    thinned.data *= (random.random(thinned.nnz, np.float32) > _DROPOUT) / np.float32(1 - _DROPOUT)
    thinned.eliminate_zeros()
    thinned.indices, thinned.indptr = thinned.indices.astype(np.int32), thinned.indptr.astype(np.int32)
    passes = max(4, min(30, 500_000 // len(labels)))
    model = LogisticRegression(C=2, solver="saga", max_iter=passes, fit_intercept=False, random_state=0)
    # More passes measure no better.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        weights = model.fit(thinned, list(labels) * copies).coef_
    return np.asarray(np.vstack([-weights, weights]) / 2 if len(weights) == 1 else weights).T


def _train(examples: Sequence[Example], names: Sequence[str], typings: int, most_features: int) -> bytes:
    rows, labels = zip(*_rows(examples, names, typings), strict=True)
    counts = Counter(name for row in rows for name in row)
    common = {name for name, count in counts.most_common(4 * most_features) if count > 1}
    vectorizer = DictVectorizer(dtype=np.float32)
    inputs = vectorizer.fit_transform({name: row[name] for name in row if name in common} for row in rows)
    # A rough fit chooses the features that fit in the file. Pruning with no second fit costs four points.
    uses = np.array([counts[name] for name in vectorizer.feature_names_])
    worth = np.abs(_fit(inputs, labels, 1)).max(axis=1) * np.sqrt(uses)
    ids = np.array([feature_id(name) for name in vectorizer.feature_names_], np.uint32)
    kept = sorted(np.argsort(-worth, kind="stable")[:most_features], key=ids.__getitem__)
    weights = _fit(inputs[:, kept], labels, _COPIES)
    scale, packed = np.abs(weights).max() / 127, io.BytesIO()
    np.savez(
        packed,
        labels=sorted(set(labels)),
        ids=ids[kept],
        rows=np.round(weights / scale).astype(np.int8),
        scale=scale,
    )
    return packed.getvalue()


def of_intents(examples: Sequence[Example]) -> bytes:
    return _train(
        examples, [example.intent for example in examples], _TYPINGS_FOR_INTENTS, _FEATURES_OF_INTENTS
    )


def of_variants(examples: Sequence[Example]) -> bytes:
    """For the examples of one intent."""
    return _train(
        examples, [example.variant for example in examples], _TYPINGS_FOR_VARIANTS, _FEATURES_OF_VARIANTS
    )
