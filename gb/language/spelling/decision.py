"""Weighs the best fix against "meant as typed", with small boosted trees over the evidence.

`bhia` is a swap away from a very common word, and looks like no word itself, so it is a typo. `thenks` has
another vowel, as playful spellings do, so it is not. `tools/tune_spelling.py` fits the trees on real chat.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gb.language.habits import Habits
from gb.language.indian import other_language_odds
from gb.language.spelling.deliberate import Deliberate
from gb.language.spelling.model import TABLES, UNSEEN, SpellingModel
from gb.language.spelling.ranking import Context, Guess
from gb.language.spelling.slips import slip
from gb.language.stretching import squeeze

TREES = TABLES / "decision.npz"
DEPTH = 6
#: Log odds, from how much rarer typos are among the forms that a chat repeats.
_TYPED_BEFORE = -1.3
#: Set by judgement, since the rows that the trees were fitted on lack these.
_USED_FIX, _STRANGE_TALK = 0.3, -1.0


class Evidence(NamedTuple):
    """What is known of a word and its best fix, besides the kind of slip."""

    #: The fix's score in the ranking.
    score: float
    #: The cost of its edits.
    cost: float
    #: The part of the score that the neighbouring words gave.
    fit: float
    #: Log of the share that the fix holds among all candidates.
    share: float
    #: How unlike any word or name the typed letters are.
    oddness: float
    #: From 0 to 1, how much more they resemble Hindi than English.
    hindi_look: float
    #: The same, for a word with a capital.
    hindi_name: float
    #: How often the typed form itself was seen.
    seen: float
    #: A capital that the start of a sentence does not explain.
    name: float
    #: Hinglish around the word, which gives it many innocent readings.
    hindi_context: float
    hindi_fix: float
    derived: float
    #: Letters typed, up to ten: a long word is seldom near another by chance.
    length: float
    #: The fix's lead over the next candidate.
    lead: float
    #: The fix drops letters, as it would from a name or a coinage built on a known word.
    trims: float
    #: The fix only doubles or undoubles letters.
    doubling: float
    #: The fix also adds an apostrophe, which the writer may not want.
    apostrophe: float
    as_english: float
    as_hindi: float
    #: How much less like a word the typed letters are than the fix's.
    less_wordlike: float
    fix_frequency: float
    other_language: float
    #: How many Hindi verbs are known in the same form.
    verb_analogies: float
    #: Log probability of the Hindi word that it would be with one more vowel: `thoda`, for `thda`.
    fuller_hindi: float


def evidence(
    word: str,
    capital: bool,
    named: bool,
    guesses: list[Guess],
    context: Context,
    model: SpellingModel,
    deliberate: Deliberate,
) -> tuple[float, ...]:
    best = guesses[0]
    as_english, as_hindi = model.novelty(word)
    hindi_look = (1 + math.tanh((as_hindi - as_english) / 4)) / 2
    found = Evidence(
        score=best.score,
        cost=best.cost,
        fit=best.fit,
        share=-math.log(sum(math.exp(guess.score - best.score) for guess in guesses)),
        oddness=-max(as_english, as_hindi),
        hindi_look=hindi_look,
        hindi_name=hindi_look * capital,
        seen=model.frequency(word, context.hindi) - UNSEEN,
        name=named,
        hindi_context=context.hindi,
        hindi_fix=model.is_hindi(best.fix),
        derived=deliberate.is_derived(word),
        length=min(10, len(word)),
        lead=min([5.0, *(best.score - guess.score for guess in guesses[1:2])]),
        trims=len(best.fix) < len(word),
        doubling=squeeze(word) == squeeze(best.fix),
        apostrophe="'" in best.fix and "'" not in word,
        as_english=as_english / (len(word) + 1),
        as_hindi=as_hindi / (len(word) + 1),
        less_wordlike=max(model.novelty(best.fix)) - max(as_english, as_hindi),
        fix_frequency=model.frequency(best.fix, context.hindi),
        other_language=other_language_odds(word),
        verb_analogies=deliberate.verbs.analogies(word),
        fuller_hindi=deliberate.fuller_hindi(word),
    )
    return (*found, *slip(word, best.fix))


class Forest(NamedTuple):
    """All the trees' nodes as arrays. A leaf leads to itself, so every tree can take a step at once."""

    roots: NDArray[np.intp]
    feature: NDArray[np.intp]
    #: For a leaf, its value.
    threshold: NDArray[np.float64]
    #: For each node, the next one if the feature is at most the threshold, and the next if it is more.
    following: NDArray[np.intp]


@cache
def _forest() -> Forest:
    with np.load(TREES) as arrays:
        return Forest(**arrays)


def margin(found: tuple[float, ...]) -> float:
    """Log odds that the fix is right and wanted, in a chat of which nothing is known."""
    forest, values = _forest(), np.array(found, float)
    at = forest.roots
    for _ in range(DEPTH):
        at = forest.following[2 * at + (values[forest.feature[at]] > forest.threshold[at])]
    return float(forest.threshold[at].sum())


def in_this_chat(word: str, fix: str, habits: Habits) -> float:
    """What the chat's own past adds to that."""
    before = _TYPED_BEFORE * math.sqrt(min(habits.typed_before(word), 4))
    return before + _USED_FIX * habits.uses(fix) + _STRANGE_TALK * habits.strangeness()
