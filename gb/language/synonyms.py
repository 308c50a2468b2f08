"""Words that stand for one another in chat, so that `kiraya` finds `rent`."""

from functools import cache

from gb.language.terms import Terms
from gb.shipped import DATA


class Synonyms:
    """The groups of data/search/synonyms.txt. A word may be in several, which does not join them."""

    def __init__(self, terms: Terms) -> None:
        self._key = terms.key
        self._by_word: dict[str, frozenset[str]] = {}
        self._by_key: dict[str, frozenset[str]] = {}
        lines = (DATA / "search" / "synonyms.txt").read_text(encoding="utf-8").splitlines()
        for group in (line.split() for line in lines if not line.startswith("#")):
            keys = frozenset(map(terms.key, group))
            for word in group:
                self._by_word[word] = self._by_word.get(word, keys) | keys
                self._by_key[terms.key(word)] = self._by_key.get(terms.key(word), keys) | keys

    def __contains__(self, word: str) -> bool:
        """Whether it is listed in just this spelling."""
        return word in self._by_word

    def keys(self, word: str) -> frozenset[str]:
        """The search terms of a lower-case word and of its synonyms."""
        # Unrelated words can share a key, so a listed spelling keeps to its own groups.
        key = self._key(word)
        return self._by_word.get(word) or self._by_key.get(key) or frozenset({key})


@cache
def synonyms(terms: Terms) -> Synonyms:
    return Synonyms(terms)
