"""Accuracy and speed of the language tagger: `python -m benchmarks.languages`."""

import random
import sys
import time
from collections import Counter

import psutil

from gb.language.languages import Tagger
from gb.language.tokens import Kind, tokenise
from tools.corpora import EVAL, rows


def hinglid(tagger: Tagger) -> list[tuple[str, str, str]]:
    """Each space-separated word of HingLID, with its label and the tag of its first token."""
    found: list[tuple[str, str, str]] = []
    for row in rows(EVAL / "languages" / "hinglid.jsonl"):
        tokens = tokenise(row["text"])
        tags = {token.start: tag for token, tag in zip(tokens, tagger.tag(tokens), strict=True)}
        start = 0
        for word, label in zip(row["text"].split(" "), row["tags"], strict=True):
            found.append((word, label, tags.get(start, "other")))
            start += len(word) + 1
    return found


def print_sample(words: list[tuple[str, str, str]]) -> None:
    """A fixed random 200 of the second half's disagreements, in context, for judging who is right."""
    wrong = [at for at in range(len(words) // 2, len(words)) if words[at][1] != words[at][2]]
    for at in random.Random(0).sample(wrong, 200):
        word, label, tag = words[at]
        before, after = (
            " ".join(w[0] for w in part) for part in (words[at - 3 : at], words[at + 1 : at + 4])
        )
        print(f"labelled {label}, tagged {tag}: {before} [{word}] {after}")


def main() -> None:
    if "--sample" in sys.argv:
        print_sample(hinglid(Tagger()))
        return
    chat = [tokenise(row["text"]) for row in rows(EVAL / "spelling" / "hinglish-chat.jsonl")]
    memory = psutil.Process().memory_info().rss
    began = time.process_time()
    tagger = Tagger()
    print(f"Load: {(time.process_time() - began) * 1e3:.1f} ms")
    for cache in ("cold", "warm"):
        began = time.process_time()
        for tokens in chat:
            tagger.tag(tokens)
        print(f"A chat line, {cache} cache: {(time.process_time() - began) / len(chat) * 1e6:.0f} µs")
    print(f"Memory after them: {(psutil.Process().memory_info().rss - memory) / 2**20:.0f} MB")

    words = hinglid(tagger)
    print(f"HingLID, all {len(words):,} words: {sum(w[1] == w[2] for w in words) / len(words):.2%}")
    middle = len(words) // 2
    for name, half in (("first half, tuned on", words[:middle]), ("second half", words[middle:])):
        print(f"  {name}: {sum(w[1] == w[2] for w in half) / len(half):.2%}")
    for language in ("hi", "en"):
        given = [tag for _, label, tag in words if label == language]
        print(f"  labelled {language} and tagged so: {given.count(language) / len(given):.2%}")
    print(f"  tagged other, a label it lacks: {sum(w[2] == 'other' for w in words) / len(words):.2%}")
    seen = Counter(word for word, _, _ in words)
    for (word, label, tag), times in Counter(w for w in words if w[1] != w[2]).most_common(8):
        print(f"  {word}: labelled {label} but tagged {tag}, {times} times of {seen[word]}")

    english = [tokenise(row["text"]) for row in rows(EVAL / "gaali" / "hatecheck-en.jsonl")]
    tags = [
        tag
        for tokens in english
        for token, tag in zip(tokens, tagger.tag(tokens), strict=True)
        if token.kind is Kind.LATIN
    ]
    print(f"Plain English (HateCheck) tagged English: {tags.count('en') / len(tags):.2%}")


if __name__ == "__main__":
    main()
