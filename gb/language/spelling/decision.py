"""Weighs the best fix against "meant as typed": a logistic model over a few pieces of evidence."""

import math
from operator import mul
from typing import NamedTuple

from gb.language.spelling.deliberate import Deliberate
from gb.language.spelling.model import UNSEEN, SpellingModel
from gb.language.spelling.ranking import Context, Guess
from gb.language.stretching import squeeze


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
    #: Hinglish around the word, which gives it many innocent readings.
    hindi_context: float
    #: Another spelling, or another form, of a Hindi word.
    hindi_form: float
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


WEIGHTS = Evidence(
    bias=3.1,
    score=0.46,
    cost=0.14,
    fit=-0.24,
    share=0.25,
    oddness=0.1,
    hindi_look=-0.73,
    hindi_name=-2.25,
    seen=-0.18,
    name=-2.05,
    hindi_context=-1.57,
    hindi_form=-1.08,
    hindi_fix=0.75,
    derived=-0.7,
    length=0.12,
    lead=0.34,
    trims=-1.25,
    doubling=1.09,
    apostrophe=-3.61,
)


def evidence(
    word: str,
    capital: bool,
    named: bool,
    guesses: list[Guess],
    context: Context,
    model: SpellingModel,
    deliberate: Deliberate,
) -> Evidence:
    best = guesses[0]
    as_english, as_hindi = model.novelty(word)
    hindi_look = (1 + math.tanh((as_hindi - as_english) / 4)) / 2
    # In plain English it would weigh nothing, and it is slow to find.
    hindi_form = context.hindi > 0.05 and (
        deliberate.is_hindi_variant(word) or deliberate.is_hindi_inflection(word)
    )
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
        hindi_context=context.hindi,
        hindi_form=hindi_form * context.hindi,
        hindi_fix=model.is_hindi(best.fix),
        derived=deliberate.is_derived(word),
        length=min(10, len(word)),
        lead=min([5.0, *(best.score - guess.score for guess in guesses[1:2])]),
        trims=len(best.fix) < len(word),
        doubling=squeeze(word) == squeeze(best.fix),
        apostrophe="'" in best.fix and "'" not in word,
    )


def margin(found: Evidence) -> float:
    """Log odds that the fix is right and wanted."""
    return math.fsum(map(mul, WEIGHTS, found))
