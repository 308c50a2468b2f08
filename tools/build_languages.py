"""Builds data/languages/ from untagged Hinglish and English text: `python -m tools.build_languages`."""

import math
import random
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import marisa_trie
import regex

from gb.language.languages import SURE, TABLE
from gb.language.weights import FOLDER, SCALE, letter_runs
from tools.corpora import CORPORA, lines

# Repetitive and formal sources count for less.
HINGLISH = {
    "cmu_dog": 1.0,
    "dakshina_wiki": 0.5,
    "dstc2": 0.1,
    "phinc": 1.0,
    "ruhsold": 1.0,
    "sentimix": 1.0,
    "top": 0.3,
    "uli": 1.0,
}
ENGLISH = {"chitchat": 1.0, "goemotions": 1.0, "self_dialogue": 0.5, "ubuntu_irc": 0.5}
DICTIONARIES = [Path(f"/usr/share/dict/{kind}-english-large") for kind in ("american", "british")]
WORD = regex.compile(r"\b[a-z]+(?:'[a-z]+)?\b")

#: Occurrences in a million words.
Rates = dict[str, float]


class Counts(NamedTuple):
    words: Rates
    pairs: Rates

    def by_chance(self, pair: str) -> float:
        """The pair's rate if its words had nothing to do with each other."""
        return math.prod(self.words.get(word, 0) for word in pair.split()) / 1e6


def count(folder: str, sources: dict[str, float]) -> Counts:
    words: Rates = defaultdict(float)
    pairs: Rates = defaultdict(float)
    for name, weight in sources.items():
        found = [
            WORD.findall(line.lower().replace("’", "'")) for line in lines(CORPORA / folder / f"{name}.txt")
        ]
        for word, times in Counter(word for line in found for word in line).items():
            words[word] += weight * times
        for pair, times in Counter(" ".join(pair) for line in found for pair in pairwise(line)).items():
            pairs[pair] += weight * times
    millions = sum(words.values()) / 1e6
    return Counts({w: n / millions for w, n in words.items()}, {p: n / millions for p, n in pairs.items()})


def english_rates(chat: Rates) -> Rates:
    from wordfreq import get_frequency_dict

    general = {w: share * 1e6 for w, share in get_frequency_dict("en").items() if WORD.fullmatch(w)}
    return {w: (chat.get(w, 0) + general.get(w, 0)) / 2 for w in sorted({*chat, *general})}


def english_dictionary(english: Rates) -> set[str]:
    """Dictionary words, with the capitalised ones that English uses often (`Monday`, `India`)."""
    return {
        word.lower()
        for path in DICTIONARIES
        for word in lines(path)
        if word.islower() or (len(word) > 4 and english.get(word.lower(), 0) > 3)
    }


def learn_letters(
    positive: set[str], negative: set[str], runs_of: Callable[[str], Iterable[str]] = letter_runs
) -> dict[str, float]:
    """Logistic regression on runs of letters, fitted with AdaGrad."""
    examples = [(list(runs_of(w)), 1) for w in sorted(positive)]
    examples += [(list(runs_of(w)), 0) for w in sorted(negative)]
    seen = Counter(run for runs, _ in examples for run in runs)
    examples = [([run for run in runs if seen[run] >= 4], label) for runs, label in examples]
    weights: dict[str, float] = defaultdict(float)
    squares: dict[str, float] = defaultdict(lambda: 0.5)
    shuffler = random.Random(0)
    for _ in range(3):
        shuffler.shuffle(examples)
        for runs, label in examples:
            error = label - (1 + math.tanh(sum(weights[run] for run in runs) / 2)) / 2
            if abs(error) > 0.01:
                for run in runs:
                    squares[run] += error * error
                    weights[run] += 0.15 * error / math.sqrt(squares[run])
    return dict(weights)


def listed_leans() -> dict[str, float]:
    rows = [line.split() for line in lines(FOLDER / "leans.txt") if not line.startswith("#")]
    return {word.replace("+", " "): float(lean) for lean, *words in rows for word in words}


