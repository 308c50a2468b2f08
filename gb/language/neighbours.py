"""Words that mean much the same as another, in Hindi or English, as `tools.build_neighbours` finds them."""

from functools import cache

import marisa_trie

from gb.language.terms import Terms
from gb.shipped import DATA

TABLE = DATA / "search" / "neighbours.marisa"


@cache
def _table() -> marisa_trie.BytesTrie:
    return marisa_trie.BytesTrie().mmap(str(TABLE))


def neighbours(word: str, terms: Terms, *, hindi: bool) -> list[str]:
    """The search terms of a lower-case word's neighbours. A Hindi word is found by its sound."""
    found = _table().get(f"hi {terms.key(word)}" if hindi else word)
    return found[0].decode().split() if found else []
