"""Reads a question about the past, and finds the messages that answer it.

The index gives the messages that hold its words. The stretches of talk around the most promising are then
read and ranked, since the answer is often the line after the one that has the words.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import combinations, pairwise
from typing import NamedTuple

from gb.features.memory.recall import answer_types
from gb.features.memory.recall.query_expansion import EXACT, Sought, seek, slips
from gb.features.memory.recall.ranking import Evidence, Line, Question, rank
from gb.language.engine import Engine
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, tokenise
from gb.quoting.rule import Quote, Quoter
from gb.statistics import periods
from gb.store.chats import Chat
from gb.store.codec import load_marks
from gb.store.members import Members
from gb.store.recall import Recall, Row, Use
from gb.values.people import Roster, words_for
from gb.values.times.periods import find_period

_LONGEST, _MOST_WORDS = 400, 10
#: These bound the work, however long the chat and however common the words.
_COUNTED, _USES, _SEEDS, _REPLY_REACH = 50_000, 1_500, 24, 60
_LINES_BEFORE, _LINES_AFTER = 4, 9
#: Words said within the same so many seconds are likely to be in one stretch.
_TOGETHER = 1200
#: People tell of a day for a while after it.
_TOLD_LATER = 7 * 86400


class Found(NamedTuple):
    """A quote that may answer the question."""

    quote: Quote
    #: What it answered, if it needs that to make sense.
    before: Quote | None
    score: float
    #: From 0 to 1: how much of the question's subject was found there.
    cover: float
    #: The offset of its first sought word.
    at: int


def read_question(
    chat: Chat, engine: Engine, text: str, asker: int | None, now: datetime, subject: str = ""
) -> Question:
    """Split a question into the words to search for, whom and when it is about, and the kind of answer."""
    text, terms = text[:_LONGEST], engine.terms
    names, said = Roster(chat, engine).names_in(text), find_period(text)
    period = periods.parse(said.name, now) if said else None
    taken = [(name.start, name.end) for name in names] + ([(said.start, said.end)] if said and period else [])
    topical = {token.word for token in tokenise(subject or text)}
    tokens = tokenise(text)
    telling = [
        token
        for token in tokens
        if token.kind is not Kind.EMOJI
        and not any(start <= token.start < end for start, end in taken)
        and (token.word.isdecimal() or not (is_stop_word(token.word) or answer_types.is_speech(token.word)))
    ][:_MOST_WORDS]
    sought = [seek(t.word, engine, 1.0 if t.word in topical else 0.3) for t in telling]
    for (first, one), (second, other) in pairwise(zip(telling, sought, strict=True)):
        if second.start == first.end + 1:
            for word in (one, other):
                word.forms[terms.key(one.word + other.word)] = EXACT
    members = {member.key for name in names for member in name.members}
    if asker and not members and any(token.word in words_for("myself") for token in tokens):
        members = {asker}
    called = [name.typed for name in names] + [
        m.name.partition(" ")[0] for m in Members(chat).all() if m.key in members
    ]
    span = None
    if period and period.since:
        long_ago = period.until < now.timestamp() - 4 * _TOLD_LATER
        span = period.since, period.until + _TOLD_LATER * long_ago
    distinct = list({word.word: word for word in sought}.values())
    name_terms = frozenset(terms.of(tokenise(" ".join(called))))
    return Question(distinct, frozenset(members), name_terms, span, answer_types.wanted(tokens))


def _weigh_words(store: Recall, sought: Sequence[Sought]) -> None:
    size = store.size(_COUNTED)
    for word in sought:
        own = store.count([form for form, sure in word.forms.items() if sure == EXACT], _COUNTED // 10)
        if not own and word.rarity > 0.5:
            word.near = {slip for form, sure in word.forms.items() if sure == EXACT for slip in slips(form)}
        uses = (own + store.count(word.equivalents, _COUNTED // 10)) / 2
        in_chat = math.log(1 + size / (uses + 1)) / math.log(2 + size)
        word.weight = (0.7 * in_chat + 0.3 * word.rarity) * (0.55 + 0.45 * word.topical)


def _seeds(store: Recall, question: Question) -> list[Use]:
    """Return the most promising messages that hold the question's words. The talk around them is ranked."""
    held: defaultdict[Use, dict[int, float]] = defaultdict(dict)
    crowded = []
    for index, word in enumerate(question.sought):
        own = [form for form, sure in word.forms.items() if sure > 0.8]
        for forms, sure in ((word.forms.keys() | word.near, 0.7), (own, 1.0)):
            for use in (uses := store.uses([forms], _USES)):
                held[use][index] = sure * word.weight
        crowded += [index] * (len(uses) == _USES)
    # Only the latest uses of a common word were read, but an old message may hold two of them.
    for pair in list(combinations(crowded, 2))[:3]:
        for use in store.uses([question.sought[index].forms for index in pair], _USES // 5):
            held[use] |= {index: question.sought[index].weight for index in pair}
    if question.period and not question.sought:
        held |= {use: {0: 1.0} for use in store.during(question.period, _USES)}
    together: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for use, words in held.items():
        together[use.time // _TOGETHER] |= words

    def promise(use: Use) -> tuple[float, int]:
        score = sum(held[use].values()) + 0.5 * sum(together[use.time // _TOGETHER].values())
        inside = bool(question.period and question.period[0] <= use.time <= question.period[1])
        return score * (1 + 0.4 * (use.member in question.members)) * (1 + 0.6 * inside), use.time

    return sorted(held, key=promise, reverse=True)[:_SEEDS]


def _line(row: Row) -> Line:
    text = row.text
    for start, end, kind, *_ in load_marks(row.marks):
        if kind == "spoiler":
            text = text[:start] + " " * (end - start) + text[end:]
    return Line(row.key, row.member, row.time, text, row.reply_to)


def _stretches(store: Recall, seeds: Sequence[Use]) -> list[list[Line]]:
    """Read the lines around each seed, joining runs that overlap. Each late reply is a run of its own."""
    stretches: list[dict[int, Row]] = []
    for seed in sorted(seeds, key=lambda use: (use.time, use.key)):
        rows = {row.key: row for row in store.around(seed, _LINES_BEFORE, _LINES_AFTER)}
        if stretches and not stretches[-1].keys().isdisjoint(rows):
            stretches[-1] |= rows
        elif rows:
            stretches.append(rows)
    seen = {key for stretch in stretches for key in stretch}
    late = {row.key: row for row in store.replies(seeds, _REPLY_REACH) if row.key not in seen}
    return [list(map(_line, rows.values())) for rows in stretches] + [[_line(row)] for row in late.values()]


def find(chat: Chat, engine: Engine, question: Question, limit: int) -> list[Found]:
    """Return the top-ranked messages, ignoring the confidence threshold."""
    store, quoter = Recall(chat), Quoter(chat, engine.terms)
    _weigh_words(store, question.sought)
    stretches = _stretches(store, _seeds(store, question))
    for line in (line for stretch in stretches for line in stretch):
        line.read(question, engine.terms)
    quotes: dict[int, Quote | None] = {}
    while True:
        best = rank(question, stretches)[:limit]
        # A hit on a masked word would confirm a guess at it, so the best are ranked again as they are shown.
        relied_on = {line for each in best for line in (*each.sources, each.before) if line}
        for line in (unseen := [line for line in relied_on if line.key not in quotes]):
            quotes[line.key] = quoter.quote(line.key)
        shown = {line.key: q.open_text if (q := quotes[line.key]) else "" for line in unseen}
        if all(shown[line.key] == line.text for line in unseen):
            return list(_as_quotes(best, quotes, question, engine))
        for stretch in stretches:
            for at, line in enumerate(stretch):
                if shown.get(line.key, line.text) != line.text:
                    stretch[at] = Line(line.key, line.member, line.time, shown[line.key], line.reply_to)
                    stretch[at].read(question, engine.terms)


def _as_quotes(
    best: Sequence[Evidence], quotes: dict[int, Quote | None], question: Question, engine: Engine
) -> Iterator[Found]:
    forms = {form for word in question.sought for form in word.forms}
    for score, line, cover, before, _ in best:
        if quote := quotes[line.key]:
            hits = [t.start for t in line.tokens if not forms.isdisjoint(engine.terms.of([t]))]
            links = [t.start for t in line.tokens if t.kind is Kind.LINK and "link" in question.wants]
            at = next(iter(links + hits), 0)
            yield Found(quote, quotes[before.key] if before else None, score, cover, at)
