"""The common moves of small talk, such as a greeting or a grumble: which one was made, and its replies."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gb.shipped import DATA
from gb.talk.understanding import features
from gb.talk.understanding.model import shipped_model

#: The intents whose variants are moves.
INTENTS = ("talk", "choose")


class Move(NamedTuple):
    """A variant in data/intents/talk.txt."""

    name: str
    #: Of this variant alone. A `Guess` sums all of an intent's variants.
    probability: float


def likeliest(words: Sequence[features.Unit]) -> Move | None:
    """None if the sentence is likelier to be anything else."""
    model = shipped_model()
    scores = model.intents.scores(features.of_sentence(words))
    intent, _, variant = model.classes[int(scores.argmax())].partition(" ")
    if intent not in INTENTS or not variant:
        return None
    return Move(variant, float(1 / np.exp(scores - scores.max()).sum()))


@cache
def _table() -> dict[str, list[str]]:
    lines = (DATA / "talk" / "moves.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition(": ") for line in lines if not line.startswith("#"))
    return {head: texts.split(" | ") for head, _, texts in rows}


def rule_for(move: str) -> str | None:
    """The sentence whose AIML rule answers this move too."""
    return next(iter(_table().get(f"{move} rule", ())), None)


def replies(move: str, language: str | None) -> list[str]:
    return _table().get(f"{move} {language}") or _table().get(f"{move} hi", [])
