"""Ranks the words that a typo may stand for: a noisy channel, with a word of context on each side."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gb.language.habits import Habits
from gb.language.spelling import candidates
from gb.language.spelling.channel import cost
from gb.language.spelling.index import INDEXED, Index
from gb.language.spelling.model import TABLES, Model
from gb.language.vocabulary import Vocabulary

# Common words are mistyped a little less often than their frequency suggests.
_PRIOR_WEIGHT = 0.9
_CONTEXT_WEIGHT = 0.85
# Adjustments to the channel's cost, for what rules of three letters cannot see.
_SOUND_BONUS, _INITIAL_BONUS, _VOWEL_BONUS, _EXTRA_EDIT = 1.7, 0.5, 0.4, 0.8
# These reorder the few candidates that were costed: each letter that the fix adds, each edit past the
# first (edits come together), the same last letter, and a Hindi fix (the rules were learned from English).
_ADDED_LETTER, _LATER_EDIT, _FINAL_BONUS, _HINDI_BONUS = 0.9, 0.8, 0.5, 0.4
_STRETCH_COST = 2.0
_MOST_SCORED = 16
# A candidate this far behind the best is not worth costing exactly: context will not save it.
_BEAM = 6.5
_ROUGH_BEAM = 6.5
_MOST_COST = 24.0
# A taught word counts as if the chat had written this many words in all.
_CHAT_WORDS = 50_000
_BRITISH = {"or": "our", "iz": "is", "ter": "tre", "gram": "gramme"}
_AMERICAN = re.compile(
    r"(?<=...)(?:or(?=s?$|ite|ful|hood|able)|iz(?=[eia])|(?<=ea|en)ter(?=s?$)|gram(?=s?$))"
)


class Context(NamedTuple):
    """The neighbours are empty when there is nothing to learn from them."""

    before: str
    after: str
    #: The probability that the word is drawn from Hinglish rather than from English.
    hindi: float


class Guess(NamedTuple):
    score: float
    fix: str
    cost: float
    #: The part of the score that the neighbours gave.
    fit: float


def _british_first(typo: str, guesses: list[Guess]) -> list[Guess]:
    """Two spellings of one word are no rivals, and India writes the British one."""
    if guesses and "z" not in typo and _AMERICAN.search(fix := guesses[0].fix):
        british = _AMERICAN.sub(lambda found: _BRITISH[found[0]], fix)
        if any(guess.fix == british for guess in guesses):
            return [guesses[0]._replace(fix=british), *(g for g in guesses[1:] if g.fix != british)]
    return guesses


class Ranker:
    def __init__(self, vocabulary: Vocabulary, model: Model) -> None:
        self._counts = vocabulary.counts
        self._model = model
        self.index = Index(TABLES / "index.bin", list(islice(self._counts, INDEXED)))
        self._costed = lru_cache(1024)(self._cost_candidates)

    def rank(self, typo: str, context: Context, habits: Habits) -> list[Guess]:
        """Best first."""
        costs = dict(self._costed(typo))
        taught = habits.near(typo)
        for word in taught:
            if word != typo and word not in costs and OSA.distance(typo, word, score_cutoff=2) <= 2:
                costs[word] = min(_MOST_COST, cost(self._model.rules, typo, word))
        guesses = []
        for fix, price in costs.items():
            prior = self._model.frequency(fix, context.hindi)
            if count := taught.get(fix):
                prior = math.log(math.exp(prior) + min(count, 50) / _CHAT_WORDS)
            fit = _CONTEXT_WEIGHT * self.fit(fix, context, habits)
            guesses.append(
                Guess(_PRIOR_WEIGHT * prior + fit - price + habits.edit_bias(typo, fix), fix, price, fit)
            )
        return _british_first(typo, sorted(guesses, reverse=True))

    def as_typed(self, word: str, context: Context, habits: Habits) -> float:
        """The score of a valid word standing for itself."""
        prior = self._model.frequency(word, context.hindi)
        return _PRIOR_WEIGHT * prior + _CONTEXT_WEIGHT * self.fit(word, context, habits)

    def fit(self, word: str, context: Context, habits: Habits) -> float:
        """How much likelier the neighbours make `word`, as a log."""
        total = 0.0
        for first, second in ((context.before, word), (word, context.after)):
            if first and second:
                lift = self._model.lift(first, second)
                taught = habits.pair_count(first, second)
                total += max(lift, 1 + math.log1p(taught)) if taught else lift
        return total

    def _cost_candidates(self, typo: str) -> tuple[tuple[str, float], ...]:
        # Exact costs are the slow part, so a rough score picks the few that deserve one.
        rough = []
        for word, distance, bonus in self._candidates(typo):
            prior = _PRIOR_WEIGHT * math.log(self._counts[word]) + bonus
            rough.append((prior + bonus - 2.5 * distance, prior, word, distance, bonus))
        rough.sort(reverse=True)
        costs = {}
        best = -math.inf
        for estimate, prior, word, distance, bonus in rough[:_MOST_SCORED]:
            if estimate < rough[0][0] - _ROUGH_BEAM:
                break
            limit = min(_MOST_COST, 4 + 2 * len(typo), prior - best + _BEAM)
            if limit > 1 + 1.8 * distance and (price := cost(self._model.rules, typo, word, limit)) <= limit:
                costs[word] = price - bonus - self._resemblance(typo, word, distance)
                best = max(best, prior - price)
        costs.update(dict.fromkeys(candidates.unstretched(typo, self._counts), _STRETCH_COST))
        return tuple(costs.items())

    def _resemblance(self, typo: str, fix: str, distance: int) -> float:
        return (
            _LATER_EDIT * (distance - 1)
            - _ADDED_LETTER * max(0, len(fix) - len(typo))
            + _FINAL_BONUS * (fix[-1] == typo[-1])
            + _HINDI_BONUS * self._model.is_hindi(fix)
        )

    def _candidates(self, typo: str) -> Iterator[tuple[str, int, float]]:
        """Each with its edit distance, and what to take off its cost."""
        alike = set(candidates.sound_alike(typo, self.index))
        shortened = set(candidates.same_consonants(typo, self.index))
        found = alike.union(shortened, candidates.close(typo, self.index)) - {typo}
        distances = {word: OSA.distance(typo, word) for word in found}
        if len(typo) > 5 and min(distances.values(), default=2) > 1:
            rare = candidates.one_edit(typo, self._counts)
            distances.update((word, 1) for word in rare if word != typo and not self._model.is_hindi(word))
        for word, distance in distances.items():
            bonus = _SOUND_BONUS * (word in alike) + _INITIAL_BONUS * (word[0] == typo[0])
            # Someone who leaves out one vowel will leave out more.
            only_dropped = word in shortened and len(word) - len(typo) == distance
            yield (
                word,
                distance,
                bonus + (_VOWEL_BONUS * distance if only_dropped else -_EXTRA_EDIT * (distance - 1)),
            )
