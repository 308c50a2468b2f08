"""Finds typo pairs in chat, whose slips differ from those in the lists of known misspellings."""

import math
from collections.abc import Container, Iterable, Mapping

from gb.language.spelling.candidates import one_edit
from gb.language.spelling.channel import Rules, cost
from gb.language.stretching import is_playful


def mine_typos(
    written: Iterable[str], valid: Container[str], shares: Mapping[str, float], rules: Rules
) -> list[tuple[str, str]]:
    """Each unknown word that one common word, a single edit away, explains far better than any other."""
    common = {word for word, share in shares.items() if share > 5e-6 and word in valid}
    pairs = []
    for word in sorted(written):
        if (
            word in valid
            or not (3 < len(word) < 16 and word.isascii() and word.isalpha())
            or is_playful(word)
        ):
            continue
        chances = {
            fix: shares[fix] * math.exp(-cost(rules, word, fix))
            for fix in sorted(set(one_edit(word, common)))
        }
        total = sum(chances.values())
        pairs += [(word, fix) for fix, chance in chances.items() if chance > max(0.7 * total, 1e-9)]
    return pairs
