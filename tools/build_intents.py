"""Trains GB's parser on the examples in data/intents, and writes data/intents/models.zip.

Given the corpora's folder, it also learns from real requests and ordinary talk, as a release must.
"""

import argparse
import zipfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from random import Random

from gb.language.intents.model import MODELS
from gb.understanding.tagger import COMMAND
from tools.intents import classifiers, corpora, taggers
from tools.intents.examples import Example, digest, read_examples

#: This much ordinary talk shows the classifier of GB's small-talk moves that most remarks are none of them.
_TALK_WITH_NO_MOVE = 4000

Training = tuple[str, Callable[[Sequence[Example]], bytes], Sequence[Example]]


def trainings(folder: Path | None) -> Iterator[Training]:
    """Each model's name, the function that trains it, and its examples."""
    requests = read_examples() + (list(corpora.real_requests(folder)) if folder else [])
    talk = list(corpora.ordinary_talk(folder)) if folder else []
    said = [example for example in requests if example.variant != COMMAND]
    yield "intents", classifiers.of_intents, said + talk
    said += Random(0).sample(talk, min(len(talk), _TALK_WITH_NO_MOVE))
    for intent in sorted({example.intent for example in requests}):
        own = [example for example in said if example.intent == intent]
        if len({example.variant for example in own}) > 1:
            yield f"variants/{intent}", classifiers.of_variants, own
        marked = [example for example in requests if example.intent == intent and example.marked]
        if any(example.roles for example in marked):
            yield f"roles/{intent}", taggers.train, marked


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build_intents", description=__doc__)
    parser.add_argument(
        "corpora", nargs="?", type=Path, help="the folder with requests/, hinglish/ and english/"
    )
    folder = parser.parse_args().corpora
    if folder and not (folder / "requests").is_dir():
        parser.error(f"{folder} has no requests/ in it. docs/developing/data.md lists the corpora.")
    print(
        "Training",
        f"with the corpora in {folder}." if folder else "with no corpora.",
        "This takes some minutes.",
        flush=True,
    )
    with ProcessPoolExecutor() as pool:
        started = {name: pool.submit(train, examples) for name, train, examples in trainings(folder)}
        for done, _ in enumerate(as_completed(started.values()), 1):
            print(f"\r{done} of {len(started)} models", end="", flush=True)
    models = {name: future.result() for name, future in started.items()}
    with zipfile.ZipFile(MODELS, "w") as archive:
        archive.comment = digest().encode()
        for name, content in models.items():
            # With no date in it, the same examples give the same file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    print(f", in {MODELS.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
