"""The network: a bidirectional LSTM reads the prompt, and an LSTM that knows the speaker writes the reply.

One table of embeddings serves the encoder, the decoder and the output layer.
"""

from typing import NamedTuple

import numpy as np

from gb.chatter.voices.arrays import Array, Arrays
from gb.chatter.voices.model import lstm

PAD = -1
SPEAKER_WIDTH = 16
DIRECTIONS = ("rightward", "leftward")


class Batch(NamedTuple):
    """Training passages: units by time and row, with PAD after each row's end. Speaker 0 is anyone."""

    prompts: Array
    speakers: Array
    inputs: Array
    targets: Array


class Shortlist(NamedTuple):
    """A sampled softmax's units, sorted and with the targets among them, and their log chances of a draw."""

    units: Array
    log_chances: Array


def initial(counts: Array, speakers: int, width: int, hidden: int, encoder: int) -> Arrays:
    """Return first weights, which give the unigram model of `counts`. With `encoder` 0 no prompt is read."""
    random = np.random.default_rng(0)

    def matrix(rows: int, columns: int) -> Array:
        return random.normal(0, rows**-0.5, (rows, columns))

    weights = {
        "embeddings": random.normal(0, 0.06, (len(counts), width)),
        "prior": np.log((counts + 1) / (counts + 1).sum()),
        "speakers": random.normal(0, 0.05, (speakers + 1, SPEAKER_WIDTH)),
        "condition": matrix(SPEAKER_WIDTH + 2 * encoder, 4 * hidden),
        "projection": matrix(hidden, width),
    }
    for layer, size in {"decoder": hidden, **dict.fromkeys(DIRECTIONS if encoder else (), encoder)}.items():
        weights[f"{layer}_input"] = 2 * matrix(width, 4 * size)
        weights[f"{layer}_recurrent"] = matrix(size, 4 * size) / 2
        weights[f"{layer}_bias"] = np.zeros(4 * size)
    return {name: array.astype(np.float32) for name, array in weights.items()}


def softmax(logits: Array) -> Array:
    """Apply softmax in place, along the last axis."""
    logits -= logits.max(-1, keepdims=True)
    np.exp(logits, out=logits)
    logits /= logits.sum(-1, keepdims=True)
    return logits


class _Run(NamedTuple):
    """One layer's pass over some units, as the backward pass needs it."""

    layer: str
    units: Array
    vectors: Array
    kept: Array
    trace: lstm.Trace


