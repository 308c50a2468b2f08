"""Accuracy and speed of the language tagger: `python -m benchmarks.languages`."""

import time

from gb.language.languages import Tagger
from gb.language.tokens import Kind, tokenise
from tools.corpora import EVAL, rows


def hinglid(tagger: Tagger) -> list[tuple[str, str, str]]:
    """Each space-separated word of HingLID, with its label and the tag of its first token."""
    found = []
    for row in rows(EVAL / "languages" / "hinglid.jsonl"):
        tokens = tokenise(row["text"])
        tags = {token.start: tag for token, tag in zip(tokens, tagger.tag(tokens), strict=True)}
        start = 0
        for word, label in zip(row["text"].split(" "), row["tags"], strict=True):
            found.append((word, label, tags.get(start, "other")))
            start += len(word) + 1
    return found


def main() -> None:
    began = time.process_time()
    tagger = Tagger()
    print(f"Load: {(time.process_time() - began) * 1e3:.1f} ms")

    chat = [tokenise(row["text"]) for row in rows(EVAL / "spelling" / "hinglish-chat.jsonl")]
    for cache in ("cold", "warm"):
        began = time.process_time()
        for tokens in chat:
            tagger.tag(tokens)
        print(f"A chat line, {cache} cache: {(time.process_time() - began) / len(chat) * 1e6:.0f} µs")

    words = hinglid(tagger)
    print(f"HingLID, all {len(words):,} words: {sum(w[1] == w[2] for w in words) / len(words):.2%}")
    words = [word for word in words if word[2] != "other"]
    print(f"HingLID, less numbers and the like: {sum(w[1] == w[2] for w in words) / len(words):.2%}")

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
