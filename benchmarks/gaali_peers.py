"""GB beside three other gaali filters, in one run: `python -m benchmarks.gaali_peers`."""

import random
import time
from collections.abc import Callable
from typing import TypeAlias

from benchmarks.gaali import f1_report
from gb.language.engine import Engine
from gb.language.tokens import tokenise
from tools.corpora import EVAL, rows

Flagger: TypeAlias = Callable[[str], bool]

#: CPU seconds that a filter gets for each set. A slower one is scored on the rows it reached.
BUDGET = 8.0
LABELS = {"hard-cases": "count", "hasoc-hindi": "profane", "ruhsold": "profane", "hatecheck-en": "profane"}
CLEAN = ("clean-sitcom", "clean-names-places")


def gb() -> Flagger:
    detector = Engine(None).gaali
    return lambda text: bool(detector.find(text, tokenise(text)))


def glin(*, disguises: bool) -> Flagger:
    from glin_profanity import Filter

    checker = Filter(
        {"languages": ["english", "hindi"], "detect_leetspeak": disguises, "normalize_unicode": disguises}
    )
    return lambda text: bool(checker.is_profane(text))


def profanity_hinglish() -> Flagger:
    from profanity_hinglish import contains_hinglish_profanity

    return lambda text: bool(contains_hinglish_profanity(text))


def better_profanity() -> Flagger:
    from better_profanity import profanity

    profanity.load_censor_words()
    return lambda text: bool(profanity.contains_profanity(text))


FILTERS: dict[str, Callable[[], Flagger]] = {
    "GB": gb,
    "glin-profanity": lambda: glin(disguises=False),
    "glin-profanity with leet and Unicode": lambda: glin(disguises=True),
    "profanity-hinglish": profanity_hinglish,
    "better-profanity": better_profanity,
}


def run(flag: Flagger, name: str, label: str = "") -> tuple[list[tuple[bool, bool]], float, str]:
    """(flagged, should be) for each row reached, the CPU time taken, and a note if that is a sample."""
    table = list(rows(EVAL / f"{name}.jsonl"))
    random.Random(0).shuffle(table)
    pairs = []
    started = time.process_time()
    for row in table:
        pairs.append((flag(row["text"]), bool(row.get(label))))
        if time.process_time() - started > BUDGET:
            break
    note = f" (a sample of {len(pairs)} in {len(table)})" if len(pairs) < len(table) else ""
    return pairs, time.process_time() - started, note


def report(flag: Flagger) -> None:
    # Speed goes first, so that no filter has met the words before.
    pairs, seconds, note = run(flag, "spelling/hinglish-chat")
    print(f"  chat messages a second: {len(pairs) / seconds:,.0f}{note}")
    for name, label in LABELS.items():
        pairs, _, note = run(flag, f"gaali/{name}", label)
        print(f"  {name}: {f1_report(pairs)}{note}")
    for name in CLEAN:
        pairs, _, note = run(flag, f"gaali/{name}")
        print(f"  {name}: flagged {sum(flagged for flagged, _ in pairs) / len(pairs):.2%}{note}")


def main() -> None:
    for name, load in FILTERS.items():
        try:
            flag = load()
        except ImportError as error:
            print(f"{name}: skipped, {error}. Install the `peers` extra.")
            continue
        print(name)
        report(flag)


if __name__ == "__main__":
    main()
