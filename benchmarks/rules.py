"""CPU time and memory of GB's own small talk, and of a folder of AIML files if one is given."""

import sys
import time
import tracemalloc
from datetime import datetime
from pathlib import Path
from random import Random

from gb.chatter.rules import SmallTalk
from gb.language.terms import Terms
from gb.language.translit import Transliterator

TEXTS = [
    "kaise ho",
    "tell me a joke",
    "chai ya coffee",
    "kal ravi ke saath market gaya tha wahan chai pi thi",
]


def answer(talk: SmallTalk, texts: list[str]) -> float:
    start, random = time.process_time(), Random(0)
    for text in texts:
        talk.respond(text, {}, name="Asha", now=datetime.now(), random=random)
    return (time.process_time() - start) * 1000 / len(texts)


def peak(terms: Terms, folder: Path | None) -> float:
    tracemalloc.start()
    answer(SmallTalk(terms, folder), ["hi"])
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 1e6


def main() -> None:
    terms = Terms(Transliterator())
    talk = SmallTalk(terms, None)
    print(f"load {answer(talk, ['hi']):.0f} ms, answer {answer(talk, TEXTS * 200):.2f} ms")
    print(f"own rules {peak(terms, None):.1f} MB")
    for folder in map(Path, sys.argv[1:]):
        talk = SmallTalk(terms, folder)
        print(f"{folder.name}: load {answer(talk, ['hi']):.0f} ms, answer {answer(talk, TEXTS * 50):.2f} ms")
        print(f"{len(talk.load())} files skipped, {peak(terms, folder):.1f} MB")


if __name__ == "__main__":
    main()
