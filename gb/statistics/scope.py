"""What a statistic is about, and the counts that several of them share."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from gb.language.emoji import usual_form
from gb.language.engine import Engine
from gb.language.tokens import Kind, Token, tokenise, unspoilt
from gb.messages import Part
from gb.reports.figures import Figure
from gb.statistics.periods import Period
from gb.statistics.words import Wording
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.members import Members
from gb.store.stats import Stats

T = TypeVar("T")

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
    #: Leaves words of grief and illness out of the top ones.
    festive: bool = False
    #: Gives the language tools. They are slow to load, and most statistics never ask.
    engine: Callable[[], Engine] = field(kw_only=True)

    def of(self, member: int | None) -> "Scope":
        return self if member == self.member else replace(self, member=member)

    @cached_property
    def stats(self) -> Stats:
        return Stats(self.chat, self.period.since, self.period.until, self.member)

    @cached_property
    def labels(self) -> dict[int, str]:
        return Members(self.chat).labels()

    @cached_property
    def bots(self) -> set[int]:
        """GB's own member keys. It wins no award and has no card."""
        return {member.key for member in Members(self.chat).all() if member.is_gb}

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
        """The uses of each word, stop words included."""
        return self._vocabulary[0]

    @property
    def emoji(self) -> Counter[str]:
        return self._vocabulary[1]

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.chat, self.words, self.engine())

    @cached_property
    def merged_words(self) -> Counter[str]:
        return self.wording.merged(self.words)

    def may_show(self, word: str) -> bool:
        return self.wording.may_show(word) and not (self.festive and self.wording.is_sad(word, self.stats))

    def top_words(self, limit: int) -> list[tuple[str, int]]:
        ranked = self.merged_words.most_common()
        # Judging a word's mood is slow, and in a quarrelsome chat few words would pass.
        fit = islice((row for row in ranked if self.wording.may_show(row[0])), 2 * limit + 20)
        return list(islice((row for row in fit if self.may_show(row[0])), limit))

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
                    emoji[usual_form(token.text)] += times

        def count_pieces() -> None:
            for piece, sampled in pieces.items():
                times = sampled * self.every
                if (bare := piece.strip(b'.,!?"()')).isalpha():
                    words[bare.decode()] += times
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


def count_stored(
    count: Callable[[Scope], T], database: Path, chat_key: int, period: Period, now: float
) -> T | None:
    """Opens a chat and counts it, in a child process. None if the chat is gone."""
    with closing(Database(database, read_only=True)) as db, db.snapshot():
        chat, engine = Chats(db).by_key(chat_key), cache(partial(Engine, database.parent / "cache"))
        return count(Scope(chat, period, now, engine=engine)) if chat else None
