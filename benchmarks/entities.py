"""Accuracy, speed and memory of the name tagger: `python -m benchmarks.entities [THRESHOLD...]`."""

import sys
import time

import psutil

from gb.language.entities.tagger import THRESHOLD, NameTagger
from gb.language.tokens import tokenise
from tools.corpora import EVAL, rows


def score(tagger: NameTagger, name: str, lower: bool, threshold: float) -> str:
    """By exact span and kind, without handles and tags."""
    right = given = wanted = 0
    for row in rows(EVAL / "memory" / f"names-{name}.jsonl"):
        text = row["text"].lower() if lower else row["text"]
        truth = {(e["start"], e["end"], e["kind"]) for e in row["entities"] if text[e["start"]] not in "@#"}
        found = tagger.find(text, tokenise(text), threshold)
        # The Hinglish set does not label things.
        found = [named for named in found if name != "hinglish" or named.kind != "other"]
        right += len(truth.intersection(found))
        given += len(found)
        wanted += len(truth)
    return (
        f"F1 {2 * right / (given + wanted):.1%}, precision {right / given:.1%}, recall {right / wanted:.1%}"
    )


def main() -> None:
    chat = [(row["text"], tokenise(row["text"])) for row in rows(EVAL / "spelling" / "hinglish-chat.jsonl")]
    memory = psutil.Process().memory_info().rss
    tagger = NameTagger()
    began = time.process_time()
    named = sum(bool(tagger.find(text, tokens)) for text, tokens in chat)
    print(f"A chat line: {(time.process_time() - began) / len(chat) * 1e6:.0f} µs")
    print(f"Chat lines with a name: {named / len(chat):.1%}")
    print(f"Memory after them: {(psutil.Process().memory_info().rss - memory) / 2**20:.0f} MB")
    for threshold in map(float, sys.argv[1:] or [str(THRESHOLD)]):
        for name in ("wnut", "hinglish"):
            for lower in (False, True):
                case = "lower case" if lower else "as given"
                print(f"{name}, {case}, at {threshold}: {score(tagger, name, lower, threshold)}")


if __name__ == "__main__":
    main()
