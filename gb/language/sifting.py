"""Tells lines of Hinglish, Hindi or English from other languages and from noise.

An unknown word is no evidence against a line, since new words are what a text is read for.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import marisa_trie

from gb.language.spelling.model import SpellingModel
from gb.language.tokens import Kind, Token
from gb.language.vocabulary import Vocabulary
from gb.shipped import DATA

#: For a common word of another language: the language's number, and the log odds for it against ours.
FOREIGN = DATA / "languages" / "foreign.marisa"
LAYOUT = "Bb"
#: No one word says more than this, so one borrowed word or name never drops a line.
STRONGEST = 5
# The log odds for a language, of a word of ours that is not common in it.
_OURS = -3
# Nats a letter. English and Hindi words cost about 2.5, and random letters about 5.
_UNSAYABLE = 4.2
_LONGEST = 24
# From this many words on, real text has some that are known.
_SENTENCE = 6


class Sifter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._model = SpellingModel()
        self._leans = lru_cache(16384)(marisa_trie.RecordTrie(LAYOUT).mmap(str(FOREIGN)).get)
        self._is_noise = lru_cache(16384)(self._looks_random)

    def keeps(self, tokens: Sequence[Token]) -> bool:
        words: list[str] = []
        good = bad = 0
        for token in tokens:
            if token.kind is Kind.LATIN:
                words.append(token.word)
            # Weighed by letters: base64 breaks into long noise and a few short words.
            size = len(token.word)
            if token.kind is Kind.FOREIGN or self._is_junk(token):
                bad += size
            elif token.kind in (Kind.LATIN, Kind.DEVANAGARI):
                good += size
        if good <= bad:
            return False
        # One- and two-letter strings are nearly all in the vocabulary, so they prove nothing.
        known = [word in self._vocabulary for word in words if len(word) > 2]
        if len(known) >= _SENTENCE and 4 * sum(known) < len(known):
            return False
        return not self._is_foreign(words)

    def _is_junk(self, token: Token) -> bool:
        if token.kind is Kind.NUMERIC:
            return len(token.word) > 10 and not token.word.isdigit()
        if token.kind is not Kind.LATIN or token.word in self._vocabulary:
            return False
        typed = token.text
        flips = sum(a.islower() and b.isupper() for a, b in pairwise(typed))
        return len(typed) > _LONGEST or flips > 2 or self._is_noise(token.word)

    def _looks_random(self, word: str) -> bool:
        # Shorthand and acronyms (`jwt`, `grpc`) cannot be said either.
        return len(word) > 4 and -max(self._model.novelty(word)) > _UNSAYABLE * (len(word) + 1)

    def _is_foreign(self, words: Sequence[str]) -> bool:
        """Whether any one language explains the words clearly better than Hinglish and English do."""
        shared = 0
        gains: Counter[int] = Counter()
        for word in set(words):
            usual = _OURS if word in self._vocabulary else 0 if word.isascii() else 2
            shared += usual
            for language, lean in self._leans(word) or ():
                gains[language] += lean - usual
        return shared + max(gains.values(), default=0) > STRONGEST
