"""GB's spelling accuracy and speed on the evaluation sets: `python -m benchmarks.spelling`."""

import random
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from gb.messages import Correction
from tools.corpora import EVAL, rows
from tools.spelling.edits import neighbours

#: A text, and whether to guess eagerly.
Check: TypeAlias = Callable[[str, bool], Sequence[Correction]]
Rows: TypeAlias = list[dict[str, Any]]

TYPO_SETS = ("norvig", "wikipedia", "toefl", "bea", "twitter", "hinglishnorm")
CHAT_SETS = ("hinglish-chat", "english-chat")


def load(name: str) -> Rows:
    return rows(EVAL / "spelling" / f"{name}.jsonl")


def synthetic_slips(hindi_spans: Callable[[str], list[tuple[int, int]]]) -> Rows:
    """Hinglish chat lines with one letter of one Hindi word moved to a neighbouring key."""
    chance = random.Random(0)
    slips = []
    for row in load("hinglish-chat"):
        text = row["text"]
        spans = [
            (a, b) for a, b in hindi_spans(text) if b - a > 3 and text[a:b].isascii() and text[a:b].isalpha()
        ]
        if spans:
            start, end = chance.choice(spans)
            at = chance.randrange(start, end)
            keys = neighbours(text[at].lower())
            slipped = text[:at] + chance.choices(list(keys), list(keys.values()))[0] + text[at + 1 :]
            slips.append({"text": slipped, "typo": slipped[start:end], "fix": text[start:end], "at": start})
    return slips


def accuracy(check: Check, typos: Rows) -> tuple[float, float, float]:
    """Best guess, recall and precision, in percent."""

    def verdicts(eager: bool) -> list[bool]:
        return [
            found.fix.lower() == row["fix"].lower()
            for row in typos
            for found in check(row["text"], eager)
            if found.start == row["at"]
        ]

    guessed, said = verdicts(True), verdicts(False)
    return 100 * sum(guessed) / len(typos), 100 * sum(said) / len(typos), 100 * sum(said) / max(1, len(said))


def report(check: Check, slips: Rows) -> None:
    print(f"{'chat':24} flagged  µs a line")
    for name in CHAT_SETS:
        chat = load(name)
        started = time.process_time()
        flagged = sum(any(c.kind != "apostrophe" for c in check(row["text"], False)) for row in chat)
        print(
            f"{name:24} {flagged / len(chat):7.1%} {(time.process_time() - started) / len(chat) * 1e6:10.0f}"
        )
    print(f"\n{'typos':24} best guess  recall  precision")
    for name, typos in [
        *((name, load(f"typos-{name}")) for name in TYPO_SETS),
        ("synthetic Hindi slips", slips),
    ]:
        print("{:24} {:10.1f} {:7.1f} {:10.1f}".format(name, *accuracy(check, typos)))


def main() -> None:
    from gb.language.engine import Engine

    engine = Engine(None)

    def check(text: str, eager: bool) -> Sequence[Correction]:
        return engine.analyse(text, eager=eager).corrections

    def hindi_spans(text: str) -> list[tuple[int, int]]:
        return [
            (tag.start, tag.end)
            for tag in engine.analyse(text, spell=False).languages
            if tag.language == "hi"
        ]

    report(check, synthetic_slips(hindi_spans))
    engine = Engine(None)
    typos = {row["typo"] for row in load("typos-wikipedia")}
    started = time.process_time()
    for typo in typos:
        check(typo, True)
    print(f"\n{len(typos) / (time.process_time() - started):.0f} distinct typos a second")


if __name__ == "__main__":
    main()
