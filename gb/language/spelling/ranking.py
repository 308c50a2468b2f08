"""Ranks the words that a typo may stand for: a noisy channel, with a word of context on each side."""

import math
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

# Common words are mistyped less often than their frequency suggests.
_PRIOR_WEIGHT = 0.7
_CONTEXT_WEIGHT = 0.9
_SOUND_BONUS = 1.5
_MOST_SCORED = 14
# A candidate this far behind the best is not worth costing exactly: context will not save it.
_BEAM = 6.0
_MOST_COST = 24.0
# A taught word counts as if the chat had written this many words in all.
_CHAT_WORDS = 50_000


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


class Ranker:
    def __init__(self, vocabulary: Vocabulary, model: Model) -> None:
        self._counts = vocabulary.counts
        self._model = model
        self.index = Index(TABLES / "index.bin", list(islice(self._counts, INDEXED)))
        self._costed = lru_cache(2048)(self._cost_candidates)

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
        return sorted(guesses, reverse=True)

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
        alike = set(candidates.sound_alike(typo, self.index))
        found = {*candidates.close(typo, self.index), *alike, *candidates.same_consonants(typo, self.index)}
        edits = {word: OSA.distance(typo, word) for word in found if word != typo}
        if len(typo) > 5 and min(edits.values(), default=2) > 1:
            edits.update((word, 1) for word in candidates.one_edit(typo, self._counts) if word != typo)
        # Exact costs are the slow part, so a rough score picks the few that deserve one.
        rough = []
        for word, distance in edits.items():
            bonus = _SOUND_BONUS * (word in alike)
            prior = _PRIOR_WEIGHT * math.log(self._counts[word]) + bonus
            rough.append((prior + bonus - 4 * distance + 1.5 * (word[0] == typo[0]), prior, word, bonus))
        costed = []
        best = -math.inf
        for _, prior, word, bonus in sorted(rough, reverse=True)[:_MOST_SCORED]:
            limit = min(_MOST_COST, prior - best + _BEAM)
            if limit > 2 and (price := cost(self._model.rules, typo, word, limit)) <= limit:
                costed.append((word, price - bonus))
                best = max(best, prior - price)
        return tuple(costed)
