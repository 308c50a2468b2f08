"""GB beside other correctors, for accuracy, speed and memory: `python -m benchmarks.spelling_peers`."""

import argparse
import multiprocessing
import random
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import psutil

from benchmarks.peers import PEERS, Guess, MissingPeerError
from tools.corpora import EVAL, rows

# Not imported from benchmarks.spelling, whose imports would count towards every peer's memory.
TYPO_SETS = ("norvig", "wikipedia", "toefl", "bea", "twitter", "hinglishnorm")
CHAT_SETS = ("hinglish-chat", "english-chat")
SPEED_TARGET = 20
MEMORY_TARGET = 0.5
#: Fresh runs of the two correctors that the speed target compares. The best counts: noise only slows.
SPEED_RUNS = 4
_WORD = re.compile(r"\b[a-z]+(?:'[a-z]+)*\b")

Figure = TypeVar("Figure")
Row: TypeAlias = dict[str, Any]
Sample: TypeAlias = dict[str, list[Row]]


class Checker(NamedTuple):
    #: Corrects one word alone, eagerly.
    guess: Callable[[str], object]
    #: The correction made at a row's typo, if any; eagerly or not.
    fix: Callable[[Row, bool], str | None]
    flags: Callable[[str], bool]


class Result(NamedTuple):
    #: By set: best guess, recall and precision, in percent.
    accuracy: dict[str, tuple[float, float, float]]
    flagged: dict[str, float]
    typos_a_second: float
    megabytes: float


def whole_engine() -> Checker:
    from gb.language.engine import Engine

    analyse = Engine(None).analyse

    def fix(row: Row, eager: bool) -> str | None:
        found = analyse(row["text"], eager=eager).corrections
        return next((c.fix.lower() for c in found if c.start == row["at"]), None)

    return Checker(
        lambda word: analyse(word, eager=True),
        fix,
        lambda text: any(c.kind != "apostrophe" for c in analyse(text).corrections),
    )


def word_by_word(uncached: Guess) -> Checker:
    # Accuracy reuses the answers of the timed pass, which comes first and repeats no word.
    guess = lru_cache(16384)(uncached)

    def fix(row: Row, _eager: bool) -> str | None:
        typo = row["typo"].lower()
        return None if guess(typo) == typo else guess(typo)

    def flags(text: str) -> bool:
        words = _WORD.findall(text.lower().replace("’", "'"))
        return any(word not in (guess(word), guess(word).replace("'", "")) for word in words)

    return Checker(guess, fix, flags)


def accuracy(checker: Checker, typos: list[Row]) -> tuple[float, float, float]:
    guessed, said = (
        [fix == row["fix"].lower() for row in typos if (fix := checker.fix(row, eager))]
        for eager in (True, False)
    )
    return 100 * sum(guessed) / len(typos), 100 * sum(said) / len(typos), 100 * sum(said) / max(1, len(said))


def distinct_typos(sample: Sample) -> list[str]:
    return sorted({row["typo"].lower() for name in TYPO_SETS for row in sample[name]})


def cpu_seconds(children: list[psutil.Process]) -> float:
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def peak_megabytes(process: psutil.Process) -> float:
    # getrusage would also count what the parent held before the exec.
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def load(name: str) -> Checker:
    return whole_engine() if name == "GB" else word_by_word(PEERS[name]())


def typos_a_second(checker: Checker, sample: Sample) -> float:
    children = psutil.Process().children()
    typos = distinct_typos(sample)
    started = cpu_seconds(children)
    for typo in typos:
        checker.guess(typo)
    return len(typos) / (cpu_seconds(children) - started)


def measure_speed(name: str, sample: Sample) -> float:
    return typos_a_second(load(name), sample)


def in_fresh_process(job: Callable[[str, Sample], Figure], name: str, sample: Sample) -> Figure:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(job, name, sample).result()


def measure(name: str, sample: Sample) -> Result:
    checker = load(name)
    speed = typos_a_second(checker, sample)
    # aspell works in a child process, and then the Python that drives it is not its memory.
    children = psutil.Process().children()
    return Result(
        {kind: accuracy(checker, sample[kind]) for kind in TYPO_SETS},
        {
            kind: 100 * sum(checker.flags(row["text"]) for row in sample[kind]) / len(sample[kind])
            for kind in CHAT_SETS
        },
        speed,
        sum(map(peak_megabytes, children or [psutil.Process()])),
    )


def draw(size: int) -> Sample:
    sample = {}
    for name in (*TYPO_SETS, *CHAT_SETS):
        found = rows(EVAL / "spelling" / f"{'typos-' if name in TYPO_SETS else ''}{name}.jsonl")
        sample[name] = random.Random(0).sample(found, min(size, len(found)))
    return sample


def report(results: dict[str, Result]) -> None:
    def line(label: str, cells: list[str]) -> None:
        print(f"{label:44}" + "".join(f"{cell:>16}" for cell in cells))

    found = results.values()
    line("", list(results))
    for name in TYPO_SETS:
        cells = ["{:.0f} / {:.0f} / {:.0f}".format(*result.accuracy[name]) for result in found]
        line(f"{name}: guess / recall / precision %", cells)
    for name in CHAT_SETS:
        line(f"{name}: flagged %", [f"{result.flagged[name]:.0f}" for result in found])
    line("typos a second", [f"{result.typos_a_second:,.1f}" for result in found])
    line("peak memory, MB", [f"{result.megabytes:.0f}" for result in found])
    times = results["GB"].typos_a_second / results["plain Norvig"].typos_a_second
    verdict = "met" if times >= SPEED_TARGET else "missed"
    print(f"\nSpeed: {times:.1f} times plain Norvig's. Target, at least {SPEED_TARGET}: {verdict}.")
    if "symspellpy" in results:
        share = results["GB"].megabytes / results["symspellpy"].megabytes
        verdict = "met" if share <= MEMORY_TARGET else "missed"
        print(f"Memory: {share:.2f} of symspellpy's. Target, at most {MEMORY_TARGET}: {verdict}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100, help="rows drawn from each set (default: 100)")
    size = parser.parse_args().rows
    if size < 1:
        parser.error("--rows must be at least 1")
    if not EVAL.is_dir():
        sys.exit(f"The evaluation sets are not in {EVAL}. Set GB_SHARED to the folder that holds eval/.")
    sample = draw(size)
    print(
        f"A sample, the same for all: up to {size} rows a set, {len(distinct_typos(sample))} distinct typos."
    )
    results = {}
    for name in ("GB", *PEERS):
        print(f"Running {name}", file=sys.stderr)
        try:
            results[name] = in_fresh_process(measure, name, sample)
        except (ModuleNotFoundError, MissingPeerError) as reason:
            if name == "GB":
                raise
            print(f"Skipped {name}: {reason}")
    for name in ("GB", "plain Norvig") * (SPEED_RUNS - 1):
        speed = max(results[name].typos_a_second, in_fresh_process(measure_speed, name, sample))
        results[name] = results[name]._replace(typos_a_second=speed)
    report(results)


if __name__ == "__main__":
    main()
