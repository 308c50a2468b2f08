"""Tags each word as Hindi or English, in context, and tells which of them a message is in.

Every Latin word has a lean: log odds of Hindi against English, from a table or, for an unknown word, from
its letters. A strong lean settles it. A weak one is moved by the words around it: `main` is Hindi in
`main ghar pe hu` and English in `the main road`. tools/build_languages.py makes the tables.

In a message in another Indian language (see indian.py), all but the English words are "other".
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import regex
from unidecode import unidecode

from gb.language import indian
from gb.language.stopwords import listed_in
from gb.language.stretching import unstretch
from gb.language.tokens import Kind, Token
from gb.language.weights import FOLDER, Weights, letter_runs
from gb.messages import Language
from gb.shipped import word_sets

TABLE = FOLDER / "keys.marisa", FOLDER / "weights.bin"
#: No context overturns a lean this strong.
SURE = 4.5

# How much each kind of context counts.
_NEIGHBOUR = 0.5
_NEARBY = 2.0
_PAIR = 2.2
#: Words on each side that count as nearby.
_REACH = 4
#: Hinglish is full of English words, and English has no Hindi ones: an even mix points to Hindi.
_HINDI_PULL = 0.1
#: A message with no sure Hindi word, and votes adding up to this or less, is plain English.
_PLAIN_VOTES = -3.0
_PLAIN = 3.0

_LONGEST_WORD = 32
#: After a number, these make an ordinal or a measure: `3rd`, `5pm`, `10km`.
_UNITS = {"st", "nd", "rd", "th", "am", "pm", "km", "cm", "mm", "kb", "mb", "gb", "kg", "ml", "hr", "rs"}
#: Enough letters to judge a word with digits by: `2din`, `iphone13`.
_SPELT = regex.compile(r"[a-z]{3,}")


def in_other_language(tokens: Sequence[Token], tags: Sequence[Language]) -> bool:
    """Whether the tagger took the message for another Indian language."""
    return "other" in tags and any(
        tag == "other" and token.kind is Kind.LATIN for token, tag in zip(tokens, tags, strict=True)
    )


def language_of(tokens: Sequence[Token]) -> Language | None:
    """Tell a message's language by its marker words. Hinglish borrows, so a Hindi one counts double."""
    english, hindi = _markers()
    lean = sum(2 * (t.kind is Kind.DEVANAGARI or t.word in hindi) - (t.word in english) for t in tokens)
    return "hi" if lean > 0 else "en" if lean else None


@cache
def _markers() -> tuple[set[str], set[str]]:
    lists = word_sets("language/markers.toml")
    english = {*listed_in("english"), *lists["english"]}
    hindi = {*listed_in("hinglish"), *lists["hindi"]}
    return english.difference(hindi, lists["both"]), hindi.difference(english, lists["both"])


def _is_measure(word: str) -> bool:
    return word[-2:] in _UNITS and word[:-2].isdecimal()


class Tagger:
    def __init__(self) -> None:
        self._weights = Weights(*TABLE)
        self._lean = lru_cache(maxsize=8_000)(self._find_lean)

    def tag(self, tokens: Sequence[Token]) -> list[Language]:
        """One language for each token. Bare numbers, links, emoji and other scripts are "other"."""
        tags: list[Language] = ["other"] * len(tokens)
        places, words, leans = [], [], []
        # totals[i] sums the votes of the first i words, so any window costs one subtraction.
        totals = [0.0]
        elsewhere = 0.0
        latin, devanagari, lean_of = Kind.LATIN, Kind.DEVANAGARI, self._lean
        for place, token in enumerate(tokens):
            if token.kind is latin:
                lean, vote, evidence = lean_of(token.word[:_LONGEST_WORD])
                elsewhere += evidence
            elif token.kind is devanagari:
                lean, vote = SURE, 1.0
            elif token.kind is Kind.NUMERIC and _is_measure(token.word):
                # Both languages use these, so they say nothing about their neighbours.
                lean, vote = -SURE, 0.0
            elif token.kind is Kind.NUMERIC and (spelt := _SPELT.search(token.word)):
                lean, vote, _ = lean_of(spelt[0][:_LONGEST_WORD])
            else:
                continue
            places.append(place)
            words.append(token.word)
            leans.append(lean)
            totals.append(totals[-1] + vote)
        plain = _PLAIN if totals[-1] <= _PLAIN_VOTES and max(leans) < SURE else 0.0
        for at, lean in enumerate(leans):
            if -SURE < lean < SURE:
                lean += self._context(words, totals, at) - plain
            tags[places[at]] = "hi" if lean > 0 else "en"
        if elsewhere >= indian.ENOUGH:
            self._mark_other(tokens, tags)
        return tags

    def _mark_other(self, tokens: Sequence[Token], tags: list[Language]) -> None:
        evidence = {t.word: self._lean(t.word[:_LONGEST_WORD])[2] for t in tokens if t.kind is Kind.LATIN}
        # Saying a word again is no new evidence.
        if sum(evidence.values()) < indian.ENOUGH:
            return
        for place, token in enumerate(tokens):
            if token.kind is Kind.LATIN and (tags[place] == "hi" or evidence[token.word] > 0):
                tags[place] = "other"

    def _context(self, words: list[str], totals: list[float], at: int) -> float:
        count = len(words)
        if count == 1:
            return 0.0
        own = totals[at + 1] - totals[at]
        first, last = max(at - _REACH, 0), min(at + _REACH + 1, count)
        nearby = (totals[last] - totals[first] - own) / (last - first - 1)
        neighbours = pairs = 0.0
        if at:
            neighbours += totals[at] - totals[at - 1]
            pairs += self._weights.get(f"{words[at - 1]} {words[at]}") or 0.0
        if at + 1 < count:
            neighbours += totals[at + 2] - totals[at + 1]
            pairs += self._weights.get(f"{words[at]} {words[at + 1]}") or 0.0
        # A Hindi sentence takes in single English words, so only an English stretch claims its words.
        return _NEIGHBOUR * neighbours + _NEARBY * min(nearby + _HINDI_PULL, 0.0) + _PAIR * pairs

    def _find_lean(self, word: str) -> tuple[float, float, float]:
        """The word's lean, its vote (-1 to 1) on its neighbours, and its evidence of another language."""
        word = unidecode(word).lower()
        forms = dict.fromkeys((word, unstretch(word, 2), plainest := unstretch(word, 1)))
        known = [lean for lean in map(self._weights.get, forms) if lean is not None]
        lean = max(known, key=abs) if known else self._weights.total(letter_runs(plainest))
        return lean, math.copysign(min(abs(lean) / SURE, 1.0) ** 2, lean), indian.evidence(word)
