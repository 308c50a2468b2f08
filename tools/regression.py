"""Logistic regression on sparse features, for the builders."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix
from scipy.special import softmax

_BATCH = 256


def commonest(rows: Sequence[Mapping[int, float]], most: int) -> NDArray[np.uint32]:
    """The hashes of the features that occur more than once, sorted."""
    counts: Counter[int] = Counter()
    for row in rows:
        counts.update(row.keys())
    return np.array(sorted(key for key, count in counts.most_common(most) if count > 1), np.uint32)


def matrix(rows: Sequence[Mapping[int, float]], hashes: NDArray[np.uint32]) -> csr_matrix:
    keys = np.fromiter((key for row in rows for key in row), np.uint32)
    values = np.fromiter((value for row in rows for value in row.values()), np.float32)
    columns = np.searchsorted(hashes, keys).clip(max=len(hashes) - 1)
    ends = np.cumsum([0, *map(len, rows)])
    found = csr_matrix((values * (hashes[columns] == keys), columns, ends), (len(rows), len(hashes)))
    found.eliminate_zeros()
    return found


def fit(
    inputs: csr_matrix,
    labels: ArrayLike,
    kin: NDArray[np.float32],
    *,
    epochs: int,
    rate: float,
    dropout: float,
) -> NDArray[np.float32]:
    """A row of weights for each feature, by Adagrad. Dropping features keeps any one word from deciding.

    `kin` says how much each class learns from each one's examples: the identity matrix, if from none.
    """
    random, targets = np.random.default_rng(0), np.array(labels)
    weights = np.zeros((inputs.shape[1], len(kin)), np.float32)
    squares = np.full((inputs.shape[1], 1), 3, np.float32)
    mean = np.zeros_like(weights)
    for epoch in range(epochs):
        for batch in np.array_split(random.permutation(len(targets)), len(targets) // _BATCH + 1):
            rows = inputs[batch]
            used, columns = np.unique(rows.indices, return_inverse=True)
            kept = (random.random(rows.nnz) >= dropout) / np.float32(1 - dropout)
            rows = csr_matrix(
                ((rows.data * kept).astype(np.float32), columns, rows.indptr), (len(batch), len(used))
            )
            errors = softmax(rows @ weights[used], axis=1)
            errors[np.arange(len(batch)), targets[batch]] -= 1
            gradient = rows.T @ (errors @ kin)
            squares[used] += np.einsum("ij,ij->i", gradient, gradient)[:, None]
            weights[used] -= rate * gradient / np.sqrt(squares[used])
        # The mean of the later epochs moves less from one training to the next than the last alone.
        mean += weights * (epoch >= epochs // 2) / (epochs - epochs // 2)
    return mean
