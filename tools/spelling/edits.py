"""Edit costs: learned from typo pairs, and mixed with the slips of a thumb on a phone keyboard."""

import math
from collections import Counter, defaultdict
from itertools import pairwise
from string import ascii_lowercase

from gb.language.spelling.channel import SPAN, Rules, differences

_ROWS = (("qwertyuiop", 0.0), ("asdfghjkl", 0.5), ("zxcvbnm", 1.5))
_KEYS = {key: (x + shift, y) for y, (row, shift) in enumerate(_ROWS) for x, key in enumerate(row)}
# Chances for each letter of a mistyped word.
_WRONG_KEY = 0.03
_EXTRA_KEY = 0.005
_MISSED_KEY = 0.008
_DOUBLED_KEY = 0.003
_SWAPPED_KEYS = 0.004
_ANY_KEY = 4e-5


def neighbours(key: str) -> dict[str, float]:
    """Where a thumb that misses `key` lands. Keys are taller than wide, so mostly in the same row."""
    x, y = _KEYS[key]
    weights = {k: math.exp(-((a - x) ** 2) - 1.5 * (b - y) ** 2) for k, (a, b) in _KEYS.items() if k != key}
    total = sum(weights.values())
    return {other: weight / total for other, weight in weights.items()}


def _slips() -> defaultdict[tuple[str, str], float]:
    chances: defaultdict[tuple[str, str], float] = defaultdict(float)
    chances["'", ""] = 0.1
    for key in ascii_lowercase:
        chances[key, ""] += _MISSED_KEY
        chances[key, key * 2] += _DOUBLED_KEY
        chances["^", "^" + key] += _ANY_KEY
        chances["'", key] += _ANY_KEY
        chances[key, key + "'"] += _ANY_KEY
        chances[key + "'", "'" + key] = chances["'" + key, key + "'"] = _SWAPPED_KEYS
        for other, share in neighbours(key).items():
            chances[key, other] += _WRONG_KEY * share + _ANY_KEY
            chances[key, key + other] += _EXTRA_KEY * share + _ANY_KEY
            chances[key, other + key] += _EXTRA_KEY * share
            chances[key + other, other + key] += _SWAPPED_KEYS
    return chances


def edit_chances(pairs: list[tuple[str, str]]) -> dict[tuple[str, str], float]:
    """From (typed, meant) pairs, the chance of each edit, with every amount of context that fits."""
    made: Counter[tuple[str, str]] = Counter()
    chances_to: Counter[str] = Counter()
    for typo, fix in pairs:
        typed, meant = f"^{typo}$", f"^{fix}$"
        chances_to.update(meant[i : i + n] for n in range(1, SPAN + 1) for i in range(len(meant) - n + 1))
        stretches = differences(typed, meant)
        joined = [(a[0], b[1], a[2], b[3]) for a, b in pairwise(stretches)]
        made.update(
            {
                (meant[a - left : b + right], typed[c - left : d + right])
                for a, b, c, d in stretches + joined
                for left in range(min(a, c, SPAN) + 1)
                for right in range(SPAN + 1)
                if b - a + left + right > 0 and max(b - a, d - c) + left + right <= SPAN
            }
        )
    return {edit: (count - 1) / (chances_to[edit[0]] + 40) for edit, count in made.items() if count > 1}


def learn_rules(pairs: list[tuple[str, str]]) -> Rules:
    """The cost of each edit, from (typo, fix) pairs and the keyboard."""
    chances = _slips()
    for edit, chance in edit_chances(pairs).items():
        chances[edit] += chance
    rules: Rules = {}
    for (meant, typed), chance in sorted(chances.items()):
        if chance > 1e-5:
            rules.setdefault(meant, {})[typed] = round(-math.log(chance), 1)
    return rules
