"""Fits the trees of the decision to speak, and cross-validates them: `python -m tools.tune_spelling`."""

import re
from itertools import cycle
from typing import Any, NamedTuple
from unittest.mock import patch
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import GradientBoostingClassifier

from benchmarks.spelling import TYPO_SETS, Rows, load
from gb.language.engine import Engine
from gb.language.habits import Habits
from gb.language.spelling import corrector, decision
from gb.language.spelling.model import SpellingModel
from tools.corpora import EVAL, rows
from tools.spelling.hindi_examples import HindiExamples

# A row of real chat weighs 1. The English chat holds real typos.
_CLEAN = {
    "spelling/hinglish-chat": 0.5,
    "spelling/english-chat": 0.1,
    "gaali/clean-sitcom": 0.5,
    "gaali/clean-names-places": 0.2,
}
# Each has the weight of a right fix, then of a wrong one. The lists of words are least like chat.
_TYPOS = {"bea": (0.15, 0.6), "hinglishnorm": (0.8, 0.8), "twitter": (0.04, 0.1)}
_REAL_MESSAGES = 30_382
#: By how often a group typed a word in all, the chance that it is new halfway through its history.
_STILL_NEW = (1.0, 0.45, 0.3, 0.15)
_FOLDS = 5


class Case(NamedTuple):
    """A word that reached the decision."""

    evidence: tuple[float, ...]
    right: bool
    weight: float
    row: dict[str, Any]


class _Typed(Habits):
    def typed_before(self, word: str) -> int:
        return 1


def _english_typos_in_hinglish(engine: Engine) -> Rows:
    """Hinglish lines with one English word mistyped as someone once mistyped it."""
    typos = {
        row["fix"]: row["typo"] for name in ("wikipedia", "toefl", "bea") for row in load(f"typos-{name}")
    }
    made = []
    for row in load("hinglish-chat") + rows(EVAL / "gaali" / "clean-sitcom.jsonl"):
        text = row["text"]
        for start, end, language in engine.analyse(text, spell=False).languages:
            word = text[start:end]
            if language == "en" and len(word) > 4 and (typo := typos.get(word)):
                made.append({"text": text[:start] + typo + text[end:], "fix": word, "at": start})
    return made


def _names_in_lower_case() -> Rows:
    """Names and places as friends type them, with no capital to give them away."""
    text = " ".join(row["text"] for row in rows(EVAL / "gaali" / "clean-names-places.jsonl"))
    names = sorted(set(re.findall(r"\b[A-Z][a-z]+", text)))
    frames = cycle(["ask {} to come", "{} ko bol dena"])
    return [{"text": next(frames).format(name.lower())} for name in names]


def _cases() -> tuple[list[Case], list[tuple[dict[str, Any], bool]]]:
    """Also the real rows that are corrected without the trees, and whether rightly."""
    engine = Engine(None)
    seen: list[tuple[float, ...]] = []
    cases, by_rule = [], []

    def record(found: tuple[float, ...]) -> float:
        seen.append(found)
        # The margin comes back with the correction, and says which evidence was its own.
        return 1000 + len(seen)

    hindi = HindiExamples(engine.vocabulary.counts, SpellingModel())
    written_once = hindi.written_once()
    sets = [(load("real-words"), (1.0, 1.0))]
    sets += [(load(f"typos-{name}"), _TYPOS.get(name, (0.03, 0.06))) for name in TYPO_SETS]
    sets += [(hindi.slips(), (0.02, 0.025)), (hindi.variants(), (0.02, 0.02)), (written_once, (0.02, 0.02))]
    sets += [(_english_typos_in_hinglish(engine), (0.1, 0.1))]
    sets += [(_names_in_lower_case(), (0.4, 0.4))]
    sets += [(rows(EVAL / f"{name}.jsonl"), (weight, weight)) for name, weight in _CLEAN.items()]
    with patch.object(decision, "margin", record):
        for lines, (if_right, if_wrong) in sets:
            for row in lines:
                for found in engine.analyse(row["text"]).corrections:
                    if found.kind == "apostrophe" or found.start != row.get("at", found.start):
                        continue
                    right = found.fix.lower() == (row.get("fix") or "").lower()
                    if found.margin > 1000:
                        evidence = list(seen[int(found.margin) - 1001])
                        if lines is written_once:
                            # The tables were counted on this very line.
                            evidence[decision.Evidence._fields.index("seen")] = 0.0
                        cases.append(Case(tuple(evidence), right, if_right if right else if_wrong, row))
                    elif "times" in row:
                        by_rule.append((row, right))
    return cases, by_rule