def acronyms() -> set[str]:
    """Short words that Hinglish mostly writes in capitals (`IPL`, `OTP`). They count as English."""
    seen: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for name in HINGLISH:
        for line in lines(CORPORA / "hinglish" / f"{name}.txt"):
            words = regex.findall(r"[A-Za-z]+", line)
            # Shouted and lower-cased lines say nothing about a word's own case.
            if 2 * sum(map(str.islower, words)) > len(words) and not line.islower():
                seen.update(word.lower() for word in words[1:])
                capitals.update(word.lower() for word in words[1:] if word.isupper())
    return {w for w, times in capitals.items() if 2 <= len(w) <= 5 and times >= 2 and 2 * times > seen[w]}


def word_lean(word: str, by_letters: float, hinglish: float, english: float, in_dictionary: bool) -> float:
    by_rates = math.log((hinglish + 0.3) / (english + 0.3))
    # A topic can make an English word common in Hinglish (`movie`, `tweet`), so the better known it is
    # in English, the higher its rate there must be.
    doubt = 0.5 + math.log1p(min(english, 30)) + 2 * in_dictionary
    # Letters say little about a short word, or about one that has been counted often.
    trust = (0.5 if len(word) <= 3 else 1.0) / (1 + min(english, 10) / 5)
    lean = 1.5 * (by_rates - doubt) + trust * by_letters
    if not in_dictionary or lean >= 0:
        return lean
    # Rare in English and commoner in Hinglish: perhaps a Hindi word that happens to be in the dictionary.
    if english <= 1:
        return lean if hinglish > english else lean - 2
    # English nouns and verbs sit freely among Hindi words, so those neighbours must not claim them.
    return lean - 5


def pair_leans(leans: dict[str, float], hinglish: Counts, english: Counts) -> dict[str, float]:
    """For pairs with a doubtful word: how much better the two go together in Hinglish than in English."""
    found = {}
    for pair in sorted({*hinglish.pairs, *english.pairs}):
        mixed, plain = hinglish.pairs.get(pair, 0), english.pairs.get(pair, 0)
        if (mixed > 2 or plain > 0.3) and any(abs(leans.get(word, SURE)) < SURE for word in pair.split()):
            # Hinglish quotes English phrases too, and those say nothing for Hindi.
            own = max(mixed - 3 * plain, 0)
            for_hindi = max(math.log((own + 1) / (hinglish.by_chance(pair) + 1)), 0)
            for_english = math.log((plain + 0.1) / (english.by_chance(pair) + 0.1))
            # Two very common words (`just do`) beat chance by little, yet are plainly English.
            for_english += math.log1p(plain / 20) / 3
            found[pair] = for_hindi - (0 if own > plain else for_english)
    return found


def write(weights: dict[str, float], keys_file: Path, steps_file: Path) -> None:
    keys = marisa_trie.Trie(sorted(weights))
    steps = array("b", bytes(len(keys)))
    for key, weight in weights.items():
        steps[keys[key]] = max(-127, min(127, round(weight * SCALE)))
    keys.save(str(keys_file))
    steps_file.write_bytes(steps.tobytes())


def main() -> None:
    mixed, chat = count("hinglish", HINGLISH), count("english", ENGLISH)
    hinglish, english = mixed.words, english_rates(chat.words)
    dictionary = english_dictionary(english)

    romanised = {line.split("\t")[1] for line in lines(CORPORA / "translit" / "dakshina_lexicon.tsv")}
    only_hinglish = {w for w, rate in hinglish.items() if rate > 20 * english.get(w, 0)}
    typos = {line.split("\t")[0] for line in lines(CORPORA / "typos" / "codespell.tsv")[::4]}
    hindi_like = only_hinglish | {w for w in sorted(romanised)[::3] if english.get(w, 0) < 0.1}
    english_like = {w for w, rate in english.items() if rate > (0.05 if w in dictionary else 2)} | typos
    letters = learn_letters(hindi_like - dictionary, english_like - only_hinglish)

    leans = {}
    for word in sorted({*hinglish, *(w for w, rate in english.items() if rate > 0.05)}):
        by_letters = sum(letters.get(run, 0) for run in letter_runs(word))
        leans[word] = word_lean(
            word, by_letters, hinglish.get(word, 0), english.get(word, 0), word in dictionary
        )
    listed = listed_leans()
    leans |= {word: min(leans.get(word, 0), -5.0) for word in acronyms()} | listed
    letters = {run: weight for run, weight in letters.items() if round(weight * SCALE)}
    write(letters | leans | pair_leans(leans, mixed, chat) | listed, *TABLE)


if __name__ == "__main__":
    main()
