"""Builds the tables in data/spelling/, the same each time: `python -m tools.build_spelling`."""

import gzip
import json
import math
from array import array
from collections.abc import Iterable
from itertools import accumulate, chain

import marisa_trie

from gb.language.sounds import consonants, english_sound
from gb.language.spelling.confusions import load_confusions
from gb.language.spelling.index import BUCKETS, INDEXED, bucket, deletes
from gb.language.spelling.model import STEPS, TABLES, UNSEEN
from gb.language.vocabulary import WORDS
from tools.corpora import CORPORA, lines
from tools.spelling.counts import WORD, Counts, count_folder, letter_model
from tools.spelling.edits import learn_rules
from tools.spelling.mining import mine_typos
from tools.spelling.words import Words

_FLOOR = math.exp(UNSEEN)
# Typos from chat are repeated until they weigh about as much as the longer list of known ones.
_CHAT_WEIGHT = 3


def _write_logs(name: str, layout: str, rows: Iterable[tuple[str, Iterable[float]]]) -> None:
    packed = sorted((key, tuple(min(255, round(log * STEPS)) for log in logs)) for key, logs in rows)
    marisa_trie.RecordTrie(layout, packed).save(str(TABLES / f"{name}.marisa"))


def _write_words(words: Words, valid: set[str], unsaid: set[str]) -> None:
    """`unsaid` words are valid, but are left out of the index and so never suggested."""
    share = {w: (words.english.get(w, 0) + words.hinglish.get(w, 0)) / 2 for w in valid}
    # The index takes the first words, so a rare dictionary word goes before an equally rare name.
    ranked = sorted(valid, key=lambda w: (-share[w] * (10 if w in words.dictionary else 1), w))
    ranked = sorted(ranked[:INDEXED]) + sorted(ranked[INDEXED:])
    text = "".join(f"{word}\t{max(1, round(float(f'{share[word] * 1e9:.2g}')))}\n" for word in ranked)
    WORDS.write_bytes(gzip.compress(text.encode(), mtime=0))

    buckets: list[list[int]] = [[] for _ in range(BUCKETS)]
    for number, word in enumerate(ranked[:INDEXED]):
        if word in unsaid:
            continue
        keys = {*deletes(word), f"short {consonants(word)}"}
        if not words.is_hindi(word):
            keys.add(f"en {english_sound(word)}")
        for at in set(map(bucket, keys)):
            buckets[at].append(number)
    offsets = array("I", accumulate(map(len, buckets), initial=0))
    (TABLES / "index.bin").write_bytes(offsets.tobytes() + array("H", chain(*buckets)).tobytes())


def _write_pairs(english: Counts, hinglish: Counts, valid: set[str]) -> None:
    known = valid | {"."}
    singles = english.words + hinglish.words
    counts = {word: count for word, count in singles.items() if word in known}
    counts[""] = singles.total()
    pairs = english.pairs + hinglish.pairs
    confusions = load_confusions()
    for pair, count in pairs.items():
        first, second = pair.split()
        if count > 1 and first in known and second in known:
            # People write `its a` too. Take off the share that the right form explains.
            meant = [(f"{fix} {second}", chance) for fix, chance in confusions.get(first, ())]
            meant += [(f"{first} {fix}", chance) for fix, chance in confusions.get(second, ())]
            mistakes = sum(pairs[right] * math.exp(chance) for right, chance in meant if chance)
            counts[pair] = max(1, count // 10, round(count - mistakes))
    _write_logs("pairs", "B", ((key, [math.log(count)]) for key, count in counts.items()))


def main() -> None:
    rows = [line.split("\t") for line in lines(CORPORA / "typos" / "codespell.tsv")]
    typos = [(typo, fix) for typo, fix in rows if WORD.fullmatch(typo) and WORD.fullmatch(fix)]
    rules = learn_rules(typos)
    english, hinglish = count_folder("english"), count_folder("hinglish")
    words = Words(english.words, hinglish.words)
    valid = words.valid(rules, {typo for typo, _ in typos})
    rules = learn_rules(typos + _CHAT_WEIGHT * mine_typos(english.words, valid, words.english, rules))
    (TABLES / "edits.json.gz").write_bytes(gzip.compress(json.dumps(rules).encode(), mtime=0))

    # Spellings that live in the abusive corpora may be gaalis that no lexicon lists.
    abusive = hinglish.abusive
    unsaid = {word for word in valid - words.dictionary if abusive[word] > 0.75 * hinglish.words[word] > 0}
    _write_words(words, valid, {word for word in unsaid if words.is_hindi(word)})
    _write_pairs(english, hinglish, valid)
    _write_logs(
        "frequencies",
        "BB",
        (
            (word, [-math.log(max(_FLOOR, table.get(word, 0))) for table in (words.english, words.hinglish)])
            for word in valid | set(words.hinglish)
        ),
    )
    hindi = {word for word in valid if words.is_hindi(word)}
    _write_logs("english_letters", "BB", letter_model(valid - hindi).items())
    _write_logs("hindi_letters", "BB", letter_model(hindi).items())


if __name__ == "__main__":
    main()
