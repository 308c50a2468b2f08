"""Trains the network of gb/language/entities/tagger.py, by Adam with dropout."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from gb.language.entities.tagger import KINDS, PARTS, Floats, probabilities, with_neighbours

_WIDTH, _HIDDEN = 32, 64
_BATCH = 48
_EPOCHS = 5
_RATE = 0.004


class Tokens(NamedTuple):
    """All training tokens, a row each. An empty row ends each line."""

    clues: csr_matrix
    #: The index of each token's part and kind, or -1 where there is nothing to learn.
    labels: NDArray[np.int64]
    #: Where each line starts, and the number of rows.
    bounds: NDArray[np.int64]


def train(tokens: Tokens, dropout: Floats, pretrained: Floats) -> dict[str, Floats]:
    """`dropout` is each clue's chance of being hidden.

    A clue with a row in `pretrained` learns only through a projection that all such clues share, which
    carries what it learns to words that no training line has.
    """
    random = np.random.default_rng(0)
    shapes = {
        "near": (3 * _WIDTH, _HIDDEN),
        "far": (3 * _HIDDEN, _HIDDEN),
        "out": (_HIDDEN, len(PARTS) + len(KINDS)),
    }
    weights = {}
    for name, shape in shapes.items():
        weights[name] = random.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        weights[f"{name}_bias"] = np.zeros(shape[1], np.float32)
    weights["projection"] = np.zeros((pretrained.shape[1], _WIDTH), np.float32)
    free = np.count_nonzero(pretrained, axis=1)[:, None] == 0
    means = {name: np.zeros_like(layer) for name, layer in weights.items()}
    squares = {name: np.zeros_like(layer) for name, layer in weights.items()}
    table = random.normal(0, 0.01, (len(dropout), _WIDTH)).astype(np.float32) * free
    # Adagrad for the clues. Starting above zero keeps a rare word from being learnt by heart.
    table_squares = np.full((len(dropout), 1), 1, np.float32)
    count = len(tokens.bounds) - 1
    batches = [b for _ in range(_EPOCHS) for b in np.array_split(random.permutation(count), count // _BATCH)]
    for step, batch in enumerate(batches, 1):
        rows = np.concatenate([np.arange(tokens.bounds[line], tokens.bounds[line + 1]) for line in batch])
        clues = tokens.clues[rows]
        used, columns = np.unique(clues.indices, return_inverse=True)
        kept = (random.random(clues.nnz, np.float32) >= dropout[clues.indices]).astype(np.float32)
        clues = csr_matrix((kept, columns, clues.indptr), (len(rows), len(used)))
        real = (np.diff(clues.indptr) > 0)[:, None]
        given = pretrained[used]
        vectors = clues @ (table[used] + given @ weights["projection"])
        gradients, of_vectors = _gradients(weights, vectors, tokens.labels[rows], real, random)
        left = 1 - step / len(batches)
        of_table = clues.T @ of_vectors
        gradients["projection"] = given.T @ of_table
        of_table *= free[used]
        table_squares[used] += (of_table**2).mean(axis=1, keepdims=True)
        table[used] -= 0.15 * left * of_table / np.sqrt(table_squares[used])
        for name, gradient in gradients.items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient**2 - squares[name])
            weights[name] -= _RATE * left * means[name] / (np.sqrt(squares[name]) + 1e-6)
    table += pretrained @ weights.pop("projection")
    return weights | {"clues": table}


def _gradients(
    weights: dict[str, Floats],
    vectors: Floats,
    labels: NDArray[np.int64],
    real: NDArray[np.bool_],
    random: np.random.Generator,
) -> tuple[dict[str, Floats], Floats]:
    """Of the cross-entropy, by each layer and by the tokens' vectors."""

    def mask(like: Floats) -> Floats:
        kept = (random.random(like.shape, np.float32) >= 0.2) & real
        return np.where(kept, np.float32(1 / 0.8), np.float32(0))

    vector_mask = mask(vectors)
    inputs = {"near": with_neighbours(vectors * vector_mask)}
    near = inputs["near"] @ weights["near"] + weights["near_bias"]
    near_mask = mask(near) * (near > 0)
    near *= near_mask
    inputs["far"] = with_neighbours(near)
    far = inputs["far"] @ weights["far"] + weights["far_bias"]
    inputs["out"] = near + np.maximum(far, 0)
    out = probabilities(inputs["out"] @ weights["out"] + weights["out_bias"])
    for head, label in zip((out[:, : len(PARTS)], out[:, len(PARTS) :]), labels.T, strict=True):
        head[np.arange(len(label)), label] -= 1
        head[label < 0] = 0
    back = out @ weights["out"].T
    errors = {"out": out, "far": back * (far > 0)}
    errors["near"] = (back + _from_neighbours(errors["far"] @ weights["far"].T)) * near_mask
    gradients = {name: inputs[name].T @ error for name, error in errors.items()}
    gradients |= {f"{name}_bias": error.sum(axis=0) for name, error in errors.items()}
    return gradients, _from_neighbours(errors["near"] @ weights["near"].T) * vector_mask


def _from_neighbours(wide: Floats) -> Floats:
    """The transpose of `with_neighbours`."""
    before, own, after = np.split(wide, 3, axis=1)
    own[:-1] += before[1:]
    own[1:] += after[:-1]
    return own
