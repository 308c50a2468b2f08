"""Builds data/translit/ from the Dakshina pairs and real Hinglish: `python -m tools.build_translit`."""

import json
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import marisa_trie
import regex

from gb.language.translit.model import FIRST_PAIR, FOLDER, LETTER_ORDER, PAIR_ORDER
from gb.language.translit.ngrams import END, SCALE, START
from gb.language.translit.script import DROPPED, FINAL, KEPT, normalise, sounds_of
from tools.build_languages import DICTIONARIES, HINGLISH, count
from tools.corpora import CORPORA, lines

#: A sound, and the letters written for it.
Pair = tuple[str, str]
#: A word, and one spelling of it.
Entry = tuple[str, str]
MOST_LETTERS = 4


def read_pairs(name: str) -> Counter[Entry]:
    """How many times each word was given each spelling."""
    found: Counter[Entry] = Counter()
    for line in lines(CORPORA / "translit" / f"{name}.tsv"):
        word, spelling, times = line.split("\t")
        if regex.fullmatch(r"[\u0900-\u0963]+", word := normalise(word)) and regex.fullmatch(
            "[a-z]+", spelling
        ):
            found[word, spelling] += int(times)
    return found


def first_guess(pair: Pair) -> float:
    """Starts the alignment off with vowels on vowels and consonants on consonants."""
    sound, letters = pair
    vowel = sound in (KEPT, DROPPED, FINAL) or bool(regex.match("[ऄ-औा-ौ]", sound))
    if not letters:
        return 0.3 if sound in (KEPT, DROPPED, FINAL) else 0.01
    misfits = sum((letter in "aeiou") != vowel for letter in letters)
    return 0.3 ** len(letters) * 0.02**misfits


def best_alignment(sounds: Sequence[str], spelling: str, chances: Mapping[Pair, float] | None) -> list[Pair]:
    """The likeliest way to share out the letters among the sounds; empty if there is none."""
    paths: dict[int, tuple[float, list[Pair]]] = {0: (1.0, [])}
    for sound in sounds:
        grown: dict[int, tuple[float, list[Pair]]] = {}
        for start, (so_far, path) in paths.items():
            for end in range(start, min(start + MOST_LETTERS, len(spelling)) + 1):
                pair = sound, spelling[start:end]
                chance = so_far * (first_guess(pair) if chances is None else chances.get(pair, 0))
                if chance > (grown[end][0] if end in grown else 0):
                    grown[end] = chance, [*path, pair]
        paths = grown
    return paths.get(len(spelling), (0, []))[1]


def learn_chances(words: Sequence[tuple[list[str], str]]) -> dict[Pair, float]:
    """The chance of each sound's letters, by Viterbi training. Pairs that stay rare are slips, and go."""
    chances = None
    for least in (1, 2, 4):
        pairs = Counter(pair for entry in words for pair in best_alignment(*entry, chances))
        totals: Counter[str] = Counter()
        for (sound, _), times in pairs.items():
            totals[sound] += times
        chances = {
            pair: times / totals[pair[0]]
            for pair, times in pairs.items()
            if times >= least or times > totals[pair[0]] / 10
        }
    return chances or {}


def align(lexicon: Counter[Entry], running: Counter[Entry]) -> dict[Entry, list[Pair]]:
    chances = learn_chances([(sounds_of(word), spelling) for word, spelling in lexicon])
    # Running text was paired by position, so a word can hold its neighbour's spelling.
    usual = {pair: chance for pair, chance in chances.items() if chance > 0.004}
    paths = {
        entry: best_alignment(sounds_of(entry[0]), entry[1], chances if entry in lexicon else usual)
        for entry in lexicon + running
    }
    return {entry: path for entry, path in paths.items() if path}


def kneser_ney(texts: Iterable[tuple[str, float]], order: int, discount: float) -> dict[str, list[float]]:
    """Each n-gram's cost and back-off cost, by interpolated Kneser-Ney on weighted texts."""
    counts: list[dict[str, float]] = [defaultdict(float) for _ in range(order + 1)]
    for text, weight in texts:
        marked = START + text + END
        for end in range(2, len(marked) + 1):
            gram = marked[max(end - order, 0) : end]
            counts[len(gram)][gram] += weight
    for size in range(order, 1, -1):
        for gram, seen in counts[size].items():
            counts[size - 1][gram[1:]] += min(seen, 1) * max(seen, 1) ** 0.3
    chances = {"": 1 / len(counts[1])}
    table = {START: [0.0, 0.0]}
    for grams in counts[1:]:
        totals: dict[str, float] = defaultdict(float)
        spare: dict[str, float] = defaultdict(float)
        taken = {gram: min(discount * seen**0.35, 0.95 * seen) for gram, seen in grams.items()}
        for gram, seen in grams.items():
            totals[gram[:-1]] += seen
            spare[gram[:-1]] += taken[gram]
        for gram, seen in grams.items():
            history = gram[:-1]
            chances[gram] = (seen - taken[gram] + spare[history] * chances[gram[1:]]) / totals[history]
            table[gram] = [-math.log(chances[gram]), 0.0]
            if history:
                table[history][1] = -math.log(spare[history] / totals[history])
    return table


def write(path: Path, table: Mapping[str, Sequence[float]]) -> None:
    keys = marisa_trie.Trie(sorted(table))
    figures = (figure for key in sorted(table, key=keys.__getitem__) for figure in table[key])
    keys.save(str(path.with_suffix(".marisa")))
    path.with_suffix(".bin").write_bytes(array("B", (min(round(f * SCALE), 255) for f in figures)).tobytes())


def english_counts() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    rates = get_frequency_dict("en")
    known = {word.lower() for path in DICTIONARIES for word in lines(path)}
    return {w: rates[w] * 1e7 for w in known if rates.get(w, 0) > 1e-7 and regex.fullmatch("[a-z]{4,}", w)}


def main() -> None:
    lexicon = read_pairs("dakshina_lexicon")
    running = read_pairs("dakshina_frequent_words")
    aligned = align(lexicon, running)

    pairs = sorted({pair for path in aligned.values() for pair in path})
    symbols = {pair: chr(FIRST_PAIR + number) for number, pair in enumerate(pairs)}
    (FOLDER / "pairs.json").write_text(json.dumps(pairs, ensure_ascii=False) + "\n", encoding="utf-8")
    # Running text repeats its common words, which must not drown the rest.
    weights = {entry: lexicon[entry] + math.log2(1 + running[entry]) for entry in aligned}
    texts = [("".join(symbols[pair] for pair in path), weights[entry]) for entry, path in aligned.items()]
    write(FOLDER / "joint", kneser_ney(texts, PAIR_ORDER, 0.95))

    rates = count("hinglish", HINGLISH | {"dakshina_wiki": 0.2}).words
    hinglish = {word: rate for word, rate in rates.items() if word.isalpha()}
    write(FOLDER / "letters", kneser_ney(((w, 1) for w in hinglish), LETTER_ORDER, 0.9))

    # One table holds three kinds of key: a Hinglish word, an ENGLISH word, and a word with its spelling.
    counts = hinglish | {word.upper(): rate for word, rate in english_counts().items()}
    counts |= {" ".join(entry): weight for entry, weight in weights.items()}
    write(FOLDER / "counts", {key: [math.log1p(times)] for key, times in counts.items()})


if __name__ == "__main__":
    main()
