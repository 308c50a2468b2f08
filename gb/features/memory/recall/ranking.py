"""Scores the lines of a few stretches of chat as answers to a question.

    Asked: budget kitna decide hua      Harshit: kharcha kitna ab
                                        Tanvi: 12000 per head

Harshit's line has a synonym of `budget`, but is itself a question. Tanvi's inherits that word from the line
that it answers, and gives the amount that `kitna` wants, so it ranks first, with his as its companion.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from gb.features.memory.recall import answer_types
from gb.features.memory.recall.query_expansion import Sought
from gb.language.stopwords import is_stop_word
from gb.language.terms import Terms
from gb.language.tokens import Kind, Token, tokenise

#: How much of a word counts for a line, if said just before or after it, and how that fades by the line.
_FADING, _BEFORE, _AFTER = 0.86, 0.55, 0.36
_REACH = 10
#: From the question that it replies to, a remark that it replies to, and a question just before it.
_PARENT, _REMARK, _ASKED = 0.82, 0.62, 0.72
#: A further mention nearby adds this share of itself.
_ECHO = 0.15
_BY_SPEAKER, _NAMING, _NEAR_MEMBER = 1.55, 1.35, 1.12
_IN_PERIOD = 1.6
#: For giving what the question wants.
_GIVING = {"amount": 1.5, "time": 1.3, "link": 2.2, "why": 1.15, "decision": 1.25}
_DECIDING, _ASKING, _EMPTY = 1.08, 0.72, 0.45
#: The newest stretch gains this much over the oldest; twice, if a decision is wanted.
_RECENCY = 0.08
_LONG = 40
_SAME_TALK = 3 * 3600
#: The cover of a line that is about someone else, or lacks the amount, time or link that is wanted.
_OF_ANOTHER, _UNGIVING = 0.4, 0.75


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
    #: How surely it holds each sought word.
    holds: list[float] = field(default_factory=list)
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
        return sum(
            t.kind is not Kind.EMOJI and (t.word.isdecimal() or not is_stop_word(t.word)) for t in self.tokens
        )

    def read(self, question: Question, terms: Terms) -> None:
        words = {
            (term, t.word if t.kind is not Kind.LINK else term) for t in self.tokens for term in terms.of([t])
        }
        self.terms = {term for term, _ in words}
        self.holds = [
            max(
                (s.strength(*word, terms) for word in words if word[0] in s.forms or word[0] in s.near),
                default=0,
            )
            for s in question.sought
        ]


class Evidence(NamedTuple):
    """A line that may answer the question."""

    score: float
    line: Line
    #: From 0 to 1: how much of what the question is about was said in it or around it.
    cover: float
    #: The question that it answered, or the line that gives it its subject.
    before: Line | None
    #: The lines whose words it relies on.
    sources: list[Line]


def rank(question: Question, stretches: Sequence[Sequence[Line]]) -> list[Evidence]:
    """Score every line as an answer, best first. A stretch is consecutive lines that have been `read`."""
    by_key = {line.key: line for stretch in stretches for line in stretch}
    ordered = sorted(stretches, key=lambda stretch: stretch[0].time)
    recency = _RECENCY * (1 + ("decision" in question.wants)) / max(1, len(ordered) - 1)
    found = [
        _weigh(question, stretch, at, by_key.get(line.reply_to or 0), 1 + recency * age)
        for age, stretch in enumerate(ordered)
        for at, line in enumerate(stretch)
        if line.text
    ]
    return sorted((each for each in found if each.score), key=lambda each: -each.score)


def _around(stretch: Sequence[Line], at: int, parent: Line | None) -> list[tuple[Line, float]]:
    line = stretch[at]
    near = [
        (other, share * _FADING**distance)
        for others, share in ((stretch[:at][::-1], _BEFORE), (stretch[at + 1 :], _AFTER))
        for distance, other in enumerate(others[:_REACH])
        if abs(other.time - line.time) < _SAME_TALK
    ]
    if parent:
        return [
            (parent, _PARENT if parent.asks else _REMARK),
            *((other, share * 0.8) for other, share in near if other is not parent),
        ]
    asker = next(
        (other for other in reversed(stretch[max(0, at - 2) : at]) if other.member != line.member), None
    )
    return [(other, _ASKED if other is asker and other.asks else share) for other, share in near]


def _weigh(
    question: Question, stretch: Sequence[Line], at: int, parent: Line | None, boost: float
) -> Evidence:
    line, around = stretch[at], _around(stretch, at, parent)
    score = covered = whole = 0.0
    lent: dict[Line, float] = {}
    for index, sought in enumerate(question.sought):
        share, lender = max(
            ((other.holds[index] * share, other) for other, share in around),
            key=lambda pair: pair[0],
            default=(0.0, line),
        )
        own = line.holds[index]
        score += sought.weight * (max(own, share) + _ECHO * min(own, share))
        if share > own:
            lent[lender] = lent.get(lender, 0) + sought.weight * (share - own)
        covered += sought.importance * max(own, lender.holds[index] * 0.9)
        whole += sought.importance
    if not question.sought:
        score = min(line.telling, 8)
    gives = line.gives if score else set()
    for want in question.wants & gives:
        boost *= _GIVING[want]
    cover = covered / whole if whole else 1.0
    if (needed := question.wants & {"amount", "time", "link"}) and not needed & gives:
        cover *= _UNGIVING
    if line.member in question.members:
        boost *= _BY_SPEAKER
    elif question.names & line.terms:
        boost *= _NAMING
    elif any(other.member in question.members or question.names & other.terms for other in lent):
        boost *= _NEAR_MEMBER
    elif question.members:
        cover *= _OF_ANOTHER
    if question.period and question.period[0] <= line.time <= question.period[1]:
        boost *= _IN_PERIOD
    boost *= _DECIDING ** ("decision" in gives) * _ASKING**line.asks * _EMPTY ** (not line.telling)
    boost *= 1 + 0.03 * min(line.telling, 5) - 0.1 * (line.telling > _LONG)
    earlier = [other for other in lent if (other.time, other.key) < (line.time, line.key)]
    before = max(earlier, key=lent.__getitem__, default=None)
    if not before and line.telling <= 2:
        before = parent or next((other for other, share in around if share == _ASKED), None)
    return Evidence(score * boost, line, cover, before, [line, *lent])
