"""Words that stand for one another in chat, so that `kiraya` finds `rent`."""

from functools import cache

from gb.language.terms import Terms
from gb.shipped import read_lines


class Synonyms:
    """The lists of data/search/synonyms.txt and related.txt. A word in several groups does not join them."""

    def __init__(self, terms: Terms) -> None:
        self._key = terms.key
        self._by_word: dict[str, frozenset[str]] = {}
        self._by_key: dict[str, frozenset[str]] = {}
        self._related: dict[str, frozenset[str]] = {}
        for asked, told in (line.split(":") for line in read_lines("search/related.txt")):
            keys = frozenset(map(terms.key, told.split()))
            for word in asked.split():
                self._related[word] = self.related(word) | keys
        for group in map(str.split, read_lines("search/synonyms.txt")):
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

    def related(self, word: str) -> frozenset[str]:
        """The search terms that hint at a lower-case word: `kg` for `weight`, but not the reverse."""
        return self._related.get(word, frozenset())


@cache
def synonyms(terms: Terms) -> Synonyms:
    return Synonyms(terms)
