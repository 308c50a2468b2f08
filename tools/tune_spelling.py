"""Fits the weights of the decision to speak, and prints them: `python -m tools.tune_spelling`."""

import re
from itertools import cycle
from unittest.mock import patch

import numpy as np

from benchmarks.spelling import TYPO_SETS, Rows, load, synthetic_slips
from gb.language.engine import Engine
from gb.language.spelling import corrector, decision
from tools.corpora import EVAL, rows

# How much a word flagged in each clean set counts against a missed typo. The English chat holds real typos.
_CLEAN = {
    "spelling/hinglish-chat": 2.0,
    "spelling/english-chat": 0.3,
    "gaali/clean-sitcom": 2.0,
    "gaali/clean-names-places": 0.5,
}
# Sets of sentences are closer to chat than lists of words are.
# Each has the weight of a right fix, then of a wrong one.
_TYPOS = {"bea": (1.0, 3.0), "hinglishnorm": (3.0, 3.0), "twitter": (0.5, 0.5)}


def _english_typos_in_hinglish(engine: Engine) -> Rows:
    """Hinglish lines with one English word mistyped as someone once mistyped it."""
    typos = {
        row["fix"]: row["typo"] for name in ("wikipedia", "toefl", "bea") for row in load(f"typos-{name}")
    }
    made = []
    for row in load("hinglish-chat") + rows(EVAL / "gaali" / "clean-sitcom.jsonl"):
        text = row["text"]
        for start, end, language in engine.analyse(text, spell=False).languages:
            if language == "en" and end - start > 4 and (typo := typos.get(text[start:end])):
                made.append({"text": text[:start] + typo + text[end:], "fix": text[start:end], "at": start})
    return made


def _names_in_lower_case() -> Rows:
    """Names and places as friends type them, with no capital to give them away."""
    text = " ".join(row["text"] for row in rows(EVAL / "gaali" / "clean-names-places.jsonl"))
    names = sorted(set(re.findall(r"\b[A-Z][a-z]+", text)))
    frames = cycle(["ask {} to come", "{} ko bol dena"])
    return [{"text": next(frames).format(name.lower())} for name in names]


def _examples() -> list[tuple[decision.Evidence, bool, float]]:
    """For each unknown word that reaches the decision: its evidence, whether the fix is right, its weight."""
    engine = Engine(None)
    seen: list[decision.Evidence] = []
    examples = []

    def record(found: decision.Evidence) -> float:
        seen.append(found)
        # The margin comes back with the correction, and says which evidence was its own.
        return len(seen)

    def hindi_spans(text: str) -> list[tuple[int, int]]:
        return [(t.start, t.end) for t in engine.analyse(text, spell=False).languages if t.language == "hi"]

    sets = [(load(f"typos-{name}"), _TYPOS.get(name, (0.25, 0.25))) for name in TYPO_SETS]
    sets += [(synthetic_slips(hindi_spans), (0.4, 0.4)), (_english_typos_in_hinglish(engine), (0.4, 0.4))]
    sets += [(_names_in_lower_case(), (1.0, 1.0))]
    sets += [(rows(EVAL / f"{name}.jsonl"), (weight, weight)) for name, weight in _CLEAN.items()]
    with patch.object(decision, "margin", record), patch.dict(corrector.NEEDED, typo=0):
        for lines, (if_right, if_wrong) in sets:
            for row in lines:
                for found in engine.analyse(row["text"]).corrections:
                    if found.kind == "typo" and found.start == row.get("at", found.start):
                        right = found.fix.lower() == row.get("fix", "").lower()
                        evidence = seen[int(found.margin) - 1]
                        # Unlike its other odd words, the names in a clean set are nearly all meant.
                        named = evidence.name and "fix" not in row
                        examples.append((evidence, right, 3.0 if named else if_right if right else if_wrong))
    return examples


def main() -> None:
    evidence, right, importance = map(np.array, zip(*_examples(), strict=True))
    weights = np.zeros(evidence.shape[1])
    ridge = 0.3 * np.diag([0.0] + [1.0] * (len(weights) - 1))
    for _ in range(20):
        chance = 1 / (1 + np.exp(-evidence @ weights))
        slope = evidence.T @ (importance * (right - chance)) - ridge @ weights
        weights += np.linalg.solve(
            (evidence.T * importance * chance * (1 - chance)) @ evidence + ridge, slope
        )
    print(decision.Evidence(*weights.round(2).tolist()))


if __name__ == "__main__":
    main()
