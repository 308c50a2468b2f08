"""Weighs the best fix against "meant as typed": a logistic model over a few pieces of evidence."""

import math
from typing import NamedTuple

from gb.language.spelling.deliberate import Deliberate
from gb.language.spelling.model import UNSEEN, Model
from gb.language.spelling.ranking import Context, Guess


class Evidence(NamedTuple):
    bias: float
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
    #: Hinglish around a short word, which has many innocent readings.
    hindi_context: float
    #: Another spelling, or another form, of a Hindi word.
    hindi_form: float
    hindi_fix: float
    derived: float
    short: float


WEIGHTS = Evidence(
    bias=5.27,
    score=0.42,
    cost=0.07,
    fit=-0.18,
    share=2.63,
    oddness=0.1,
    hindi_look=-1.44,
    hindi_name=-2.13,
    seen=-0.16,
    name=-2.23,
    hindi_context=-2.23,
    hindi_form=-0.96,
    hindi_fix=1.49,
    derived=-0.42,
    short=0.11,
)


def evidence(
    word: str,
    capital: bool,
    named: bool,
    guesses: list[Guess],
    context: Context,
    model: Model,
    deliberate: Deliberate,
) -> Evidence:
    best = guesses[0]
    as_english, as_hindi = model.novelty(word)
    hindi_look = (1 + math.tanh((as_hindi - as_english) / 4)) / 2
    hindi_form = deliberate.is_hindi_variant(word) or deliberate.is_hindi_inflection(word)
    return Evidence(
        bias=1.0,
        score=best.score,
        cost=best.cost,
        fit=best.fit,
        share=-math.log(sum(math.exp(guess.score - best.score) for guess in guesses)),
        oddness=-max(as_english, as_hindi),
        hindi_look=hindi_look,
        hindi_name=hindi_look * capital,
        seen=model.frequency(word, context.hindi) - UNSEEN,
        name=named,
        hindi_context=context.hindi * max(1, 10 - len(word)) / 5,
        hindi_form=hindi_form * context.hindi,
        hindi_fix=model.is_hindi(best.fix),
        derived=deliberate.is_derived(word),
        short=max(0, 6 - len(word)),
    )


def margin(found: Evidence) -> float:
    """Log odds that the fix is right and wanted."""
    return sum(weight * value for weight, value in zip(WEIGHTS, found, strict=True))
