"""Trains a voice in slices, each of which may run in a process of its own."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from gb.chatter.voices import arrays
from gb.chatter.voices.model import copies, mixture, network, optimiser, trigram
from gb.chatter.voices.model.network import PAD, Network, Shortlist
from gb.chatter.voices.model.passages import Passages
from gb.chatter.voices.model.progress import Progress
from gb.chatter.voices.model.units import Kind, Units, split
from gb.chatter.voices.utterance import Utterance
from gb.errors import GBError

MIN_UNITS = 1_000
MAX_UNITS = 750_000
MIN_LINES = 20
MAX_SPEAKERS = 200
SPEAKER_LINES = 5
HELD_OUT_UNITS = 16_000
RATE = 0.005
STALLS = 3
# Steps before the first stall: a tiny text's epochs are too short to judge by.
PATIENCE = 200
MAX_EPOCHS = 60
# How often training hides the prompt or the speaker, so that the voice can do without either.
HIDDEN_SHARE = 0.15


def hold_out(utterances: Sequence[Utterance], every: int) -> tuple[list[Utterance], list[Utterance]]:
    """Sets aside one stretch in `every`. A stretch is a conversation, or up to 40 lines of a long one."""
    longest = max(1, min(40, len(utterances) // (4 * every)))
    kept: list[Utterance] = []
    held: list[Utterance] = []
    stretches = gaps = 0
    for _, group in groupby(utterances, lambda utterance: utterance.conversation):
        lines = list(group)
        for start in range(0, len(lines), longest):
            aside = stretches % every == every // 2
            stretches += 1
            gaps += aside
            # Renamed, so that no line seems to answer one from across a gap.
            (held if aside else kept).extend(
                line._replace(conversation=f"{line.conversation}/{gaps}")
                for line in lines[start : start + longest]
            )
    return kept, held


def prepare(
    folder: Path, utterances: Sequence[Utterance], *, units: Kind = "words", prompted: bool = True
) -> None:
    """Encodes the text for `train`, which then starts afresh."""
    total, lines = 0, []
    for utterance in utterances:
        if length := len(split(utterance.text, units)):
            total += length
            lines.append(utterance)
        if total > MAX_UNITS:
            raise GBError(f"A voice can learn from at most {MAX_UNITS:,} {units}. Give it a shorter text.")
    if total < MIN_UNITS or len(lines) < MIN_LINES:
        raise GBError(
            f"Too little text for a voice: {total:,} {units} in {len(lines):,} lines. "
            f"It needs {MIN_UNITS:,} {units} in {MIN_LINES} lines or more."
        )
    kept, held = hold_out(lines, max(16, total // HELD_OUT_UNITS))
    vocabulary = Units.learn((line.text for line in kept), units)
    turns = Counter(line.speaker for line in lines if line.speaker)
    speakers = [name for name, count in turns.most_common(MAX_SPEAKERS) if count >= SPEAKER_LINES]
    taught = Passages.encode(kept, vocabulary, speakers, prompted)
    facts = {
        "kind": units,
        "forms": vocabulary.forms,
        "capitals": vocabulary.capitals,
        "speakers": speakers,
        "prompted": prompted,
    }
    groups = {
        "taught": taught._asdict(),
        "held": Passages.encode(held, vocabulary, speakers, prompted)._asdict(),
        "trigram": trigram.count(taught.stream, len(vocabulary.forms)),
        "copies": {"memory": copies.remember(line.text for line in lines)},
    }
    (folder / "training").mkdir(parents=True, exist_ok=True)
    (folder / "training" / "checkpoint.npz").unlink(missing_ok=True)
    arrays.save(folder / "training" / "text.npz", facts, groups)


def train(folder: Path, seconds: float, *, epochs: int = MAX_EPOCHS) -> Progress:
    """Goes on from the checkpoint for about `seconds`, or until `epochs` are done in all."""
    started = time.monotonic()
    trainer = _Trainer(folder)
    state = trainer.state
    last_step = epochs * trainer.epoch_steps
    while state.stalls < STALLS and state.step < last_step:
        trainer.step()
        late = time.monotonic() - started >= seconds
        if state.step % trainer.epoch_steps == 0:
            trainer.end_epoch()
        elif late:
            trainer.evaluate()
        if late:
            break
    state.seconds += time.monotonic() - started
    trainer.save()
    finished = state.stalls >= STALLS or state.step >= last_step
    return Progress(state.seconds, state.step / trainer.epoch_steps, state.best, state.trigram, finished)


@dataclass
class _TrainingState:
    """How far training has come. The step seeds all chance, so only this and the optimiser are saved."""

    step: int = 0
    seconds: float = 0
    stalls: int = 0
    best: float = math.inf
    best_epoch: float = math.inf
    trigram: float = math.inf


class _Trainer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checkpoint = folder / "training" / "checkpoint.npz"
        self._facts, self._tables = arrays.load(folder / "training" / "text.npz")
        self._taught, self._held = (Passages(**self._tables.pop(part)) for part in ("taught", "held"))
        size, length = len(self._facts["forms"]), len(self._taught.stream)
        self._trigram = trigram.Trigram(self._tables["trigram"], size)
        counts = np.bincount(self._taught.stream, minlength=size)
        self._frequencies = counts / length
        width, hidden, self._dropout = _shape(length, self._facts["kind"])
        if self._checkpoint.exists():
            state, self._groups = arrays.load(self._checkpoint)
            self.state = _TrainingState(**state)
        else:
            encoder = hidden // 4 if self._facts["prompted"] else 0
            weights = network.initial(counts, len(self._facts["speakers"]), width, hidden, encoder)
            self.state, self._groups = _TrainingState(), optimiser.starting(weights)
        self._buckets = self._taught.buckets(np.random.default_rng(0))
        self._epoch = 0
        self.epoch_steps = len(self._buckets)

    def step(self) -> None:
        state = self.state
        epoch, place = divmod(state.step, self.epoch_steps)
        if epoch != self._epoch:
            self._epoch, self._buckets = epoch, self._taught.buckets(np.random.default_rng(epoch))
        random = np.random.default_rng([epoch, place, 1])
        batch = self._taught.batch(self._buckets[place])
        batch.prompts[:, random.random(len(batch.speakers)) < HIDDEN_SHARE] = PAD
        batch.speakers[random.random(len(batch.speakers)) < HIDDEN_SHARE] = 0
        learner = Network(self._groups["weights"], self._dropout, state.step)
        _, gradients = learner.gradients(batch, self._shortlist(batch.targets[batch.targets != PAD], random))
        state.step += 1
        rate = RATE * min(1, state.step / 20) / math.sqrt(1 + state.step / 2000) / 2**state.stalls
        optimiser.update(self._groups, gradients, rate, state.step)

    def _shortlist(self, targets: arrays.Array, random: np.random.Generator) -> Shortlist:
        """The batch's own units, the common ones, and a random few of the rest."""
        chances = np.minimum(1, 1000 * self._frequencies + 300 / len(self._frequencies))
        drawn = random.random(len(chances)) < chances
        drawn[targets] = True
        chances = 1 - (1 - chances) * np.exp(-len(targets) * self._frequencies)
        return Shortlist(np.flatnonzero(drawn), np.log(chances[drawn]).astype(np.float32))

    def end_epoch(self) -> None:
        """Evaluate the epoch. One that hardly helps is a stall, and halves the learning rate.

        This goes by the network alone: while it is far behind the trigram, the mixture hardly moves.
        """
        perplexity = self.evaluate()
        if self.state.step > PATIENCE and perplexity > 0.997 * self.state.best_epoch:
            self.state.stalls += 1
        self.state.best_epoch = min(self.state.best_epoch, perplexity)

    def evaluate(self) -> float:
        """Publishes the voice if it is the best yet, and returns the network's held-out perplexity."""
        weights = self._groups["average"]
        parts = mixture.likelihoods(Network(weights), self._trigram, self._held)
        shares = mixture.fit(parts)
        scores = mixture.perplexities(parts, shares)
        if scores.mixture < self.state.best:
            self.state.best, self.state.trigram = scores.mixture, scores.trigram
            facts = self._facts | {"shares": shares.tolist()}
            groups = self._tables | arrays.quantise(weights)
            arrays.save(self._folder / "voice.npz", facts, groups, small=True)
        return scores.network

    def save(self) -> None:
        arrays.save(self._checkpoint, asdict(self.state), self._groups)


def _shape(length: int, kind: Kind) -> tuple[int, int, float]:
    """Embedding width, decoder width and dropout: less text gets a smaller network, held back harder."""
    if kind == "characters":
        return 48, 128 if length < 100_000 else 256, 0.1
    if length < 40_000:
        return 64, 128, 0.4
    if length < 400_000:
        return 128, 192, 0.4
    return 192, 320, 0.2
