"""Reads a request as a row of meanings, so that rules need not know its spelling, script or language."""

from collections import defaultdict
from collections.abc import Callable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gb.language.terms import Terms
from gb.language.tokens import Kind, Token, tokenise
from gb.shipped import DATA

#: Meanings that name nothing, and so are never part of what is asked about.
GRAMMAR = frozenset({"FILLER", "IS", "WAS", "OF", "KO", "TO", "WHAT", "ASK", "SHOW", "AUX", "YAAD", "RECALL"})
# Shorter keys are shared by too many unrelated words.
_SHORTEST_KEY, _SHORTEST_SLIP = 3, 5


class Meanings:
    def __init__(self, terms: Terms, is_word: Callable[[str], bool]) -> None:
        self.terms, self._is_word = terms, is_word
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        self._by_key: defaultdict[str, set[str]] = defaultdict(set)
        for line in (DATA / "talk" / "tasks.txt").read_text(encoding="utf-8").splitlines():
            meaning, *words = line.split()
            for word in words if meaning != "#" else ():
                self._by_word[word].add(meaning)
                self._by_key[terms.key(word)].add(meaning)
        self._long = [word for word in self._by_word if len(word) >= _SHORTEST_SLIP]

    def meanings(self, token: Token) -> frozenset[str]:
        word, key = token.word, self.terms.key(token.word[:40])
        if word in self._by_word or token.kind not in (Kind.LATIN, Kind.DEVANAGARI):
            return frozenset(self._by_word.get(word, ()))
        unusual = token.kind is Kind.DEVANAGARI or not self._is_word(word) or not set(word) & set("aeiou")
        if key in self._by_key and (
            unusual or len(key) >= _SHORTEST_KEY or word.replace("a", "aa") in self._by_word
        ):
            return frozenset(self._by_key[key])
        slip = unusual and process.extractOne(word, self._long, scorer=OSA.distance, score_cutoff=1)
        return frozenset(self._by_word[slip[0]] if slip else ())


class Wording:
    """Positions are indexes of tokens. One outside the text has no meaning."""

    def __init__(self, text: str, meanings: Meanings) -> None:
        self.text = text
        self.tokens = [token for token in tokenise(text) if token.kind is not Kind.EMOJI]
        self.meanings = [meanings.meanings(token) for token in self.tokens]
        self._all = frozenset().union(*self.meanings)

    def __len__(self) -> int:
        return len(self.tokens)

    def has(self, *meanings: str) -> bool:
        return not self._all.isdisjoint(meanings)

    def at(self, position: int, *meanings: str) -> bool:
        return 0 <= position < len(self) and not self.meanings[position].isdisjoint(meanings)

    def find(self, *meanings: str) -> int | None:
        return next((at for at in range(len(self)) if self.at(at, *meanings)), None)

    def skip(self, position: int, *meanings: str, step: int = 1) -> int:
        """The first position from here on that has none of these meanings."""
        while self.at(position, *meanings):
            position += step
        return position

    def slice(self, start: int, end: int, *trim: str) -> str:
        """These tokens as typed, less any at either end that have a `trim` meaning."""
        start, last = self.skip(start, *trim), self.skip(min(end, len(self)) - 1, *trim, step=-1)
        return self.text[self.tokens[start].start : self.tokens[last].end] if 0 <= start <= last else ""

    def content(self, *besides: str) -> list[Token]:
        """The words that name things."""
        return [token for at, token in enumerate(self.tokens) if not self.at(at, *GRAMMAR, *besides)]
