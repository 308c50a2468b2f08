"""Weighted F1 and speed of the mood model: `python -m benchmarks.mood`."""

import time
from collections import Counter

from gb.language.mood import mood_of
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.language.translit import Transliterator
from tools.corpora import EVAL, rows


def main() -> None:
    terms = Terms(Transliterator())
    for name in ("sentimix", "sitcom"):
        examples = rows(EVAL / "memory" / f"mood-{name}.jsonl")
        truth = [row["label"] for row in examples]
        given = [mood_of(row["text"], tokenise(row["text"]), terms).label for row in examples]
        right = Counter(label for label, guess in zip(truth, given, strict=True) if label == guess)
        wanted, guessed = Counter(truth), Counter[str](given)
        f1 = sum(n * 2 * right[label] / (n + guessed[label]) for label, n in wanted.items()) / len(truth)
        print(f"{name}: weighted F1 {f1:.1%}; wanted {dict(wanted)}, given {dict(guessed)}")
    chat = [(row["text"], tokenise(row["text"])) for row in rows(EVAL / "spelling" / "hinglish-chat.jsonl")]
    began = time.process_time()
    for text, tokens in chat:
        mood_of(text, tokens, terms)
    print(f"A chat line: {(time.process_time() - began) / len(chat) * 1e6:.0f} µs")


if __name__ == "__main__":
    main()