def _fit(cases: list[Case]) -> GradientBoostingClassifier:
    evidence, right, weights, _ = zip(*cases, strict=True)
    model = GradientBoostingClassifier(
        n_estimators=360,
        learning_rate=0.022,
        max_depth=decision.DEPTH,
        min_weight_fraction_leaf=0.002,
        subsample=0.85,
        max_features=0.15,
        init="zero",
        random_state=0,
    )
    return model.fit(np.array(evidence, float), right, np.array(weights))


def _as_arrays(model: GradientBoostingClassifier) -> decision.Forest:
    features: list[int] = []
    roots, thresholds, following = [], [], []
    for [estimator] in model.estimators_:
        tree, root = estimator.tree_, len(features)
        roots.append(root)
        for node in range(tree.node_count):
            is_leaf = tree.children_left[node] < 0
            features.append(0 if is_leaf else tree.feature[node])
            thresholds.append(
                tree.value[node, 0, 0] * model.learning_rate if is_leaf else tree.threshold[node]
            )
            following += [
                root + (node if is_leaf else side[node]) for side in (tree.children_left, tree.children_right)
            ]
    return decision.Forest(np.array(roots), np.array(features), np.round(thresholds, 4), np.array(following))


def _report(name: str, said: list[tuple[dict[str, Any], bool, float]]) -> None:
    """Each real row comes with whether its fix is right, and the chance that it is said."""
    typos, right = [row for row in load("real-words") if row["fix"]], sum(p for _, ok, p in said if ok)
    wrong = sum(p for _, ok, p in said if not ok)
    recalls = (
        sum(p for row, ok, p in said if ok and row["language"] == language)
        / sum(row["language"] == language for row in typos)
        for language in ("en", "hi")
    )
    print(
        f"{name}: precision {right / (right + wrong):.1%}, "
        f"{1000 * wrong / _REAL_MESSAGES:.2f} wrong in 1,000, "
        "recall {:.1%} in English and {:.1%} in Hindi".format(*recalls)
    )


def _held_out(cases: list[Case]) -> NDArray[np.float64]:
    """Each case's margin, from trees that saw no row with its word."""
    folds = (
        np.array(
            [
                crc32(str(c.row.get("typed") or c.row.get("typo") or c.row["text"]).lower().encode())
                for c in cases
            ]
        )
        % _FOLDS
    )
    evidence, margins = np.array([case.evidence for case in cases], float), np.zeros(len(cases))
    for fold in range(_FOLDS):
        model = _fit([case for case, own in zip(cases, folds, strict=True) if own != fold])
        margins[folds == fold] = model.decision_function(evidence[folds == fold])
    return margins


def main() -> None:
    cases, by_rule = _cases()
    real = [
        (case, margin) for case, margin in zip(cases, _held_out(cases), strict=True) if "times" in case.row
    ]
    repeated, ruled = decision.in_this_chat("", "", _Typed()), [(row, right, 1.0) for row, right in by_rule]
    for needed in (corrector.NEEDED["typo"] + step for step in (-0.3, 0, 0.3)):
        print(f"Needing {needed:.2f}")
        _report("  No history", ruled + [(c.row, c.right, float(margin >= needed)) for c, margin in real])
        chances = (
            1.0
            if margin + repeated >= needed
            else (margin >= needed) * _STILL_NEW[min(c.row["times"], 4) - 1]
            for c, margin in real
        )
        _report(
            "  With history", ruled + [(c.row, c.right, p) for (c, _), p in zip(real, chances, strict=True)]
        )
    np.savez_compressed(decision.TREES, **_as_arrays(_fit(cases))._asdict())


if __name__ == "__main__":
    main()
