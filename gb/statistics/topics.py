"""A chat's topics: who mentioned each, when, and what comes up together.

A topic is one of the chat's keywords, or a name that recurs. The name tagger sees one message and is often
wrong, so a word is a name only if many of its uses are tagged. A member's verdict overrules all that.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gb.dates import dated
from gb.language.engine import Engine
from gb.language.tokens import tokenise
from gb.quoting.rule import Quote
from gb.reports.figures import NameCard, NameGraph
from gb.statistics.keywords import keywords
from gb.statistics.periods import ALL_TIME, Period
from gb.statistics.words import Wording
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.search import term_hash
from gb.store.topics import Mentions, Use

#: The share of a word's latest uses that must be tagged for it to be a name.
_TAGGED, _JUDGED, _RECURS = 0.5, 300, 2
#: Mentions this many seconds apart come up together.
_NEAR = 120
#: So many messages are read for keywords, and so many topics are compared for what comes up together.
_SAMPLE, _COMPARED, _QUOTES_TRIED = 12_000, 30, 24
#: A quote of fewer words says little, and one of more is cut.
_TELLING_WORDS = 14


@dataclass(frozen=True)
class Topic:
    """A word or a name, and the messages that mention it, oldest first."""

    term: str
    name: str
    mentions: Sequence[Use]
    confirmed: bool

    def by_member(self) -> list[tuple[int, int]]:
        return Counter(use.member for use in self.mentions).most_common()

    def peak(self, chat: Chat) -> str:
        """The month in which it came up most."""
        # Zones are whole quarters of an hour apart, and one day has few of those.
        quarters = Counter(use.time // 900 for use in self.mentions)
        months = Counter[str]()
        for quarter, count in quarters.items():
            months[f"{chat.local(quarter * 900):%b %Y}"] += count
        return months.most_common(1)[0][0]

    def near(self, other: "Topic") -> list[Use]:
        """Its mentions that came up together with the other."""
        times = [use.time for use in other.mentions]
        return [
            use
            for use in self.mentions
            if (at := bisect_left(times, use.time - _NEAR)) < len(times) and times[at] <= use.time + _NEAR
        ]


class Topics:
    """The graph of one chat in a period. Make one for each request: it keeps what it has read."""

    def __init__(self, chat: Chat, engine: Engine, period: Period = ALL_TIME) -> None:
        self._engine, self._terms, self._period = engine, (terms := engine.terms), period
        self._wording = Wording(chat, Counter(), engine)
        self._store, self._quoter = Mentions(chat), self._wording.quoter
        self._verdicts = self._store.verdicts()
        self._members = {terms.key(word) for word in Members(chat).index().words}
        self._found: dict[str, Topic | None] = {}

    def term_of(self, typed: str) -> str:
        return " ".join(self._terms.of(tokenise(typed[:200])))

    def is_member(self, term: str) -> bool:
        return self._members.issuperset(term.split())

    def get(self, term: str) -> Topic | None:
        """Return a term's topic. None unless it may be shown, and came up in the period."""
        if term not in self._found:
            self._found[term] = self._judge(term)
        return self._found[term]

    def _judge(self, term: str) -> Topic | None:
        verdict = self._verdicts.get(term_hash(term))
        if verdict is False or self.is_member(term):
            return None
        uses = self._store.uses(term)
        mentions = [use for use in uses if self._period.since <= use.time <= self._period.until]
        if not mentions or (len(uses) < _RECURS and not verdict):
            return None
        shown = self.openly(term, mentions[:: -(-len(mentions) // 5)])
        typed = Counter(q.open_text[slice(*at)] for _, q in shown if (at := self.place(term, q.open_text)))
        if not typed or not all(self._may_show(spelling.lower()) for spelling in typed):
            return None
        # A name is as somebody capitalised it, since no rule gives both `Goa` and `RCB`.
        tags = Counter(use.name for use in uses[-_JUDGED:] if use.name)
        name = max(tags, key=lambda tag: (not tag.islower(), tags[tag])) if self._is_name(term) else ""
        spelling = name.title() if name.islower() else name or typed.most_common(1)[0][0].lower()
        return Topic(term, spelling, mentions, bool(verdict))

    def _is_name(self, term: str) -> bool:
        uses = self._store.uses(term, _JUDGED)
        return sum(bool(use.name) for use in uses) >= max(_RECURS, _TAGGED * len(uses))

    def _may_show(self, spelling: str) -> bool:
        is_phrase = " " in spelling
        return all(map(self._quoter.may_show, spelling.split())) and (
            is_phrase or self._wording.may_show(spelling)
        )

    @cached_property
    def _candidates(self) -> list[str]:
        """Terms, the most telling first: keywords, and then the names that several members use."""
        span = self._period.since, self._period.until
        words = [term for term, _ in keywords(self._store.sample(*span, _SAMPLE), self._engine)]
        names = self._store.names(*span, _COMPARED)
        confirmed = [term for term in (*words, *names) if self._verdicts.get(term_hash(term))]
        return list(dict.fromkeys([*confirmed, *words, *filter(self._is_name, names)]))

    def top(self, limit: int) -> list[Topic]:
        """The most telling topics, the most mentioned of them first. `notes` is left out beside `note`."""
        found: dict[str, Topic] = {}
        for topic in filter(None, map(self.get, self._candidates[: 10 * limit])):
            found.setdefault(topic.term.removesuffix("s"), topic)
            if len(found) == limit:
                break
        return sorted(found.values(), key=lambda topic: -len(topic.mentions))

    def related(self, topic: Topic, limit: int) -> list[tuple[Topic, list[Use]]]:
        """What comes up with it, and where. A topic that comes up with everything ranks low."""
        words, links = set(topic.term.split()), []
        for other in self.top(_COMPARED):
            shared = min(other.near(topic), topic.near(other), key=len)
            if words.isdisjoint(other.term.split()) and len(shared) >= _RECURS:
                links.append((other, shared))
        return sorted(links, key=lambda link: -(len(link[1]) ** 2) / len(link[0].mentions))[:limit]

    def place(self, term: str, text: str) -> tuple[int, int] | None:
        """Where a text has the name."""
        tokens, words = tokenise(text), term.split()
        keys = [" ".join(self._terms.of([token])) for token in tokens]
        for at, token in enumerate(tokens):
            if keys[at : at + len(words)] == words:
                return token.start, tokens[at + len(words) - 1].end
        return None

    def openly(self, term: str, uses: Sequence[Use]) -> list[tuple[Use, Quote]]:
        """Of a few uses from first to last, those whose quotes show the name unmasked."""
        step = -(-len(uses) // _QUOTES_TRIED) or 1
        quotes = ((use, self._quoter.quote(use.message)) for use in uses[::-step])
        return [(use, quote) for use, quote in quotes if quote and self.place(term, quote.open_text)]

    def quotes(self, term: str, uses: Sequence[Use], limit: int) -> list[Quote]:
        """Pick quotes from different members and days, preferring full statements. Oldest first."""
        left, chosen = [quote for _, quote in self.openly(term, uses)], list[Quote]()

        def worth(quote: Quote) -> float:
            words = len(set(quote.open_text.lower().split()))
            alike = sum((q.member == quote.member) + (abs(q.time - quote.time) < 86400) for q in chosen)
            return min(words, _TELLING_WORDS) - 4 * ("?" in quote.open_text) - 3 * alike

        while left and len(chosen) < limit:
            chosen.append(best := max(left, key=worth))
            left = [quote for quote in left if quote.open_text.lower() != best.open_text.lower()]
        return sorted(chosen, key=lambda quote: (quote.time, quote.key))


def name_graph(chat: Chat, engine: Engine, period: Period, limit: int) -> NameGraph:
    topics, labels = Topics(chat, engine, period), Members(chat).labels()

    cards = [
        NameCard(
            topic.name,
            len(topic.mentions),
            f"{labels[topic.mentions[0].member]}, {dated(chat.local(topic.mentions[0].time))}",
            topic.peak(chat),
            [(labels[member], count) for member, count in topic.by_member()],
            [(other.name, len(shared)) for other, shared in topics.related(topic, 4)],
        )
        for topic in topics.top(limit)
    ]
    return NameGraph("Kiski baat hoti hai", period.label, cards)
