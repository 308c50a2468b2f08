"""The share of lines that `gb learn` keeps, by kind of text: `python -m benchmarks.sifting`."""

import base64
import random
import string
from collections.abc import Iterator
from itertools import accumulate

from gb.language.sifting import Sifter
from gb.language.tokens import tokenise
from gb.language.vocabulary import Vocabulary
from tools.corpora import CORPORA, EVAL, lines, rows

LINES = 500


def samples(vocabulary: Vocabulary) -> Iterator[tuple[str, list[str]]]:
    from wordfreq import get_frequency_dict

    chance = random.Random(0)
    for name in ("hinglish-chat", "english-chat"):
        yield name, [row["text"] for row in rows(EVAL / "spelling" / f"{name}.jsonl")]
    for name in ("hinglish/phinc", "hinglish/dakshina_wiki", "english/ubuntu_irc", "english/goemotions"):
        yield name, chance.sample(lines(CORPORA / f"{name}.txt"), LINES)
    words = {token.word for line in lines(CORPORA / "hinglish/phinc.txt")[:3000] for token in tokenise(line)}
    unknown = sorted(word for word in words if word.isalpha() and word not in vocabulary)
    yield "one unknown word", chance.sample(unknown, LINES)
    yield "two unknown words", [" ".join(chance.sample(unknown, 2)) for _ in range(LINES)]
    for language in ("fr", "es", "de", "id", "pt", "it", "nl", "tr"):
        shares = get_frequency_dict(language, "small")
        common, weights = list(shares), list(accumulate(shares.values()))
        for size in (4, 8):
            drawn = [" ".join(chance.choices(common, cum_weights=weights, k=size)) for _ in range(LINES)]
            yield f"{language}, {size} drawn words", drawn
    yield "base64", base64.encodebytes(chance.randbytes(57 * LINES)).decode().split()
    yield (
        "random letters",
        ["".join(chance.choices(string.ascii_lowercase + " " * 4, k=30)) for _ in range(LINES)],
    )


def main() -> None:
    vocabulary = Vocabulary(None)
    sifter = Sifter(vocabulary)
    for name, texts in samples(vocabulary):
        print(f"{name:24} {sum(sifter.keeps(tokenise(text)) for text in texts) / len(texts):7.1%}")


if __name__ == "__main__":
    main()
