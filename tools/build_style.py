"""Counts the words and word pairs of general chat, which a persona's router tells its voice from."""

from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np

from gb.chatter.voices.general import EDGE, LANGUAGES, RARE, TABLES, bare_words, pack
from tools.corpora import CORPORA, lines

SOURCES = {
    "english": ("chitchat", "goemotions", "self_dialogue", "ubuntu_irc"),
    "hinglish": ("cmu_dog", "phinc", "sentimix", "top"),
}
#: How often a word, and a pair, must occur to be listed.
_LEAST = {"english": (9, 5), "hinglish": (3, 2)}
#: The smaller English sources are the more varied, so each of their lines counts several times.
_TIMES = {"chitchat": 2, "goemotions": 4}
_STRETCH = 200


def chat(language: str, source: str, part: int | None = None) -> list[str]:
    """Of every ten stretches, the counts see eight (no `part`). Part 0 is for tuning, 1 for testing."""
    return [
        line
        for number, line in enumerate(lines(CORPORA / language / f"{source}.txt"))
        if (number // _STRETCH % 10 >= 2 if part is None else number // _STRETCH % 10 == part)
    ]


def _count(language: str) -> dict[str, Any]:
    least_word, least_pair = _LEAST[language]
    texts = [
        " ".join(words)
        for source in SOURCES[language]
        for line in chat(language, source)
        if (words := bare_words(line))
        for _ in range(_TIMES.get(source, 1))
    ]
    seen = Counter(word for text in texts for word in text.split())
    listed = sorted((word for word in seen if seen[word] >= least_word), key=lambda word: (-seen[word], word))
    place = {word: at for at, word in enumerate([EDGE, RARE, *listed])}
    stream = [0]
    for text in texts:
        stream += [*(place.get(word, 1) for word in text.split()), 0]
    pairs = np.array(sorted((*pair, n) for pair, n in Counter(pairwise(stream)).items() if n >= least_pair))
    return {
        f"{language}_words": pack(place),
        f"{language}_uses": np.bincount(stream[1:]).astype(np.uint32),
        f"{language}_first": pairs[:, 0].astype(np.uint16),
        f"{language}_second": pairs[:, 1].astype(np.uint16),
        f"{language}_pair_uses": pairs[:, 2].astype(np.uint32),
    }


def main() -> None:
    tables = {name: table for language in LANGUAGES for name, table in _count(language).items()}
    np.savez_compressed(TABLES, **tables)


if __name__ == "__main__":
    main()