class Network:
    """The encoder and the decoder, over one set of weights."""

    def __init__(self, weights: Arrays, dropout: float = 0, seed: int = 0) -> None:
        self.weights = weights
        self._dropout = dropout
        self._random = np.random.default_rng(seed)
        self._type = weights["embeddings"].dtype

    def condition(self, prompts: Array, speakers: Array) -> Array:
        """What the prompt and the speaker add to the decoder's gates at every step."""
        added: Array = self._encode(prompts, speakers)[0] @ self.weights["condition"]
        return added

    def decode(self, inputs: Array, condition: Array, state: tuple[Array, Array] | None = None) -> lstm.Trace:
        return self._run("decoder", inputs, condition, state).trace

    def predict(self, hidden: Array) -> Array:
        """For each row of decoder states, the probability of every unit."""
        logits = (hidden @ self.weights["projection"]) @ self.weights["embeddings"].T
        logits += self.weights["prior"]
        return softmax(logits)

    def likelihoods(self, batch: Batch) -> Array:
        """The probability of each target, row after row."""
        trace = self.decode(batch.inputs, self.condition(batch.prompts, batch.speakers))
        return self.read(trace, batch.targets)

    def read(self, trace: lstm.Trace, targets: Array) -> Array:
        """As `likelihoods`, for a pass of the decoder that is already made."""
        real = targets.T != PAD
        hidden, targets = trace.hidden[1:].swapaxes(0, 1)[real], targets.T[real]
        # In pieces, since a row of probabilities is as long as the vocabulary.
        pieces = np.array_split(np.arange(len(targets)), len(targets) // 128 + 1)
        return np.concatenate([self.predict(hidden[at])[np.arange(len(at)), targets[at]] for at in pieces])

    def gradients(self, batch: Batch, shortlist: Shortlist) -> tuple[float, Arrays]:
        """The mean loss of a target, and its gradient for every weight."""
        weights = self.weights
        summary, encoders = self._encode(batch.prompts, batch.speakers)
        summary_kept = self._kept(summary.shape)
        summary *= summary_kept
        decoder = self._run("decoder", batch.inputs, summary @ weights["condition"])
        real = batch.targets != PAD
        hidden = decoder.trace.hidden[1:][real]
        hidden_kept = self._kept(hidden.shape)
        hidden *= hidden_kept
        outputs = hidden @ weights["projection"]
        listed = weights["embeddings"][shortlist.units]
        logits = outputs @ listed.T
        logits += weights["prior"][shortlist.units] - shortlist.log_chances
        errors = softmax(logits)
        right = np.arange(len(hidden)), np.searchsorted(shortlist.units, batch.targets[real])
        loss = -float(np.log(errors[right] + 1e-30).mean())
        errors[right] -= 1
        errors /= len(hidden)

        found = {name: np.zeros_like(weights[name]) for name in ("embeddings", "prior", "speakers")}
        found["embeddings"][shortlist.units] = errors.T @ outputs
        found["prior"][shortlist.units] = errors.sum(0)
        d_outputs = errors @ listed
        # The largest arrays of a step, which would otherwise last through the backward pass.
        del errors, logits, listed
        found["projection"] = hidden.T @ d_outputs
        d_hidden = np.zeros_like(decoder.trace.hidden[1:])
        d_hidden[real] = d_outputs @ weights["projection"].T * hidden_kept
        d_condition = self._back(decoder, d_hidden, found)
        found["condition"] = summary.T @ d_condition
        d_summary = d_condition @ weights["condition"].T * summary_kept
        np.add.at(found["speakers"], batch.speakers, d_summary[:, :SPEAKER_WIDTH])
        for run, d_mean in zip(encoders, np.split(d_summary[:, SPEAKER_WIDTH:], 2, 1), strict=False):
            self._back(run, self._shares(batch.prompts) * d_mean, found)
        return loss, found

    def _encode(self, prompts: Array, speakers: Array) -> tuple[Array, list[_Run]]:
        """The speaker's vector beside each direction's mean state, which is zero for an empty prompt."""
        runs = []
        if "rightward_input" in self.weights:
            # Each row is reversed within its own length, so that padding always comes last.
            backwards = (prompts != PAD).sum(0) - 1 - np.arange(len(prompts))[:, None]
            orders = prompts, np.take_along_axis(prompts, backwards, 0)
            runs = [self._run(layer, units) for layer, units in zip(DIRECTIONS, orders, strict=True)]
        means = [(run.trace.hidden[1:] * self._shares(prompts)).sum(0) for run in runs]
        return np.concatenate([self.weights["speakers"][speakers], *means], 1), runs

    def _shares(self, prompts: Array) -> Array:
        real = prompts != PAD
        shares: Array = (real / np.maximum(real.sum(0), 1)).astype(self._type)
        return shares[..., None]

    def _kept(self, shape: tuple[int, ...]) -> Array:
        if not self._dropout:
            return np.ones(1, self._type)
        kept = self._random.random(shape, np.float32) >= self._dropout
        scaled: Array = kept * self._type.type(1 / (1 - self._dropout))
        return scaled

    def _run(
        self, layer: str, units: Array, added: Array | int = 0, state: tuple[Array, Array] | None = None
    ) -> _Run:
        vectors = self.weights["embeddings"][units.ravel()]
        kept = self._kept(vectors.shape)
        vectors *= kept
        bias = self.weights[f"{layer}_bias"]
        gates = (vectors @ self.weights[f"{layer}_input"]).reshape(*units.shape, len(bias))
        gates += bias + added
        trace = lstm.forward(gates, self.weights[f"{layer}_recurrent"], state)
        return _Run(layer, units, vectors, kept, trace)

    def _back(self, run: _Run, d_hidden: Array, found: Arrays) -> Array:
        """Adds one layer's gradients to `found`, and returns that of what was added to its gates."""
        layer = run.layer
        d_gates, found[f"{layer}_recurrent"] = lstm.backward(
            run.trace, self.weights[f"{layer}_recurrent"], d_hidden
        )
        d_added: Array = d_gates.sum(0)
        flat = d_gates.reshape(-1, d_gates.shape[-1])
        found[f"{layer}_bias"] = d_added.sum(0)
        found[f"{layer}_input"] = run.vectors.T @ flat
        d_vectors = flat @ self.weights[f"{layer}_input"].T * run.kept
        # add.at is only quick on flat arrays. Padding has no gradient, so it may land anywhere.
        width = d_vectors.shape[1]
        cells = run.units.reshape(-1, 1) * width + np.arange(width)
        np.add.at(found["embeddings"].reshape(-1), cells.ravel(), d_vectors.ravel())
        return d_added
