"""Ranks the words that a typo may stand for: a noisy channel, with a word of context on each side.

`teh` is one slip from both `the` and `ten`. Each scores by how common it is there, less the cost of its slip.
"""

import math
import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rapidfuzz.distance import OSA

from gb.language.habits import Habits
from gb.language.spelling import candidates
from gb.language.spelling.channel import cost, slip_cost
from gb.language.spelling.index import Index
from gb.language.spelling.model import TABLES, SpellingModel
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
_ROUGH_EDIT = 2.5
# The most that a word two edits away, and alike in no other way, adds to its prior in the rough score.
_FARTHER_AT_BEST = 2 * (_INITIAL_BONUS - _EXTRA_EDIT - _ROUGH_EDIT)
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


#: A rough score, the prior, the word, its edit distance, and what to take off its cost.
_Rough: TypeAlias = tuple[float, float, str, int, float]


def _british_first(typo: str, guesses: list[Guess]) -> list[Guess]:
    """Two spellings of one word are no rivals, and India writes the British one."""
    if guesses and "z" not in typo and _AMERICAN.search(fix := guesses[0].fix):
        british = _AMERICAN.sub(lambda found: _BRITISH[found[0]], fix)
        if any(guess.fix == british for guess in guesses):
            return [guesses[0]._replace(fix=british), *(g for g in guesses[1:] if g.fix != british)]
    return guesses


class Ranker:
    def __init__(self, vocabulary: Vocabulary, model: SpellingModel) -> None:
        self._counts = vocabulary.counts
        self._model = model
        self.index = Index(TABLES / "index.bin", self._counts)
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
        rough = self._shortlist(typo)
        costs = {}
        best = -math.inf
        for _, prior, word, distance, bonus in rough:
            limit = min(_MOST_COST, 4 + 2 * len(typo), prior - best + _BEAM)
            measure = slip_cost if distance == 1 else cost
            if (
                limit > 1 + 1.8 * distance
                and (price := measure(self._model.rules, typo, word, limit)) <= limit
            ):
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

    def _shortlist(self, typo: str) -> list[_Rough]:
        """Likeliest first."""
        alike = candidates.sound_alike(typo, self.index)
        shortened = candidates.same_consonants(typo, self.index)
        distances = candidates.close(typo, self.index)
        for word in alike + shortened:
            if word not in distances:
                distances[word] = OSA.distance(typo, word)
        distances.pop(typo, None)
        if len(typo) > 5 and 1 not in distances.values():
            rare = candidates.one_edit(typo, self._counts)
            distances.update((word, 1) for word in rare if word != typo and not self._model.is_hindi(word))
        rough, floor = self._roughly(typo, distances, alike, shortened, -math.inf)
        # Most farther words are too rare to come near the best so far, and need not even be read.
        least = int(math.exp((floor - _FARTHER_AT_BEST) / _PRIOR_WEIGHT))
        found = candidates.farther(typo, self.index, least)
        farther = {word: distance for word, distance in found.items() if distance and word not in distances}
        more, floor = self._roughly(typo, farther, alike, shortened, floor)
        return [entry for entry in sorted(rough + more, reverse=True)[:_MOST_SCORED] if entry[0] >= floor]

    def _roughly(
        self, typo: str, distances: dict[str, int], alike: list[str], shortened: list[str], floor: float
    ) -> tuple[list[_Rough], float]:
        """Scores the words, less those under the floor, which rises with the best score and is returned."""
        rough = []
        counts, initial = self._counts, typo[0]
        for word, distance in distances.items():
            bonus = _INITIAL_BONUS if word[0] == initial else 0.0
            if word in alike:
                bonus += _SOUND_BONUS
            # Someone who leaves out one vowel will leave out more.
            if word in shortened and len(word) - len(typo) == distance:
                bonus += _VOWEL_BONUS * distance
            else:
                bonus -= _EXTRA_EDIT * (distance - 1)
            prior = _PRIOR_WEIGHT * math.log(counts[word]) + bonus
            if (estimate := prior + bonus - _ROUGH_EDIT * distance) >= floor:
                rough.append((estimate, prior, word, distance, bonus))
                if estimate - _ROUGH_BEAM > floor:
                    floor = estimate - _ROUGH_BEAM
        return rough, floor
