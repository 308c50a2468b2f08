"""Chooses among the tagger's readings of a sentence, by what each would store.

In `bill 2600 tha, 600 Ravi ne diye, baaki maine`, the likeliest tags may not add up while the next do. So
readings that the feature refuses count for little, and those that come to the same thing add their weight.
"""

from collections import defaultdict
from collections.abc import Iterator

from gb.core.message_context import MessageContext
from gb.core.requests import Missing, Refusal, Request
from gb.dialogue import thresholds
from gb.dialogue.acting import require_clear
from gb.dialogue.answers import CONFIRMATION
from gb.understanding import tagger
from gb.understanding.heard import Heard
from gb.understanding.resolver import Reading, resolve

_REFUSED = "refused"


def _readings(heard: Heard, kind: type[Request]) -> Iterator[tuple[float, Reading[Request]]]:
    guess = heard.guess_of(kind.intent)
    for variant, probability in guess.variants:
        if (share := probability / (guess.probability or 1)) >= thresholds.WORTH_WEIGHING:
            as_variant = heard.taken_as(kind.intent, variant)
            for likelihood, spans in tagger.alternatives(kind.intent, heard.text, heard.words, variant):
                yield share * likelihood, resolve(as_variant, kind, spans)


def _outcome(ctx: MessageContext, reading: Reading[Request]) -> tuple[str, bool]:
    """Return what a reading would store or else ask, and whether it would store."""
    try:
        if reading.doubt:
            raise reading.doubt
        require_clear(ctx, reading.request)
        return ctx.services.registry.previews[type(reading.request)](ctx, reading.request), True
    except Missing as missing:
        # A question with ready answers is about something unsaid. Any other means that the parts do not fit.
        return missing.question if missing.choices else _REFUSED, False
    except Refusal:
        return _REFUSED, False


def best_reading(
    ctx: MessageContext, heard: Heard, kind: type[Request], *, confirm: bool = False
) -> Reading[Request]:
    """Return the reading with the likeliest outcome. Unless that stands out, or if `confirm`, ask first."""
    if kind not in ctx.services.registry.previews:
        return resolve(heard, kind)
    weights: dict[tuple[str, bool], float] = defaultdict(float)
    likeliest: dict[tuple[str, bool], Reading[Request]] = {}
    for weight, reading in sorted(_readings(heard, kind), key=lambda pair: -pair[0]):
        outcome = _outcome(ctx, reading)
        weights[outcome] += weight * (thresholds.ODDS_IF_REFUSED if outcome[0] == _REFUSED else 1)
        likeliest.setdefault(outcome, reading)
    if not weights:
        return resolve(heard, kind)
    preview, stores = best = max(weights, key=weights.__getitem__)
    is_likely = weights[best] >= thresholds.PLAUSIBLE and heard.probability(kind.intent) >= thresholds.SURE
    stands_out = is_likely and weights[best] >= thresholds.STANDS_OUT * sum(weights.values())
    if not stores or (stands_out and not confirm):
        return likeliest[best]
    question = f"Pakka nahi samjha, toh abhi nahi likha. Yeh sahi hai?\n{preview}"
    return Reading(likeliest[best].request, Missing(CONFIRMATION, question, ["Haan, likh do", "Nahi"]))


def offer(ctx: MessageContext, heard: Heard) -> Reading[Request] | None:
    """Find a whole request to confirm in a sentence that the classifier is unsure of, such as a story."""
    for kind in ctx.services.registry.previews:
        if heard.probability(kind.intent) >= thresholds.WORTH_OFFERING:
            reading = best_reading(ctx, heard, kind, confirm=True)
            if reading.request.stands_alone() and reading.doubt and reading.doubt.field == CONFIRMATION:
                return reading
    return None
