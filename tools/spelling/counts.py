"""Counts of words, word pairs and letter sequences in the corpora."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from gb.language.spelling.model import EDGE, ORDER
from tools.corpora import CORPORA, lines

_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)*|[.!?]")
WORD = re.compile(r"[a-z]{1,24}(?:'[a-z]{1,3})?")
# Sources made from templates, of which only every nth line is read.
_THINNED = {"dstc2.txt": 20, "top.txt": 2}
_ABUSIVE = ("ruhsold.txt", "uli.txt")


@dataclass
class Counts:
    words: Counter[str] = field(default_factory=Counter)
    pairs: Counter[str] = field(default_factory=Counter)
    #: The part of `words` that came from collections of abuse.
    abusive: Counter[str] = field(default_factory=Counter)


def count_folder(name: str) -> Counts:
    counts = Counts()
    for path in sorted((CORPORA / name).glob("*.txt")):
        for line in list(dict.fromkeys(lines(path)))[:: _THINNED.get(path.name, 1)]:
            text = line.lower().replace("’", "'").replace("!", EDGE).replace("?", EDGE)
            words = [EDGE, *_TOKEN.findall(text), EDGE]
            counts.words.update(words[1:])
            if path.name in _ABUSIVE:
                counts.abusive.update(words)
            counts.pairs.update(map(" ".join, pairwise(words)))
    return counts


def letter_model(words: Iterable[str]) -> dict[str, tuple[float, float]]:
    """For each letter sequence: the cost of its last letter, and the cost of backing off from it."""
    grams: Counter[str] = Counter()
    for word in words:
        padded = f"^{word}$"
        grams.update(padded[i : i + n] for n in range(1, ORDER + 1) for i in range(len(padded) - n + 1))
    kept = {gram: count for gram, count in grams.items() if count > 2 or len(gram) < 3}
    grams[""] = sum(count for gram, count in kept.items() if len(gram) == 1)
    # Absolute discounting: what is taken off, or pruned, goes to the shorter context.
    discount = 0.9
    spent: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for gram, count in kept.items():
        spent[gram[:-1]] += count
        kinds[gram[:-1]] += 1
    spare = {gram: 1 - (spent[gram] - discount * kinds[gram]) / grams[gram] for gram in ["", *kept]}
    chance = {"": 1 / 28}
    for gram in sorted(kept, key=len):
        chance[gram] = (kept[gram] - discount) / grams[gram[:-1]] + spare[gram[:-1]] * chance[gram[1:]]
    return {gram: (-math.log(chance[gram]), -math.log(spare[gram])) for gram in kept}
