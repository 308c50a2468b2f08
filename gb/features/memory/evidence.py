"""Reads a question about the past, and finds the messages that answer it.

The index gives the messages that hold its words. The stretches of talk around the most promising are then
read and ranked, since the answer is often the line after the one that has the words.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from heapq import nlargest
from itertools import combinations, pairwise
from typing import NamedTuple

from gb.features.memory.catch_up_queries import without_spoilers
from gb.features.memory.recall import answer_types
from gb.features.memory.recall.query_expansion import EXACT, Sought, seek, slips
from gb.features.memory.recall.ranking import LINES, Line, Question, Stretch, damping, rank
from gb.language.engine import Engine
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, tokenise
from gb.quoting.rule import Quote, Quoter
from gb.statistics import periods
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.recall import Recall, Row, Use
from gb.values.people import Roster, words_for
from gb.values.times.periods import find_period

_LONGEST, _MOST_WORDS = 400, 10
#: These bound the work, however long the chat and however common the words.
_COUNTED, _USES, _SEEDS, _REPLY_REACH = 50_000, 1_500, 24, 60
_LINES_BEFORE, _LINES_AFTER = 3, LINES + 1
#: Words said within the same so many seconds are likely to be in one stretch.
_TOGETHER = 1200
#: A word's weight: the share that is its rarity in the chat, the share that being the subject adds, and the
#: uses that any word is taken to have had.
_OF_CHAT, _TOPICAL, _PRIOR_USES = 0.7, 0.45, 1
_ABBREVIATED = 0.5
#: People tell of a day for a while after it.
_TOLD_LATER = 7 * 86400


class Quoted(NamedTuple):
    """One line of a stretch that may answer the question."""

    quote: Quote
    #: From 0 to 1: how much it matters within its stretch.
    worth: float
    #: How much of the question it holds itself, and the offset of the first such word.
    holds: float
    at: int


class Found(NamedTuple):
    """A stretch of talk that may answer the question."""

    lines: list[Quoted]
    score: float
    #: From 0 to 1: how much of the question's subject was found there.
    cover: float
    #: It says that something was decided or changed.
    decides: bool


def read_question(
    chat: Chat, engine: Engine, text: str, asker: int | None, now: datetime, subject: str = ""
) -> Question:
    """Split a question into the words to search for, whom and when it is about, and the kind of answer."""
    text, terms = text[:_LONGEST], engine.terms
    names, said = Roster(chat, engine).names_in(text), find_period(text)
    period = periods.parse(said.name, now) if said else None
    # A member's second name in one question is what it is about: `Harshit ka naam Tinda kyun pada`.
    firsts = {name.members[0].key: name for name in reversed(names)}.values()
    taken = [(name.start, name.end) for name in firsts]
    taken += [(said.start, said.end)] if said and period else []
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
    for token, word in zip(telling, sought, strict=True):
        # An answer need not repeat the `decide` of `budget kitna decide hua`.
        if "decision" in answer_types.wanted([token]) and len(sought) > 1:
            word.topical = 0.05
    for (first, one), (second, other) in pairwise(zip(telling, sought, strict=True)):
        if second.start == first.end + 1:
            for word in (one, other):
                word.forms[terms.key(one.word + other.word)] = EXACT
    for words in (sought[at : at + size] for size in (2, 3) for at in range(len(sought) - size + 1)):
        # `parent teacher meeting` may have been typed as `ptm`.
        initials = "".join(word.word[0] for word in words)
        if initials.isalpha() and not is_stop_word(initials) and all(len(word.word) > 3 for word in words):
            for word in words:
                word.forms.setdefault(terms.key(initials), _ABBREVIATED)
    members = {member.key for name in names for member in name.members}
    if asker and not members and any(token.word in words_for("myself") for token in tokens):
        members = {asker}
    called = [name.typed for name in names]
    called += [m.name.partition(" ")[0] for m in Members(chat).all() if m.key in members]
    span = None
    if period and period.since:
        long_ago = period.until < now.timestamp() - 4 * _TOLD_LATER
        span = period.since, period.until + _TOLD_LATER * long_ago
    distinct = list({word.word: word for word in sought}.values())
    name_terms = frozenset(terms.of(tokenise(" ".join(called))))
    return Question(distinct, frozenset(members), name_terms, span, answer_types.wanted(tokens))


def _weigh_words(store: Recall, sought: Sequence[Sought]) -> None:
    """Set each word's weights. A form weighs more the rarer it is here, but never more than the word."""
    size = store.size(_COUNTED)

    def weight(word: Sought, uses: int) -> float:
        in_chat = math.log(1 + size / (uses + _PRIOR_USES)) / math.log(2 + size)
        return (_OF_CHAT * in_chat + (1 - _OF_CHAT) * word.rarity) * (1 - _TOPICAL + _TOPICAL * word.topical)

    for word in sought:
        uses = {form: store.count([form], _COUNTED // 10) for form in word.forms}
        own = sum(count for form, count in uses.items() if word.forms[form] == EXACT)
        word.weight = weight(word, own)
        word.weights = {form: weight(word, max(count, own)) for form, count in uses.items() if count}
        if not own and word.rarity > 0.5:
            word.near = {slip for form, sure in word.forms.items() if sure == EXACT for slip in slips(form)}
            word.weight = weight(word, store.count(word.near, _COUNTED // 10)) if word.near else word.weight


def _seeds(store: Recall, question: Question) -> list[Use]:
    """Return the most promising messages that hold the question's words. The talk around them is ranked."""
    held: defaultdict[Use, dict[int, float]] = defaultdict(dict)
    crowded = []
    for index, word in enumerate(question.sought):
        worths = [(word.forms[form] * weight, [form]) for form, weight in word.weights.items()]
        for worth, forms in sorted([*worths, (0.6 * word.weight, list(word.near))], key=lambda pair: pair[0]):
            limit = _USES if word.forms.get("".join(forms[:1])) == EXACT else _USES // 5
            for use in (uses := store.uses([forms], limit) if forms else []):
                held[use][index] = worth
            crowded += [index] * (len(uses) == _USES)
    # Only the latest uses of a common word were read, but an old message may hold two of them.
    for pair in list(combinations(dict.fromkeys(crowded), 2))[:3]:
        for use in store.uses([question.sought[index].equivalents for index in pair], _USES // 5):
            held[use] |= {index: question.sought[index].weight for index in pair}
    if question.period and not question.sought:
        held |= {use: {0: 1.0} for use in store.during(question.period, _USES)}
    uses = sorted(held, key=lambda use: (use.time, use.key))

    def promise(at: int) -> tuple[float, int]:
        use, words = uses[at], dict(held[uses[at]])
        for other in uses[max(0, at - 3) : at + 4]:
            if abs(other.time - use.time) < _TOGETHER:
                words |= {i: worth * 0.6 for i, worth in held[other].items() if i not in words}
        inside = bool(question.period and question.period[0] <= use.time <= question.period[1])
        score = sum(words.values()) * damping(use.letters / 6)
        return score * (1 + 0.4 * (use.member in question.members)) * (1 + 0.6 * inside), use.time

    return [uses[at] for at in nlargest(_SEEDS, range(len(uses)), key=promise)]


def _line(row: Row) -> Line:
    return Line(row.key, row.member, row.time, without_spoilers(row.text, row.marks), row.reply_to)


def _runs(store: Recall, seeds: Sequence[Use]) -> list[list[Line]]:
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
    """Return the top-ranked stretches, however little of the question they cover."""
    store, quoter = Recall(chat), Quoter(chat, engine.terms)
    _weigh_words(store, question.sought)
    runs = _runs(store, _seeds(store, question))
    for line in (line for run in runs for line in run):
        line.read(question, engine.terms)
    quotes: dict[int, Quote | None] = {}
    while True:
        best = rank(question, runs, limit)
        # A hit on a masked word would confirm a guess at it, so the best are ranked again as they are shown.
        unseen = [line for stretch in best for line in stretch.lines if line.key not in quotes]
        quotes |= {line.key: quoter.quote(line.key) for line in unseen}
        shown = {line.key: quote.open_text if (quote := quotes[line.key]) else "" for line in unseen}
        if all(shown[line.key] == line.text for line in unseen):
            return [_as_quotes(stretch, quotes, question, engine) for stretch in best]
        for run in runs:
            for at, line in enumerate(run):
                if shown.get(line.key, line.text) != line.text:
                    run[at] = Line(line.key, line.member, line.time, shown[line.key], line.reply_to)
                    run[at].read(question, engine.terms)


def _as_quotes(
    stretch: Stretch, quotes: dict[int, Quote | None], question: Question, engine: Engine
) -> Found:
    forms, lines = {form for word in question.sought for form in word.forms}, []
    for line, worth in stretch.lines.items():
        if quote := quotes[line.key]:
            hits = [t.start for t in line.tokens if not forms.isdisjoint(engine.terms.of([t]))]
            links = [t.start for t in line.tokens if t.kind is Kind.LINK and "link" in question.wants]
            lines.append(Quoted(quote, worth, sum(line.scores), next(iter(links + hits), 0)))
    decides = any("decision" in line.gives and worth > 0.5 for line, worth in stretch.lines.items())
    return Found(lines, stretch.score, stretch.cover, decides)


def best_lines(found: Sequence[Found], limit: int) -> list[Quote]:
    """The single messages that matter most in these stretches, best first."""
    scored = [(each.score * line.worth, line.quote) for each in found for line in each.lines]
    return [quote for _, quote in sorted(scored, key=lambda pair: -pair[0])[:limit]]
