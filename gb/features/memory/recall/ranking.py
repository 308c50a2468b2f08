"""Ranks short stretches of talk as answers to a question, and the lines within each.

    Asked: budget kitna decide hua      Harshit: kharcha kitna ab
                                        Tanvi: 12000 per head

A stretch scores much as a document does under BM25: each sought word counts by its weight, and for less in a
long message. Within it, Tanvi's line has none of the words, but follows a question that has and gives the
amount that `kitna` wants, so it matters most.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gb.features.memory.recall import answer_types
from gb.features.memory.recall.query_expansion import Sought
from gb.language.stopwords import is_stop_word
from gb.language.terms import Terms
from gb.language.tokens import Kind, Token, tokenise

#: A stretch starts at a line that has a sought word, and has this many.
LINES = 7
#: A message of this many words counts its words in full. A longer one counts less, by this power.
_USUAL_WORDS, _DAMPING = 14, 0.2
#: Words that share a line count this much more, and a word's further uses this much each.
_TOGETHER, _REPEATED = 0.6, 0.08
_BY_SPEAKER, _NAMING, _IN_PERIOD = 1.45, 1.25, 1.6
#: For giving what the question wants.
_GIVING = {"amount": 1.4, "time": 1.25, "link": 1.7, "why": 1.15, "decision": 1.2}
#: The newest stretch gains this much over the oldest; twice, if a decision is wanted.
_RECENCY = 0.05
#: The share of a line's worth that passes to its answer, to the next line and to the one before, and how
#: that fades with each further line.
_TO_ANSWER, _TO_NEXT, _TO_PREVIOUS, _FADING = 0.8, 0.55, 0.35, 0.88
#: The worth of a line that only asks, and of one that says nothing.
_ASKING, _EMPTY = 0.72, 0.3
#: The cover of a stretch that is about someone else, or lacks the amount, time or link that is wanted.
_OF_ANOTHER, _UNGIVING = 0.4, 0.75


def damping(words: float) -> float:
    """How much a hit counts in a message of so many words."""
    return float(min(1, _USUAL_WORDS / (words or 1)) ** _DAMPING)


class Question(NamedTuple):
    """What is asked, as the ranking needs it."""

    sought: list[Sought]
    #: Whom it is about, as speakers, and as the search terms of their names.
    members: frozenset[int]
    names: frozenset[str]
    period: tuple[float, float] | None
    #: The kinds of answer that it asks for, from `answer_types`.
    wants: set[str]


@dataclass(eq=False)
class Line:
    """A message, with the text that may be matched."""

    key: int
    member: int
    time: int
    text: str
    reply_to: int | None
    #: How surely it holds each sought word, and what each then adds to a score.
    holds: list[float] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    terms: set[str] = field(default_factory=set)

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenise(self.text[:1500])

    @cached_property
    def asks(self) -> bool:
        return answer_types.is_question(self.text, self.tokens)

    @cached_property
    def gives(self) -> set[str]:
        return answer_types.given(self.tokens)

    @cached_property
    def telling(self) -> int:
        """How many of its words are not grammar or laughter."""
        words = (token.word for token in self.tokens if token.kind is not Kind.EMOJI)
        return sum(word.isdecimal() or not is_stop_word(word) for word in words)

    def read(self, question: Question, terms: Terms) -> None:
        """Find the sought words in it."""
        words = {
            (term, term if token.kind is Kind.LINK else token.word)
            for token in self.tokens
            for term in terms.of([token])
        }
        self.terms = {term for term, _ in words}
        found = [sought.found_in(words, terms) for sought in question.sought]
        self.scores = [score * damping(len(self.tokens)) for score, _ in found]
        self.holds = [sure for _, sure in found]


class Stretch(NamedTuple):
    """A few lines that may answer the question."""

    score: float
    #: From 0 to 1: how much of what the question is about was said in it.
    cover: float
    #: In order, each with its worth from 0 to 1.
    lines: dict[Line, float]


def rank(question: Question, runs: Sequence[Sequence[Line]], limit: int) -> list[Stretch]:
    """The best stretches, best first, with no line in two. A run is consecutive lines that are `read`."""
    lines = sorted((line for run in runs for line in run), key=lambda line: line.time)
    recency = _RECENCY * (1 + ("decision" in question.wants)) / max(1, len(lines) - 1)
    ages = {line: 1 + recency * at for at, line in enumerate(lines)}
    scored = [(_score(question, window) * ages[window[0]], window) for window in _windows(question, runs)]
    found, used = [], set[Line]()
    for score, window in sorted(scored, key=lambda pair: -pair[0]):
        if not any(line in used and any(line.holds) for line in window) and window[0] not in used:
            window = [line for line in window if line not in used]
            found.append(Stretch(score, _cover(question, window), _worths(question, window)))
            used.update(window)
            if len(found) == limit:
                break
    return found


def _windows(question: Question, runs: Sequence[Sequence[Line]]) -> Iterator[list[Line]]:
    """Each line that has a sought word, with the line before it, those after it, and later replies."""
    replies: dict[int | None, list[Line]] = {}
    for line in (line for run in runs for line in run):
        replies.setdefault(line.reply_to, []).append(line)
    for run in runs:
        for at, line in enumerate(run):
            if any(line.holds) or (line.text and not question.sought):
                near = run[max(0, at - 1) : at + LINES]
                late = (reply for each in near if any(each.holds) for reply in replies.get(each.key, ()))
                yield [each for each in dict.fromkeys([*near, *late]) if each.text]


def _boost(question: Question, line: Line) -> float:
    """The factor that a line gains for its speaker, and for giving the kind of answer that is wanted."""
    boost = (
        _BY_SPEAKER if line.member in question.members else _NAMING if question.names & line.terms else 1.0
    )
    for want in question.wants & line.gives:
        boost *= _GIVING[want]
    return boost


def _worths(question: Question, window: Sequence[Line], *, scaled: bool = True) -> dict[Line, float]:
    """Weigh each line by the sought words that it holds and, for less, those of the lines around it."""
    worths = {}
    for at, line in enumerate(window):
        shares = [_share(other, line, at - place) for place, other in enumerate(window)]
        lent = [
            [share * score for score in other.scores] for share, other in zip(shares, window, strict=True)
        ]
        worth = sum(map(max, zip(*lent, strict=True))) if question.sought else min(line.telling, 8)
        worth *= _boost(question, line) * _ASKING**line.asks * _EMPTY ** (not line.telling)
        worths[line] = worth * (1 + 0.03 * min(line.telling, 5))
    best = (max(worths.values()) or 1) if scaled else 1
    return {line: worth / best for line, worth in worths.items()}


def _share(giver: Line, taker: Line, distance: int) -> float:
    if giver is taker:
        return 1
    if giver.asks and (taker.reply_to == giver.key or (0 < distance <= 2 and giver.member != taker.member)):
        return _TO_ANSWER
    distance = 1 if taker.reply_to == giver.key else distance
    return (_TO_NEXT if distance > 0 else _TO_PREVIOUS) * _FADING ** (abs(distance) - 1)


def _score(question: Question, window: Sequence[Line]) -> float:
    by_word = [sorted(scores, reverse=True) for scores in zip(*(line.scores for line in window), strict=True)]
    words = sum(scores[0] + _REPEATED * sum(scores[1:3]) for scores in by_word)
    score = words + _TOGETHER * 2 * max(_worths(question, window, scaled=False).values())
    in_period = question.period and any(
        question.period[0] <= line.time <= question.period[1] for line in window
    )
    return score * _IN_PERIOD ** bool(in_period)


def _cover(question: Question, window: Sequence[Line]) -> float:
    held = (max(holds) for holds in zip(*(line.holds for line in window), strict=True))
    covered = sum(sought.importance * hold for sought, hold in zip(question.sought, held, strict=True))
    cover = covered / whole if (whole := sum(sought.importance for sought in question.sought)) else 1.0
    needed = question.wants & {"amount", "time", "link"}
    if needed and not any(needed & line.gives for line in window):
        cover *= _UNGIVING
    is_theirs = any(line.member in question.members or question.names & line.terms for line in window)
    return cover if is_theirs or not question.members else cover * _OF_ANOTHER
