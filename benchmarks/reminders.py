"""How well requests for reminders are recognised: `python -m benchmarks.reminders`."""

import time
from functools import cache

from gb.language.terms import Terms
from gb.language.translit import Transliterator
from gb.talk.understanding.features import units
from gb.talk.understanding.model import shipped_model
from tools.corpora import EVAL, rows


@cache
def _terms() -> Terms:
    return Terms(Transliterator())


def is_request(text: str) -> bool:
    return shipped_model().guesses(units(text, [], _terms()))[0].intent == "remind"


def shares() -> tuple[float, float]:
    """Of the requests, and of the other rows, the share taken as a request."""
    taken: dict[bool, list[bool]] = {True: [], False: []}
    for row in rows(EVAL / "talk" / "reminders.jsonl"):
        taken[row["parse"].startswith("[IN:CREATE_REMINDER")].append(is_request(row["text"]))
    return sum(taken[True]) / len(taken[True]), sum(taken[False]) / len(taken[False])


def main() -> None:
    recognised, mistaken = shares()
    print(f"Requests recognised: {recognised:.1%}\nOther rows taken as requests: {mistaken:.1%}")
    texts = [row["text"] for row in rows(EVAL / "talk" / "reminders.jsonl")]
    began = time.process_time()
    for text in texts:
        is_request(text)
    print(f"A row: {(time.process_time() - began) / len(texts) * 1e3:.2f} ms")


if __name__ == "__main__":
    main()
