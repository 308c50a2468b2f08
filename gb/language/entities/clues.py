"""What the name tagger knows about each token, as strings. Training and tagging share these."""

from collections.abc import Sequence

import marisa_trie

from gb.language.stretching import squeeze
from gb.language.tokens import Kind, Token

#: Tokens in the longest name.
LONGEST = 6
#: Only these can be part of a name.
WORDS = frozenset({Kind.LATIN, Kind.NUMERIC})

_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "9" * 10
)


def bare(word: str) -> str:
    """Remove a word's possessive ending."""
    return word[:-2] if word.endswith(("'s", "’s", "'S", "’S")) else word


class Clues:
    """Describes tokens with the help of two tables.

    `words` gives a word's traits, such as how often it is capitalised. `names` gives the lists that hold a
    phrase, a letter for each, and an empty value for the start of a longer phrase.
    """

    def __init__(self, words: marisa_trie.BytesTrie, names: marisa_trie.BytesTrie) -> None:
        self.words = words
        self.names = names

    def of_word(self, typed: str, casing: str) -> list[str]:
        """The clues that do not depend on the word's neighbours. `v=` stands for its pretrained vector."""
        stem = bare(typed)
        word = stem.lower()
        shape = squeeze(stem.translate(_SHAPES))[:4]
        traits = self.words.get(word, [b"unknown"])[0].decode().split()
        clues = [f"w={word}", f"v={word}", f"s={shape}", f"s={shape}{casing}", f"n={min(len(word), 9)}"]
        clues += traits
        clues += [f"p={word[:size]}" for size in (2, 3) if len(word) > size]
        clues += [f"e={word[-size:]}" for size in (1, 2, 3, 4) if len(word) > size]
        if stem != typed:
            clues.append("possessive")
        return clues

    def of_context(self, text: str, tokens: Sequence[Token]) -> list[list[str]]:
        """For each token, the punctuation beside it and the listed names that it is part of."""
        ends, starts = [0, *(t.end for t in tokens)], [*(t.start for t in tokens), len(text)]
        gaps = [text[end:start].strip(" ") for end, start in zip(ends, starts, strict=True)]
        clues: list[list[str]] = [[] for _ in tokens]
        for at, token in enumerate(tokens):
            if gaps[at]:
                clues[at].append(f"<{gaps[at][-1]}")
            if gaps[at + 1]:
                clues[at].append(f">{gaps[at + 1][0]}")
            if token.kind not in WORDS:
                clues[at].append(token.kind.name)
        for first, last, lists in self.listed(tokens):
            for at, part in enumerate(parts(last - first + 1), first):
                clues[at] += [f"g={part}{letter}" for letter in lists]
        return clues

    def listed(self, tokens: Sequence[Token]) -> list[tuple[int, int, str]]:
        """The first token, last token and lists of each listed name."""
        words = [bare(token.word) for token in tokens]
        found = []
        for first in range(len(words)):
            for last in range(first, min(first + LONGEST, len(words))):
                lists = self.names.get(" ".join(words[first : last + 1]))
                if lists is None:
                    break
                if lists[0]:
                    found.append((first, last, lists[0].decode()))
        return found


def parts(length: int) -> str:
    """Each token's part in a name: Single, or Beginning, Inside and End."""
    return "S" if length == 1 else "B" + "I" * (length - 2) + "E"


def casing_of(tokens: Sequence[Token]) -> str:
    """How freely the writer uses capitals, which says how much one means."""
    later = [token.text[0].isupper() for token in tokens if token.kind is Kind.LATIN][1:]
    capitals = sum(later)
    return "none" if not capitals else "most" if capitals > 0.6 * len(later) else "some"
