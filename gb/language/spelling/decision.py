"""Weighs the best fix against "meant as typed": a logistic model over a few pieces of evidence."""

import math
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gb.language.spelling.deliberate import Deliberate, is_shorthand
from gb.language.spelling.model import UNSEEN, Model
from gb.language.spelling.ranking import Context, Guess
from gb.language.spelling.sounds import consonants


class Evidence(NamedTuple):
    bias: float
    #: The fix's score in the ranking.
    score: float
    #: The cost of its edits.
    cost: float
    #: Log of the share that the fix holds among all candidates.
    share: float
    #: How unlike any word or name the typed letters are.
    oddness: float
    #: How often the typed form itself was seen.
    seen: float
    #: A capital that the start of a sentence does not explain.
    name: float
    hindi_context: float
    #: Another spelling, or another form, of a Hindi word.
    hindi_form: float
    hindi_fix: float
    derived: float
    run_together: float
    short: float


WEIGHTS = Evidence(0, 0.5, 0, 1.5, 0.3, -0.3, -3, -1, -3, -1, -2, -2, -1)


def is_style(word: str, fix: str, deliberate: Deliberate) -> bool:
    """Whether the difference is one that people choose, however likely the fix."""
    if is_shorthand(word, fix) or fix == word + "g" or fix.replace("'", "") == word.replace("'", "") == fix:
        return True
    # Hindi has no one spelling: only a slip of the finger can be wrong, and vowels prove none.
    return deliberate.is_hindi(fix) and (
        consonants(word) == consonants(fix)
        or OSA.distance(word, fix) > 1
        or deliberate.is_hindi_variant(word)
    )


def evidence(
    word: str, named: bool, guesses: list[Guess], context: Context, model: Model, deliberate: Deliberate
) -> Evidence:
    best = guesses[0]
    hindi_form = deliberate.is_hindi_variant(word) or deliberate.is_hindi_inflection(word)
    return Evidence(
        bias=1.0,
        score=best.score,
        cost=best.cost,
        share=-math.log(sum(math.exp(guess.score - best.score) for guess in guesses)),
        oddness=-model.novelty(word),
        seen=model.frequency(word, context.hindi) - UNSEEN,
        name=named,
        hindi_context=context.hindi,
        hindi_form=hindi_form * context.hindi,
        hindi_fix=deliberate.is_hindi(best.fix),
        derived=deliberate.is_derived(word),
        run_together=deliberate.run_together(word),
        short=max(0, 6 - len(word)),
    )


def margin(found: Evidence) -> float:
    """Log odds that the fix is right and wanted."""
    return sum(weight * value for weight, value in zip(WEIGHTS, found, strict=True))
