"""Valid words that often stand where another was meant: `shell` for `she'll`, `loose` for `lose`."""

import math
from typing import NamedTuple

from gb.shipped import read_lines


class Confusion(NamedTuple):
    fix: str
    #: Log probability of the mistake; None if the typed form is hardly ever meant.
    chance: float | None


def load_confusions() -> dict[str, list[Confusion]]:
    confusions: dict[str, list[Confusion]] = {}
    for typed, fix, rate in map(str.split, read_lines("spelling/confusions.txt")):
        chance = None if rate == "always" else math.log(int(rate) / 1000)
        confusions.setdefault(typed, []).append(Confusion(fix, chance))
    return confusions
