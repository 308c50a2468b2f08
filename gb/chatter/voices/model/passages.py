"""Encoded text, cut into the passages that the network reads, and padded into batches of like length."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from gb.chatter.voices.arrays import Array
from gb.chatter.voices.model.network import PAD, Batch
from gb.chatter.voices.model.units import END, Units
from gb.chatter.voices.utterance import Utterance

LONGEST = 96
BOOK_PASSAGE = 36
PROMPT_READ = 32
BATCH_UNITS = 1024
BATCH_ROWS = 64


def pad(rows: Sequence[Array]) -> Array:
    padded = np.full((max(1, *map(len, rows)), len(rows)), PAD)
    for column, row in enumerate(rows):
        padded[: len(row), column] = row
    return padded


class Passages(NamedTuple):
    """Encoded text. `stream` is all lines, between ENDs. A span is (prompt's start, start, stop, speaker)."""

    stream: Array
    spans: Array

    @classmethod
    def encode(
        cls, utterances: Iterable[Utterance], units: Units, speakers: Sequence[str], prompted: bool
    ) -> "Passages":
        numbers = {name: number for number, name in enumerate(speakers, 1)}
        stream, spans = array("H", [END]), array("i")
        conversation, previous = None, 1
        for utterance in utterances:
            if not (ids := units.encode(utterance.text)):
                continue
            start, speaker = len(stream), numbers.get(utterance.speaker, 0)
            stream.extend([*ids, END])
            follows = utterance.conversation == conversation
            conversation = utterance.conversation
            # A book's short sentences share a passage, which teaches how one leads to the next.
            same_speech = follows and not prompted and spans[-1] == speaker
            if same_speech and start - spans[-3] < BOOK_PASSAGE and len(stream) - spans[-3] <= LONGEST:
                spans[-2], previous = len(stream), start
                continue
            previous = previous if follows else start
            for piece in range(start, len(stream), LONGEST):
                spans.extend([previous, piece, min(piece + LONGEST, len(stream)), speaker])
                previous = piece
        return cls(np.array(stream, np.uint16), np.array(spans, np.int32).reshape(-1, 4))

    def buckets(self, random: np.random.Generator) -> list[Array]:
        """All the spans, in shuffled groups of nearly equal length. Their number is the same every time."""
        spans = self.spans[random.permutation(len(self.spans))]
        spans = spans[np.argsort(spans[:, 2] - spans[:, 1], kind="stable")]
        # A small text needs more, smaller steps.
        room = min(BATCH_UNITS, max(len(self.stream) // 200, 256))
        groups, first = [], 0
        while first < len(spans):
            rows = min(BATCH_ROWS, room // int(spans[first, 2] - spans[first, 1]))
            groups.append(spans[first : first + rows])
            first += rows
        return [groups[at] for at in random.permutation(len(groups))]

    def batch(self, spans: Array) -> Batch:
        stream, rows = self.stream, spans.tolist()
        return Batch(
            pad([stream[max(prompt, start - PROMPT_READ) : start] for prompt, start, _, _ in rows]),
            spans[:, 3].copy(),
            pad([stream[start - 1 : stop - 1] for _, start, stop, _ in rows]),
            pad([stream[start:stop] for _, start, stop, _ in rows]),
        )
