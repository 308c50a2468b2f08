"""Builds the table that tells other Indian languages from ours: `python -m tools.build indian`."""

import math
import random
import string

from gb.language.indian import TABLE
from gb.language.weights import FOLDER, SCALE, letter_runs
from tools.build_languages import ENGLISH, HINGLISH, count, learn_letters, write
from tools.corpora import CORPORA, lines

#: The rate in a million words that a listed word is taken to have in its own language.
LISTED_RATE = 600
#: A word of ours needs this rate to be in the table.
KNOWN_RATE = 1.0


def chat_lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for line in lines(FOLDER / "indian.txt"):
        if line.startswith("["):
            entries = lists[line.strip("[]")] = []
        elif not line.startswith("#"):
            entries += line.split()
    return lists


def short_words(language: str, wanted: int, chance: random.Random) -> list[str]:
    """A sample that favours short words, as chat does."""
    words = lines(CORPORA / "words" / f"{language}.txt")
    return sorted(words, key=lambda word: len(word) + 8 * chance.random())[:wanted]


def mistyped(word: str, chance: random.Random) -> str:
    at, letter = chance.randrange(len(word) - 1), chance.choice(string.ascii_lowercase)
    first, second = word[at], word[at + 1]
    slips = [second + first, second + first, first, second, first * 2 + second, first + letter]
    return word[:at] + chance.choice([*slips, first + letter + second]) + word[at + 2 :]


def known_weight(hinglish: float, english: float) -> float:
    """The other languages borrow English nouns freely, but neither English grammar nor Hindi."""
    if hinglish > 10 * english:
        return -min(0.45 * math.log1p(hinglish), 3.0)
    return -2.0 if english > 1500 else -0.3


def main() -> None:
    chance = random.Random(0)
    hinglish, english = count("hinglish", HINGLISH).words, count("english", ENGLISH).words
    rates = {w: max(hinglish.get(w, 0), english.get(w, 0)) for w in sorted({*hinglish, *english})}
    known = [word for word, rate in rates.items() if rate >= KNOWN_RATE]

    listed: set[str] = set()
    theirs: set[str] = set()
    for language, entries in chat_lists().items():
        words = [entry for entry in entries if entry[0] != "-"]
        endings = [entry[1:] for entry in entries if entry[0] == "-"]
        formal = short_words(language, 7000, chance)
        # The formal words lack the verb forms of chat, so some are made from stems and endings.
        stems = [word[:5].rstrip("aeiou") for word in words * 8 + formal[:1000] if len(word) > 3]
        theirs.update(formal, words, (stem + chance.choice(endings) for stem in stems))
        listed.update(words)

    common = [word for word in known if len(word) > 3 and rates[word] > 10]
    ours = {*chance.sample(known, 25_000), *common, *short_words("hin", 8000, chance)}
    ours.update(mistyped(word, chance) for word in common * 3)
    ours.update(line.split("\t")[0] for line in lines(CORPORA / "typos" / "codespell.tsv")[::12])
    letters = learn_letters(theirs.difference(known), ours - listed, lambda word: letter_runs(word, 4))

    weights = {run: weight for run, weight in letters.items() if round(weight * SCALE)}
    weights |= {word: known_weight(hinglish.get(word, 0), english.get(word, 0)) for word in known}
    for word in listed:
        odds = math.log(LISTED_RATE / (rates.get(word, 0) + 1))
        # Very short words are also initials and slips of the thumb.
        weights[word] = max(min(odds, {2: 2.0, 3: 5.0}.get(len(word), odds)), -2.0)
    write(weights, *TABLE)


if __name__ == "__main__":
    main()
