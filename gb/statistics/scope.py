"""What a statistic is about, and the counts that several of them share."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from gb.language.stopwords import is_stop_word
from gb.language.terms import Terms
from gb.language.tokens import Kind, Token, tokenise, unspoilt
from gb.language.translit import Transliterator
from gb.messages import Part
from gb.quoting.rule import Quoter
from gb.reports.figures import Figure
from gb.statistics.periods import Period
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.stats import Stats

# Past this many distinct words, the rarest are dropped, which bounds memory and cannot change the top ones.
_MOST_WORDS = 400_000
# Words in more messages than this are estimated from a sample, which keeps any period to a few seconds.
MOST_READ = 200_000


class Shown(NamedTuple):
    """A counted statistic: the figure to draw, and its summary in words."""

    figure: Figure
    #: Empty if there was nothing to count.
    summary: tuple[Part, ...] = ()


@dataclass(frozen=True)
class Scope:
    """The messages that a statistic counts: a chat's or one member's, in a period."""

    chat: Chat
    period: Period
    now: float
    #: A member's key, or None for the whole chat.
    member: int | None = None

    def of(self, member: int | None) -> "Scope":
        return self if member == self.member else replace(self, member=member)

    @cached_property
    def stats(self) -> Stats:
        return Stats(self.chat, self.period.since, self.period.until, self.member)

    @cached_property
    def labels(self) -> dict[int, str]:
        return Members(self.chat).labels()

    @property
    def subtitle(self) -> str:
        return f"{self.labels[self.member]}, {self.period.label}" if self.member else self.period.label

    @cached_property
    def moments(self) -> list[tuple[datetime, int]]:
        """Messages by quarter of an hour, in the chat's zone."""
        return [(self.chat.local(time), n) for time, n in self.stats.quarters()]

    @cached_property
    def every(self) -> int:
        """Words and emoji are counted in one message out of this many."""
        return 1 + self.stats.size() // MOST_READ

    @property
    def words(self) -> Counter[str]:
        """Stop words included."""
        return self._vocabulary[0]

    @property
    def emoji(self) -> Counter[str]:
        return self._vocabulary[1]

    @cached_property
    def _quoter(self) -> Quoter:
        return Quoter(self.chat, Terms(Transliterator()))

    def may_show(self, word: str) -> bool:
        return not is_stop_word(word) and self._quoter.may_show(word)

    def top_words(self, limit: int) -> list[tuple[str, int]]:
        top = []
        for word, count in self.words.most_common():
            if self.may_show(word):
                top.append((word, count))
            if len(top) == limit:
                break
        return top

    @cached_property
    def _vocabulary(self) -> tuple[Counter[str], Counter[str]]:
        words: Counter[str] = Counter()
        emoji: Counter[str] = Counter()
        # Tokenising a million messages is slow. Splitting them at spaces is not, and few pieces differ.
        pieces: Counter[bytes] = Counter()

        def count(tokens: list[Token], times: int) -> None:
            for token in tokens:
                if token.kind is Kind.LATIN or token.kind is Kind.DEVANAGARI:
                    words[token.word] += times
                elif token.kind is Kind.EMOJI:
                    emoji[token.text] += times

        def count_pieces() -> None:
            for piece, sampled in pieces.items():
                times = sampled * self.every
                if piece.isalpha():
                    words[piece.decode()] += times
                else:
                    count(tokenise(piece.decode()), times)
            pieces.clear()
            if len(words) > _MOST_WORDS:
                for word, _ in words.most_common()[_MOST_WORDS // 2 :]:
                    del words[word]

        for text, marks in self.stats.marked_texts():
            count(unspoilt(tokenise(text, marks), marks), 1)
        for texts in self.stats.plain_texts(self.every):
            pieces.update(texts.lower().split())
            if len(pieces) > _MOST_WORDS:
                count_pieces()
        count_pieces()
        return words, emoji
