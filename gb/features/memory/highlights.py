"""Picks the few messages that tell a member what they missed.

Each message earns a weight from its cues, from the answers that it drew, and from words that the chat uses
more than it used to. `dinner sunday 8 baje shift ho gaya` has a change, a plan and a time, and outweighs
`dinner kab hai?`. Each section takes its best, and the places that are left go to the weightiest of the
rest. A message that repeats a chosen one is passed over, and so is `dinner saturday 8 baje pakka`, which
the change has replaced.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from math import log
from typing import NamedTuple

from gb.features.memory.catch_up_queries import Line
from gb.features.memory.message_signs import SignReader, Signs
from gb.language.engine import Engine
from gb.language.names import NameIndex
from gb.language.tokens import tokenise
from gb.quoting.rule import Quote, Quoter

MOST_QUOTES = 8
_WEIGHTS = {"changed": 3, "decided": 2.5, "news": 2.5, "planned": 1, "time": 1.5, "amount": 1.5}
_WEIGHTS |= {"told": 2, "place": 0.7, "everyone": 0.7}
_DETAILS = frozenset({"time", "amount", "place"})
#: The weight of cues from which a message is a plan or news.
_PLAN = 2.4
#: The telling words of a message that is not yet long.
_WORDS = 9
#: A message with this many telling words, and one of these cues, is a notice.
_NOTICE_CUES = frozenset({"link", "time", "everyone", "amount", "told"})
_NOTICE_WORDS, _NOTICE_WEIGHT = 14, 4
_TOPIC_CANDIDATES, _FEWEST_FOR_TOPIC = 3, 3
#: The language at large counts as this many messages of the chat's past, each of this many words.
_PRIOR_LINES, _LINE_WORDS = 300, 8
#: How many of a section's best are weighed against each other and quoted.
_SHORTLIST = 40
#: A response comes within this many messages, and this many seconds.
_TURNS, _SECONDS = 3, 900


class Section(IntEnum):
    """Why a message is shown, in the order of showing."""

    ASKED = 0
    MENTIONED = 1
    PLANS = 2
    LINKS = 3
    TOPICS = 4


#: The places that each section is sure of, and the most that it may have.
_PLACES = {
    Section.ASKED: (2, 3),
    Section.MENTIONED: (1, 3),
    Section.PLANS: (3, 7),
    Section.LINKS: (1, 2),
    Section.TOPICS: (1, 1),
}


class Highlight(NamedTuple):
    """A quote that a catch-up shows."""

    section: Section
    quote: Quote
    #: The word that it stands for, in the section of topics.
    topic: str
    #: The place in its text that an excerpt must keep.
    focus: int
    #: The question that it answers, if it is too short to stand alone.
    question: Quote | None = None


class _Candidate(NamedTuple):
    weight: float
    section: Section
    line: Line
    signs: Signs
    topic: str = ""
    question: Line | None = None


def _is_notice(signs: Signs) -> bool:
    return len(signs.words) >= _NOTICE_WORDS and bool(signs.cues & _NOTICE_CUES)


def _cue_weight(signs: Signs) -> float:
    if _is_notice(signs):
        return _NOTICE_WEIGHT
    weight = sum(_WEIGHTS.get(cue, 0) for cue in signs.cues)
    if signs.figures and "time" in signs.cues:
        weight += 1
    if not signs.cues & {"news", "planned", "told", *_DETAILS}:
        # `agreed` and `badal gaya` are also said of opinions and people.
        weight *= 0.75
    # A long message meets more cues by chance.
    weight *= min(1, _WORDS / (len(signs.words) or 1)) ** 0.5
    if signs.cues & {"question", "unsure"}:
        weight *= 0.55
    # A bare `pakka` or `cancel` says nothing of what.
    return weight if len(signs.words) + len(signs.figures) > 1 else 0


def _repeats(one: Signs, other: Signs) -> bool:
    if one.links or other.links:
        return bool(one.links & other.links)
    first, second = ({*signs.words, *signs.figures} for signs in (one, other))
    return len(first & second) >= 0.6 * len(first | second) or (len(first) > 1 and first <= second)


class Highlighter:
    """Picks highlights for one request."""

    def __init__(self, engine: Engine, names: NameIndex, quoter: Quoter) -> None:
        self._engine, self._quoter, self._reader = engine, quoter, SignReader(engine, names)

    def pick(self, lines: Sequence[Line], past: Sequence[Line], member: int, *, own: bool) -> list[Highlight]:
        """Choose the highlights of `lines`, sorted by section and then latest first.

        `past` is what came before them. `own` lets the member's own messages be quoted.
        """
        read = [(line, self._reader.read(line.text)) for line in lines]
        sections: defaultdict[Section, list[_Candidate]] = defaultdict(list)
        for candidate in self._candidates(read, self._unusual(read, past), member):
            if own or candidate.line.member != member:
                sections[candidate.section].append(candidate)
        ranked = [each for section in Section for each in self._shortlist(sections[section])]
        chosen: list[tuple[_Candidate, Highlight]] = []
        for round_, order in enumerate((ranked, sorted(ranked, key=lambda each: -each.weight))):
            for each in order:
                taken = sum(other.section is each.section for other, _ in chosen)
                if len(chosen) == MOST_QUOTES or taken >= _PLACES[each.section][round_]:
                    continue
                if all(self._adds_to(other, each) for other, _ in chosen) and (shown := self._shown(each)):
                    chosen.append((each, shown))
        highlights = (highlight for _, highlight in chosen)
        return sorted(highlights, key=lambda each: (each.section, -each.quote.time, -each.quote.key))

    def _unusual(self, read: Sequence[tuple[Line, Signs]], past: Sequence[Line]) -> dict[str, float]:
        """The terms that several members used far more than before, from 1 for the most unusual."""
        terms, counts = self._engine.terms, self._engine.vocabulary.counts
        before = Counter(term for line in past for term in set(terms.of(tokenise(line.text))))
        uses: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        # A line that is said again and again counts once.
        for line, signs in {(line.member, *signs.words): (line, signs) for line, signs in read}.values():
            for term, word in signs.words.items():
                uses[term].append((line.member, word))
        scores = {}
        for term, said in uses.items():
            word = said[0][1]
            if len({member for member, _ in said}) > 1 and len(word) > 2 and not self._reader.is_cue(word):
                usual = _LINE_WORDS * counts[terms.roman(word)] / 1e9 + 1e-3
                expected = len(read) * (before[term] + _PRIOR_LINES * usual) / (len(past) + _PRIOR_LINES)
                if len(said) > max(2 * expected, _FEWEST_FOR_TOPIC - 1):
                    scores[term] = (len(said) - 1) * log(len(said) / expected)
        best = sorted(scores, key=lambda term: -scores[term])[:_TOPIC_CANDIDATES]
        return {term: scores[term] / scores[best[0]] for term in best}

    def _candidates(
        self, read: Sequence[tuple[Line, Signs]], unusual: dict[str, float], member: int
    ) -> Iterator[_Candidate]:
        replies = Counter(line.reply_to for line, _ in read)
        answered = {line.reply_to for line, _ in read if line.member == member}
        spoke = [line.time for line, _ in read if line.member == member]
        for at, (line, signs) in enumerate(read):
            size = len(signs.words) + len(signs.figures)
            responses = replies[line.key] + sum(
                "response" in later.cues and after.member != line.member and after.time - line.time < _SECONDS
                for after, later in read[at + 1 : at + 1 + _TURNS]
            )
            cued = _cue_weight(signs) * (0.5 if line.forwarded else 1)
            topics = sorted(signs.words.keys() & unusual.keys(), key=lambda term: (-unusual[term], term))
            weight = cued + 0.5 * min(responses, 3) + 0.2 * min(size, 7) + at / len(read)
            weight += min(1.5, sum(unusual[term] for term in topics))
            named = member in signs.named
            if (named or line.reply_member == member) and line.member != member and line.key not in answered:
                # A member who spoke soon afterwards has seen it.
                unseen = bisect_left(spoke, line.time) == bisect_left(spoke, line.time + _SECONDS)
                if "question" in signs.cues and unseen and (named or size):
                    yield _Candidate(weight + 3, Section.ASKED, line, signs)
                elif size > (not named):
                    yield _Candidate(weight + 2 * unseen, Section.MENTIONED, line, signs)
            if "joke" in signs.cues or ("advert" in signs.cues and not responses):
                continue
            gives_time = signs.figures and "time" in signs.cues and "question" not in signs.cues
            if signs.links and signs.words and not _is_notice(signs):
                yield _Candidate(weight + 1, Section.LINKS, line, signs)
            elif cued >= _PLAN and self._has_subject(signs):
                yield _Candidate(weight, Section.PLANS, line, signs)
            elif gives_time and (asked := self._asked(read, at)):
                yield _Candidate(weight + 1, Section.PLANS, line, signs, question=asked)
            if size > 3 and topics and "question" not in signs.cues and not signs.links:
                yield _Candidate(weight, Section.TOPICS, line, signs, topics[0])

    def _has_subject(self, signs: Signs) -> bool:
        """Whether a message says what it is about, unlike `6 se 7 pm` and `pakka cancel`."""
        return not all(map(self._reader.is_cue, signs.words.values()))

    def _asked(self, read: Sequence[tuple[Line, Signs]], at: int) -> Line | None:
        """The question of another member's that a short line answers, if that has a subject."""
        answer, own = read[at]
        for line, signs in reversed(read[max(0, at - _TURNS) : at] if len(own.words) <= 3 else []):
            is_asked = "question" in signs.cues and answer.reply_to in (None, line.key)
            if is_asked and line.member != answer.member and answer.time - line.time < _SECONDS:
                return line if self._has_subject(signs) else None
        return None

    def _shortlist(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Keep the best candidates, each wording once, so that a flood of one line crowds out nothing."""
        ranked = sorted(candidates, key=lambda each: -each.weight)
        distinct: dict[object, _Candidate] = {}
        for each in ranked:
            distinct.setdefault(each.signs.links or (*each.signs.words, each.signs.figures), each)
        return list(distinct.values())[:_SHORTLIST]

    def _adds_to(self, chosen: _Candidate, new: _Candidate) -> bool:
        if chosen.line.key == new.line.key or (new.topic and new.topic == chosen.topic):
            return False
        if chosen.line.time > new.line.time and new.section in (Section.PLANS, Section.TOPICS):
            subject = {term for term, word in new.signs.words.items() if not self._reader.is_cue(word)}
            shared = subject & chosen.signs.words.keys()
            details = new.signs.cues & _DETAILS
            replaced = "changed" in chosen.signs.cues and details <= chosen.signs.cues
            if replaced and shared and 2 * len(shared) >= len(subject):
                return False
        elif "changed" in new.signs.cues and "changed" not in chosen.signs.cues:
            # However alike they read, the change is the news.
            return True
        return not _repeats(new.signs, chosen.signs)

    def _shown(self, candidate: _Candidate) -> Highlight | None:
        if not (quote := self._quoter.quote(candidate.line.key)):
            return None
        word, tokens = candidate.signs.words.get(candidate.topic, ""), tokenise(quote.open_text)
        if word and not (
            any(token.word == word for token in tokens)
            and self._quoter.may_show(word)
            and not self._engine.gaali.find(word, tokenise(word))
        ):
            return None
        question = self._quoter.quote(candidate.question.key) if candidate.question else None
        if candidate.question and not question:
            return None
        signs = self._reader.read(quote.open_text)
        focus = signs.deadline if _is_notice(signs) else signs.focus
        return Highlight(candidate.section, quote, word, focus, question)
