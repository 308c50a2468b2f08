"""Decides which of the words that people wrote are valid, and how frequent each is."""

import math
from collections import Counter, defaultdict
from pathlib import Path

from rapidfuzz.distance import OSA

from gb.language.spelling.channel import Rules, cost
from gb.language.spelling.index import deletes
from tools.corpora import CORPORA, lines
from tools.spelling.counts import WORD

_DICTIONARIES = [Path(f"/usr/share/dict/{name}-english-large") for name in ("american", "british")]


class Words:
    """`english` and `hinglish` give the probability of every word seen, valid or not."""

    def __init__(self, english: Counter[str], hinglish: Counter[str]) -> None:
        import wordfreq

        self._english_counts, self._hinglish_counts = english, hinglish
        listed = {word.lower() for path in _DICTIONARIES for word in lines(path)}
        self._web = {w: p for w, p in wordfreq.get_frequency_dict("en").items() if WORD.fullmatch(w)}
        # Possessives are recognised by rule; only those as common as `it's` need a place.
        self.dictionary = {
            w for w in listed if WORD.fullmatch(w) and (not w.endswith("'s") or self._web.get(w, 0) > 3e-6)
        }
        self.english = _mix((self._web, 0.7), (_shares(english), 0.3))

        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for line in lines(CORPORA / "translit" / "dakshina_lexicon.tsv"):
            native, roman, writers = line.split("\t")
            if WORD.fullmatch(roman):
                spellings[native][roman] += int(writers)
        native_shares = wordfreq.get_frequency_dict("hi")
        romanised: defaultdict[str, float] = defaultdict(float)
        #: The other spellings of the same Hindi word.
        self._variants: defaultdict[str, set[str]] = defaultdict(set)
        for native, counts in spellings.items():
            for roman, count in counts.items():
                romanised[roman] += native_shares.get(native, 3e-7) * count / counts.total()
                self._variants[roman].update(counts)
        self.hinglish = _mix((_shares(hinglish), 0.75), (romanised, 0.15), (self.english, 0.1))

    def is_hindi(self, word: str) -> bool:
        return self.hinglish.get(word, 0) > 3 * self.english.get(word, 0)

    def valid(self, rules: Rules, known_typos: set[str]) -> set[str]:
        """The dictionary, and the words in real use that are not just a commoner word mistyped."""
        in_use = {word for word, share in self._web.items() if share > 1e-7} | set(self._variants)
        in_use |= {word for word, count in self._english_counts.items() if count >= 8}
        in_use |= {word for word, count in self._hinglish_counts.items() if count >= 2}
        common: defaultdict[str, list[str]] = defaultdict(list)
        for word in self.dictionary:
            if self.english.get(word, 0) > 5e-7:
                for key in deletes(word):
                    common[key].append(word)
        valid = set(self.dictionary)
        for word in in_use - self.dictionary:
            if not WORD.fullmatch(word) or word.endswith("'s"):
                continue
            if word in known_typos and self._hinglish_counts[word] < 5 and word not in self._variants:
                continue
            near = {other for key in deletes(word) for other in common.get(key, ())}
            if not any(self._is_typo_of(word, other, rules) for other in near):
                valid.add(word)
        return valid

    def _is_typo_of(self, word: str, other: str, rules: Rules) -> bool:
        ratio = self.english.get(word, 0) / self.english[other]
        if ratio > 0.08 or OSA.distance(word, other, score_cutoff=2) > 2:
            return False
        # The lexicon also holds misspelt English loans, which stand beside the right spelling.
        loan = other in self._variants.get(word, ()) and len(other) > 4
        mostly_english = self._english_counts[word] > 10 + 10 * self._hinglish_counts[word]
        if word in self._variants and not loan and not mostly_english:
            return False
        # Short strings are often words of their own, and long ones rarely.
        allowance = 60 if len(word) > 6 else 6 if len(word) > 4 else 0.6
        expected = allowance * math.exp(-cost(rules, word, other, 11.0))
        hinglish_ratio = (self._hinglish_counts[word] - 1) / (self._hinglish_counts[other] + 5)
        return ratio < expected and hinglish_ratio < min(0.5, 20 * expected)


def _shares(counts: Counter[str]) -> dict[str, float]:
    """Half a count is taken off, since words seen once are commoner in a corpus than outside it."""
    total = counts.total()
    return {word: (count - 0.5) / total for word, count in counts.items() if WORD.fullmatch(word)}


def _mix(*parts: tuple[dict[str, float], float]) -> dict[str, float]:
    mixed: defaultdict[str, float] = defaultdict(float)
    for shares, weight in parts:
        for word, share in shares.items():
            mixed[word] += weight * share
    return dict(mixed)
