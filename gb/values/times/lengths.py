"""Numbers and lengths of time, from their symbols: "sawa do", "dedh ghanta", "1h 30m"."""

from collections.abc import Iterator

from gb.values.times.when import MAX_SECONDS, Doubt, Unsure
from gb.values.times.words import compiled

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}
SECONDS |= {"month": 30 * 86400, "year": 365 * 86400}
_SHIFTS = {"sawa": 0.25, "sadhe": 0.5, "paune": -0.25}

UNIT = rf"(?:{'|'.join(SECONDS)}) "
WHOLE = r"(?:=[2-5]0 =[1-9] |[#=]\d+ |do )"
_AMOUNT = (
    rf"(?:(?:sawa |sadhe |paune )?(?:{WHOLE}(?:and a half )?|[#=]\d+\.\d+ |maybe5 )"
    r"|(?:a )?couple (?:of )?|sawa |paune |(?:a )?half (?:a )?|a )"
)
LENGTH = rf"(?:{_AMOUNT}{UNIT}(?:and a half |and (?={_AMOUNT}{UNIT}))?){{1,4}}"


def amount_of(symbols: str) -> float:
    words = symbols.split()
    named = {"do": 2.0, "couple": 2.0, "maybe5": 7.0}
    numbers = [named.get(word) or float(word[1:]) for word in words if word in named or word[0] in "#="]
    if "half" in words:
        return sum(numbers) + 0.5
    return (sum(numbers) if numbers else 1) + _SHIFTS.get(words[0], 0)


def lengths_of(symbols: str) -> Iterator[tuple[float, str]]:
    """Yield each amount with its unit: (1, "hour") and (30, "minute") for `#1 hour #30 minute `."""
    for amount, unit, half in compiled(rf"({_AMOUNT})({UNIT})(and a half )?").findall(symbols):
        yield amount_of(amount) + 0.5 * bool(half), unit.strip()


def seconds_of(symbols: str) -> int:
    seconds = round(sum(amount * SECONDS[unit] for amount, unit in lengths_of(symbols)))
    if seconds > MAX_SECONDS:
        raise Unsure(Doubt.TOO_FAR)
    return seconds
