"""Trains the shipped voices, data/voices/tolstoy and data/voices/wilde, for a fixed number of steps."""

import math
import shutil
import tempfile
from itertools import dropwhile
from pathlib import Path

from gb.chatter.voices import scripts
from gb.chatter.voices.model import training
from gb.chatter.voices.scripts import SourceText
from gb.chatter.voices.style import style
from gb.chatter.voices.utterance import Utterance
from tools.corpora import CORPORA

VOICES = Path(__file__).resolve().parents[1] / "data" / "voices"
EPOCHS = {"wilde": 14, "tolstoy": 7}
TEST_EVERY = 25


def script(name: str) -> SourceText:
    if name != "tolstoy":
        return scripts.read(CORPORA / "voices" / f"{name}.jsonl")
    book = scripts.read(CORPORA / "voices" / "war_and_peace.txt").utterances
    # The transcribers' names and the contents come before the novel's first line.
    return SourceText(list(dropwhile(lambda line: "Well, Prince, so Genoa" not in line.text, book)), False)


def parts(source: SourceText) -> tuple[list[Utterance], list[Utterance]]:
    """What the trainer gets, and the test part that only benchmarks/voices.py reads."""
    return training.hold_out(source.utterances, TEST_EVERY)


def main() -> None:
    for name, epochs in EPOCHS.items():
        source, folder = script(name), VOICES / name
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            training.prepare(Path(scratch), parts(source)[0], prompted=source.prompted)
            print(name, training.train(Path(scratch), math.inf, epochs=epochs), flush=True)
            shutil.copyfile(Path(scratch) / "voice.npz", folder / "voice.npz")
        style.build(folder, source.utterances)


if __name__ == "__main__":
    main()
