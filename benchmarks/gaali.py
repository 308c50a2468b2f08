"""The gaali counter's accuracy and speed: `python -m benchmarks.gaali`."""

import time
import timeit
from functools import partial

from gb.language.engine import Engine
from gb.language.gaali import GaaliDetector
from gb.language.tokens import tokenise
from tools.corpora import EVAL, rows

LENGTHS = (1024, 4096, 65536)
REPEATED = {
    "clean chat": "kal milte hain, see you there ",
    "gaalis": "abe saale bc f*ck ",
    "one long word": "a",
    "spaced letters": "f u ",
    "signs": "a*.@",
    "piled accents": "\u0301\u0316",
    "Devanagari": "माँ मंदिर चू*या ",
}


def f1_report(pairs: list[tuple[bool, bool]]) -> str:
    """Score a filter from each row's pair of (flagged, should be)."""
    right = sum(flagged and wanted for flagged, wanted in pairs)
    flagged, wanted = (sum(column) for column in zip(*pairs, strict=True))
    precision, recall = 100 * right / max(flagged, 1), 100 * right / max(wanted, 1)
    return f"F1 {200 * right / (flagged + wanted):.1f}, precision {precision:.1f}, recall {recall:.1f}"


def report(detector: GaaliDetector) -> None:
    def count(text: str) -> int:
        return len(detector.find(text, tokenise(text)))

    folder = EVAL / "gaali"
    counts = [(count(row["text"]), row["count"]) for row in rows(folder / "hard-cases.jsonl")]
    exact = sum(found == wanted for found, wanted in counts) / len(counts)
    print(f"hard-cases: {f1_report([(a > 0, b > 0) for a, b in counts])}, exact count {exact:.1%}")
    for name in ("hasoc-hindi", "ruhsold", "hatecheck-en"):
        pairs = [(count(row["text"]) > 0, row["profane"]) for row in rows(folder / f"{name}.jsonl")]
        print(f"{name}: {f1_report(pairs)}")
    for name in ("clean-sitcom", "clean-names-places"):
        flags = [count(row["text"]) > 0 for row in rows(folder / f"{name}.jsonl")]
        print(f"{name}: flagged {sum(flags) / len(flags):.2%}")
    chat = [(row["text"], tokenise(row["text"])) for row in rows(EVAL / "spelling" / "hinglish-chat.jsonl")]
    for name in ("first pass", "words cached"):
        started = time.process_time()
        for text, tokens in chat:
            detector.find(text, tokens)
        print(f"chat line, {name}: {(time.process_time() - started) / len(chat) * 1e6:.0f} µs")


def report_growth(engine: Engine) -> None:
    """Time is linear in length if a character costs the same in a short text and a long one."""
    print(f"whole engine, µs a character at {LENGTHS} characters:")
    for name, unit in REPEATED.items():
        engine.analyse(unit * 8)
        costs = []
        for length in LENGTHS:
            text = (unit * length)[:length]
            runs = timeit.repeat(partial(engine.analyse, text), timer=time.process_time, repeat=3, number=1)
            costs.append(f"{min(runs) / length * 1e6:.2f}")
        print(f"  {name}: {', '.join(costs)}")


def main() -> None:
    engine = Engine(None)
    started = time.process_time()
    GaaliDetector(engine.transliterator.spellings, engine.vocabulary.__contains__)
    print(f"load: {time.process_time() - started:.2f} s")
    report(engine.gaali)
    report_growth(engine)


if __name__ == "__main__":
    main()
