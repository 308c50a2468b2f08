"""A voice's style: which remarks belong to its world, and how it would put a general reply."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np

from gb.chatter.voices import arrays
from gb.chatter.voices.damage import reading_voice
from gb.chatter.voices.style import router
from gb.chatter.voices.style.shifting import shift
from gb.chatter.voices.style.wordgraph import WordGraph, count_words
from gb.chatter.voices.utterance import Utterance

FILE = "style.npz"


def build(folder: Path, utterances: Sequence[Utterance]) -> None:
    """Writes the style in one step, so that a running bot never reads half of it."""
    texts = [utterance.text for utterance in utterances]
    tables = router.fit(texts) | count_words(texts)
    folder.mkdir(parents=True, exist_ok=True)
    arrays.write(folder / FILE, tables, small=True)


class Style:
    """A voice's subjects and turns of phrase. Read-only once loaded, so threads may share it."""

    def __init__(self, folder: Path) -> None:
        with reading_voice(folder), np.load(folder / FILE) as tables:
            self._classifier, self._graph = router.TopicClassifier(tables), WordGraph(tables)

    def in_world(self, text: str) -> float:
        """From 0 to 1. Above a half, `text` is more like the voice's lines than like general chat."""
        return self._classifier.in_world(text)

    def shift(self, text: str, random: Random, perplexity: Callable[[str], float]) -> str:
        """`text` with a few of the voice's words put in, or as it is if none fit."""
        return shift(text, self._graph, random, perplexity)
