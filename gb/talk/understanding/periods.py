"""The period slot: finds a stretch of the past in a sentence."""

from typing import NamedTuple

import regex

_UNITS = {"d": "din|days?", "w": "haft[ae]|weeks?", "m": "mahin[ae]|months?", "y": "saal|years?"}
_LEAD = r"\b(?:(?:is|this|pichh?le|last|past) )?(?:(\d+) )?"


class SaidPeriod(NamedTuple):
    """A period and where it was typed."""

    start: int
    end: int
    #: As a command takes it, for `gb.statistics.periods.parse`.
    name: str


def find_period(text: str) -> SaidPeriod | None:
    for unit, words in _UNITS.items():
        if match := regex.search(rf"{_LEAD}(?:{words})\b", text, regex.IGNORECASE):
            return SaidPeriod(*match.span(), f"{match[1] or 1}{unit}")
    match = regex.search(r"\b(?:aaj|today|kal|yesterday)\b", text, regex.IGNORECASE)
    return SaidPeriod(*match.span(), match[0].lower()) if match else None
