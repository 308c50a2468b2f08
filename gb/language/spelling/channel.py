"""What it costs to type one string while meaning another (Brill and Moore's error model).

A cost is a negative natural log of a probability, given that the word holds a typo. `fone` for `phone`
costs one rule, `ph` typed as `f`, where plain edit distance would count two slips.
"""

import math
from collections import defaultdict
from functools import lru_cache
from typing import TypeAlias

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

#: Meant letters -> typed letters -> cost. `^` and `$` are the ends of the word.
Rules: TypeAlias = dict[str, dict[str, float]]

#: The most letters on either side of a rule.
SPAN = 3
# An alignment this far behind the best one at the same letter gets no further edits.
_BEAM = 5.0


@lru_cache(1)
def _pieces(typed: str) -> list[list[tuple[str, int]]]:
    """At each offset, the stretches that a rule may have produced, and their ends."""
    size = len(typed)
    return [[(typed[j:end], end) for end in range(j, min(j + SPAN, size) + 1)] for j in range(size + 1)]


def cost(rules: Rules, typo: str, fix: str, limit: float = 24.0) -> float:
    """The cheapest way to turn `fix` into `typo`; infinite if that is over `limit`."""
    meant, typed = f"^{fix}$", f"^{typo}$"
    pieces = _pieces(typed)
    # No rule can begin before the last few letters of what the strings start with in common.
    first = max(0, Prefix.similarity(meant, typed) - SPAN + 1)
    # From here on `meant` is the end of `typed`, so an alignment that is in step there is complete.
    tail, shift = len(meant) - Postfix.similarity(meant, typed), len(typed) - len(meant)
    # For each number of meant letters: the typed letters that they can account for, and at what cost.
    reached: defaultdict[int, dict[int, float]] = defaultdict(dict)
    reached[first][first] = 0.0
    best = math.inf
    for i in range(first, len(meant) + 1):
        if not reached:
            break
        if not (states := reached.pop(i, None)):
            continue
        ahead = meant[i : i + SPAN]
        worst = min(states.values()) + _BEAM
        for j, so_far in states.items():
            if i >= tail and j == i + shift:
                best = min(best, so_far)
                limit = min(limit, best)
                continue
            if so_far > limit or not ahead:
                continue
            here = typed[j : j + SPAN]
            if here[:1] == ahead[0] and so_far <= (row := reached[i + 1]).get(j + 1, limit):
                row[j + 1] = so_far
            # No rule is needed where the strings agree, and hardly any costs under 2.
            if here == ahead or so_far + 2 > limit or so_far > worst:
                continue
            for size in range(1, len(ahead) + 1):
                if options := rules.get(ahead[:size]):
                    for piece, end in pieces[j]:
                        if piece in options and (total := so_far + options[piece]) <= limit:
                            row = reached[i + size]
                            if total < row.get(end, math.inf):
                                row[end] = total
                                if i + size >= tail and end == i + size + shift:
                                    best = limit = total
    return best


def slip_cost(rules: Rules, typo: str, fix: str, limit: float = 24.0) -> float:
    """`cost` for words one edit apart, where the cheapest single rule stands in for the search."""
    meant, typed = f"^{fix}$", f"^{typo}$"
    shared, size = Prefix.similarity(meant, typed), len(meant)
    tail, shift = size - Postfix.similarity(meant, typed), len(typed) - size
    best = math.inf
    for start in range(max(0, tail - SPAN), shared + 1):
        for end in range(max(tail, start + 1), min(start + SPAN, size) + 1):
            if options := rules.get(meant[start:end]):
                price = options.get(typed[start : end + shift], math.inf)
                if price < best:
                    best = price
    if best == math.inf:
        return cost(rules, typo, fix, limit)
    return best if best <= limit else math.inf


def differences(typo: str, fix: str) -> list[tuple[int, int, int, int]]:
    """Each stretch that differs, as its start and end in `fix`, then in `typo`. A swap is one stretch."""
    found: list[tuple[int, int, int, int]] = []
    for tag, start, end, typed_start, typed_end in Levenshtein.opcodes(fix, typo).as_list():
        if tag == "equal":
            continue
        if found:
            first, last, typed_first, _ = found[-1]
            meant = fix[first:end]
            if last == start or (len(meant) == 2 and meant[::-1] == typo[typed_first:typed_end]):
                found[-1] = (first, end, typed_first, typed_end)
                continue
        found.append((start, end, typed_start, typed_end))
    return found


def edits_between(typo: str, fix: str) -> tuple[str, ...]:
    """Stable keys, `meant>typed`, of the edits: `("ei>ie",)` for `recieve` and `receive`."""
    typo, fix = typo.lower(), fix.lower()
    return tuple(f"{fix[a:b]}>{typo[c:d]}" for a, b, c, d in differences(typo, fix))
