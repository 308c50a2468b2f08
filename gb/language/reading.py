"""Counts the words, and pairs of words, of a text that a chat is to learn. Devanagari is romanised."""

from collections import Counter
from collections.abc import Sequence

from gb.language.engine import Engine
from gb.language.tokens import Kind, Token

_LONGEST = 40
# People spell a Hindi word in several ways, and none of the likely ones is a typo.
_SPELLINGS = 3
# Past this many distinct pairs, those seen once are dropped, which bounds memory for any size of text.
_MOST_PAIRS = 400_000


class Reading:
    """The counts of words and word pairs in the text read so far."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._variants: set[str] = set()
        self.words: Counter[str] = Counter()
        self.pairs: Counter[tuple[str, str]] = Counter()

    def add(self, text: str, tokens: Sequence[Token]) -> None:
        before, end = "", 0
        for token in tokens:
            word = token.word if token.kind is Kind.LATIN else ""
            if token.kind is Kind.DEVANAGARI and (
                spellings := self._engine.transliterator.spellings(token.word)
            ):
                word = spellings[0]
                self._variants.update(spellings[1:_SPELLINGS])
            if word and len(word) <= _LONGEST:
                self.words[word] += 1
                if before and text[end : token.start] == " ":
                    self.pairs[before, word] += 1
            before, end = word, token.end
        if len(self.pairs) > _MOST_PAIRS:
            self.pairs = Counter(dict(self.pairs.most_common(_MOST_PAIRS // 2)))

    def rare(self) -> dict[str, int]:
        """The words that the base vocabulary lacks."""
        counts = dict.fromkeys(self._variants, 1) | self.words
        return {word: n for word, n in counts.items() if word not in self._engine.vocabulary}
