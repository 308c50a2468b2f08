"""Accuracy, speed and memory of the transliterator: `python -m benchmarks.translit`."""

import time

import psutil

from gb.language.translit import Transliterator
from gb.language.translit.script import normalise
from tools.corpora import CORPORA, EVAL, lines, rows


def main() -> None:
    words = rows(EVAL / "translit" / "dakshina.jsonl")
    memory = psutil.Process().memory_info().rss
    began = time.process_time()
    transliterator = Transliterator()
    transliterator.spellings("नमस्ते")
    print(f"First word: {time.process_time() - began:.2f} s")

    began = time.process_time()
    guesses = [transliterator.spellings(row["text"]) for row in words]
    print(f"A new word: {(time.process_time() - began) / len(words) * 1e3:.2f} ms")
    print(f"Memory, caches full: {(psutil.Process().memory_info().rss - memory) / 2**20:.0f} MB")

    trained = {
        normalise(line.split("\t")[0]) for path in CORPORA.glob("translit/*.tsv") for line in lines(path)
    }
    print(
        f"Words: {len(words):,}, of which in training: {sum(normalise(r['text']) in trained for r in words)}"
    )
    for most in (1, 10):
        right = sum(
            not set(row["spellings"]).isdisjoint(guess[:most])
            for row, guess in zip(words, guesses, strict=True)
        )
        print(f"An attested spelling in the first {most}: {right / len(words):.1%}")


if __name__ == "__main__":
    main()
