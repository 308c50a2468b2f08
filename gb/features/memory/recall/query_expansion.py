"""The words that a search looks for, each with every form in which it may have been typed.

`tohfe` is sought as itself, as `tohfa` and `tohfon`, and less surely as `gift`. The index holds only hashes,
so forms are made here rather than by stemming what was stored.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gb.language.engine import Engine
from gb.language.neighbours import neighbours
from gb.language.sounds import english_sound, respell
from gb.language.stopwords import is_stop_word
from gb.language.stretching import squeeze, unstretch
from gb.language.synonyms import synonyms
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.language.vocabulary import Vocabulary

EXACT, _INFLECTED, _NEAR, _SYNONYM, _RELATED, _NEIGHBOUR = 1.0, 0.9, 0.85, 0.72, 0.55, 0.54
#: The endings of one word. The empty one makes its stem a word too.
_ENGLISH = (
    ["", *"s es ed ing er ers ment ion ions al ful ly".split()],
    "e es ed ing er ion ation al ive".split(),
    "y ies ied ying".split(),
)
_HINDI = ("a e i on iyan iya".split(), ["", *"a e i o on na ne ni ta te ti ya ye yi ega egi enge".split()])
_SHORTEST_STEM, _SHORTEST_SLIP, _SHORTEST_RUN = 3, 4, 5
_ALIKE = ("aeiouy", "cks", "st", "td", "bv", "gj", "mn")
#: Uses in a billion words, under which a word is as telling as can be, and over which it tells nothing.
_RARE, _COMMON = 3_000, 10_000_000
#: So many of the commonest words are everyday ones.
_EVERYDAY = 14_000
_LOOKS_ALIKE = 0.84


@dataclass
class Sought:
    """One word of a question."""

    #: In Roman letters.
    word: str
    #: How sure each search term is to stand for it.
    forms: dict[str, float]
    #: From 0 to 1: whether the question is about it, or only asks with it.
    topical: float
    #: From 0 to 1, in the language at large.
    rarity: float
    #: Terms one slip away, tried if the chat never typed the word.
    near: set[str] = field(default_factory=set)
    #: Once the chat's use of them is counted: its own weight in a score, and that of each form that it used.
    weight: float = 0.0
    weights: dict[str, float] = field(default_factory=dict)

    @property
    def equivalents(self) -> list[str]:
        """The terms that mean it, without those that only go with it."""
        return [term for term, sure in self.forms.items() if sure > _RELATED]

    @property
    def importance(self) -> float:
        """How much it counts against an answer to lack this word."""
        return self.topical * (0.15 + self.rarity)

    def found_in(self, words: Iterable[tuple[str, str]], terms: Terms) -> tuple[float, float]:
        """Find this word among a message's, and return the best match's score and how sure it is.

        Each of `words` is given as its search term, and as typed.
        """
        strengths = ((term, self._strength(term, typed, terms)) for term, typed in words)
        return max(
            ((sure * self.weights.get(t, self.weight), sure) for t, sure in strengths if sure), default=(0, 0)
        )

    def _strength(self, term: str, typed: str, terms: Terms) -> float:
        if term in self.forms:
            sure = self.forms[term]
            # Short terms are shared by unrelated words, such as `rent` and `rant`.
            if len(term) > 3 or sure in (_SYNONYM, _RELATED, _NEIGHBOUR):
                return sure
            return sure if _spelling(terms.roman(typed))[:2] == _spelling(self.word)[:2] else sure * 0.6
        if term in self.near:
            return _NEAR * (
                OSA.normalized_similarity(_spelling(terms.roman(typed)), _spelling(self.word)) >= 0.75
            )
        # One word inside another: `netlify` in `mynetlify`, or `2134` in `6e2134`.
        return _NEAR * (len(self.word) >= _SHORTEST_RUN and self.rarity > 0.6 and self.word in typed)


def _spelling(word: str) -> str:
    return squeeze(respell(word))


def _inflections(word: str, hindi: bool) -> Iterator[str]:
    for endings in _ENGLISH + _HINDI * hindi:
        for ending in endings:
            if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM:
                # So short a stem is often another word: `mom` in `momo`.
                yield from (
                    stem + other for other in endings if other or len(stem) > _SHORTEST_STEM or not hindi
                )


def slips(term: str) -> set[str]:
    """The terms with a letter more or less, two swapped, or one changed for its like. The first stays."""
    if len(term) < _SHORTEST_SLIP or not term.isalpha():
        return set()
    cuts = [(term[:at], term[at:]) for at in range(1, len(term) + 1)]
    return {
        *(a + letter + b for a, b in cuts for letter in ascii_lowercase),
        *(a + b[1:] for a, b in cuts),
        *(a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1),
        *(a + other + b[1:] for a, b in cuts for alike in _ALIKE if b and b[0] in alike for other in alike),
    }


@cache
def _everyday(vocabulary: Vocabulary) -> tuple[list[str], list[str]]:
    """Everyday words, commonest first, and how each sounds."""
    words = [word for word, count in vocabulary.counts.most_common(_EVERYDAY) if len(word) > 3]
    return words, list(map(english_sound, words))


def _spelt_by_ear(word: str, vocabulary: Vocabulary) -> str:
    """Return the everyday word that this one sounds or looks like, if any: `budget` for `bajat`."""
    (words, sounds), sound = _everyday(vocabulary), english_sound(word)
    if looks := process.extractOne(word, words, scorer=OSA.normalized_similarity, score_cutoff=_LOOKS_ALIKE):
        return "" if is_stop_word(looks[0]) else looks[0]
    alike = [other for other, its_sound in zip(words, sounds, strict=True) if its_sound == sound][:8]
    best = max(
        alike, key=lambda other: OSA.normalized_similarity(_spelling(other), _spelling(word)), default=""
    )
    long = len(sound) >= 3 or OSA.normalized_similarity(best, word) >= 0.6
    return best if long and not is_stop_word(best) else ""


def seek(typed: str, engine: Engine, topical: float = 1.0) -> Sought:
    """Expand a typed word into its inflections, synonyms and related words."""
    terms, counts = engine.terms, engine.vocabulary.counts
    word = terms.roman(typed).removesuffix("'s")
    word = unstretch(word, 1) if unstretch(word, 1) in counts else unstretch(word, 2)
    forms: dict[str, float] = {}
    if word.isalpha():
        hindi = engine.tagger.tag(tokenise(word)) == ["hi"]
        kin = [form for form in _inflections(word, hindi) if form in counts and not is_stop_word(form)]
        # Weakest first, so that a term which is also a synonym or an inflection keeps that strength.
        for form in (word, *kin):
            forms |= dict.fromkeys(synonyms(terms).related(form), _RELATED)
        near = [
            *neighbours(word, terms, hindi=hindi),
            *neighbours(word, terms, hindi=not hindi) * (word not in counts),
        ]
        forms |= dict.fromkeys((term for term in near if len(term) > 2), _NEIGHBOUR)
        if word not in counts and (meant := _spelt_by_ear(word, engine.vocabulary)):
            forms |= dict.fromkeys(synonyms(terms).keys(meant), _SYNONYM) | {terms.key(meant): _NEAR}
        for form in (word, *kin):
            if form == word or form in synonyms(terms):
                forms |= dict.fromkeys(synonyms(terms).keys(form), _SYNONYM)
        forms |= dict.fromkeys(map(terms.key, kin), _INFLECTED)
    forms |= {terms.key(word): EXACT, terms.key(typed): EXACT}
    uses = min(max(counts.get(word, 0), _RARE), _COMMON)
    return Sought(word, forms, topical, math.log(_COMMON / uses) / math.log(_COMMON / _RARE))
