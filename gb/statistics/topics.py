"""A chat's graph of names: who mentioned what, when, and what comes up together.

The tagger sees one message and is often wrong, so the whole chat decides. `goa` is tagged in 30 of its 40
uses: it is a name, in all 40. `apple` is tagged in 6 of 20, and only those count. `arey` is tagged in 5 of
300, and is no name. A member's verdict overrules all that.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.quoting.rule import Quote, Quoter
from gb.reports.figures import NameCard, NameGraph
from gb.statistics.periods import ALL_TIME, Period, dated
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.search import term_hash
from gb.store.topics import Mentions, Use

#: The share of a word's uses that must be tagged for it to be a name, and for all of them to count.
_SOME, _MOST = 0.25, 0.5
_RECURS = 2
#: A word is judged by its latest uses, and two names' link by the latest mentions.
_JUDGED, _COMPARED = 300, 150
#: Names this many seconds apart come up together.
_NEAR = 120
_CANDIDATES, _NEIGHBOURS, _QUOTES_TRIED = 400, 20, 24
#: A quote of fewer words says little, and one of more is cut.
_TELLING_WORDS = 14


@dataclass(frozen=True)
class Topic:
    """A name, and the messages that mention it, oldest first."""

    term: str
    name: str
    mentions: Sequence[Use]
    confirmed: bool

    def by_member(self) -> list[tuple[int, int]]:
        return Counter(use.member for use in self.mentions).most_common()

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

    def __init__(self, chat: Chat, terms: Terms, period: Period = ALL_TIME) -> None:
        self._terms, self._period = terms, period
        self._store, self._quoter = Mentions(chat), Quoter(chat, terms)
        self._verdicts = self._store.verdicts()
        self._members = {terms.key(word) for word in Members(chat).index().words}
        self._found: dict[str, Topic | None] = {}

    def term_of(self, typed: str) -> str:
        return " ".join(self._terms.of(tokenise(typed[:200])))

    def is_member(self, term: str) -> bool:
        return self._members.issuperset(term.split())

    def get(self, term: str) -> Topic | None:
        """None unless it is a name that may be shown, and came up in the period."""
        if term not in self._found:
            self._found[term] = self._judge(term)
        return self._found[term]

    def _judge(self, term: str) -> Topic | None:
        verdict = self._verdicts.get(term_hash(term))
        if verdict is False or self.is_member(term):
            return None
        uses = self._store.uses(term, _JUDGED)
        spellings = Counter(use.name for use in uses if use.name)
        tagged, needed = spellings.total(), 1 if verdict else max(_RECURS, _SOME * len(uses))
        if tagged < needed:
            return None
        if not all(self._may_show(spelling) for spelling in {each.lower() for each in spellings}):
            return None
        everywhere = verdict or tagged >= _MOST * len(uses)
        mentions = [
            use
            for use in (uses if len(uses) < _JUDGED else self._store.uses(term))
            if (everywhere or use.name) and self._period.since <= use.time <= self._period.until
        ]
        # As somebody capitalised it, since no rule gives both `Goa` and `RCB`.
        name = max(spellings, key=lambda spelling: (not spelling.islower(), spellings[spelling]))
        return (
            Topic(term, name.title() if name.islower() else name, mentions, bool(verdict))
            if mentions
            else None
        )

    def _may_show(self, name: str) -> bool:
        return all(map(self._quoter.may_show, {name, *name.split()}))

    def top(self, limit: int) -> list[Topic]:
        """The most mentioned first."""
        terms = islice(self._store.commonest(self._period.since, self._period.until), _CANDIDATES)
        # Untagged uses count too, so the order of tags is only nearly right.
        found = islice(filter(None, map(self.get, terms)), limit + limit // 2)
        return sorted(found, key=lambda topic: -len(topic.mentions))[:limit]

    def related(self, topic: Topic, limit: int) -> list[tuple[Topic, list[Use]]]:
        """What comes up with it, and where. A name that comes up with everything ranks low."""
        times = [use.time for use in topic.mentions[-_COMPARED:]]
        words, links = set(topic.term.split()), []
        for term in self._store.around(times, _NEAR, _NEIGHBOURS):
            if words.isdisjoint(term.split()) and (other := self.get(term)):
                shared = min(other.near(topic), topic.near(other), key=len)
                if len(shared) >= _RECURS:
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
        """Full statements before questions and scraps, from different members and days. Oldest first."""
        left, chosen = [quote for _, quote in self.openly(term, uses)], list[Quote]()

        def worth(quote: Quote) -> float:
            words = len(set(quote.open_text.lower().split()))
            alike = sum((q.member == quote.member) + (abs(q.time - quote.time) < 86400) for q in chosen)
            return min(words, _TELLING_WORDS) - 4 * ("?" in quote.open_text) - 3 * alike

        while left and len(chosen) < limit:
            chosen.append(best := max(left, key=worth))
            left = [quote for quote in left if quote.open_text.lower() != best.open_text.lower()]
        return sorted(chosen, key=lambda quote: (quote.time, quote.key))


def top_names(chat: Chat, terms: Terms, period: Period, limit: int) -> list[tuple[str, int]]:
    """Each with the number of messages that mention it."""
    return [(topic.name, len(topic.mentions)) for topic in Topics(chat, terms, period).top(limit)]


def name_graph(chat: Chat, terms: Terms, period: Period, limit: int) -> NameGraph:
    topics, labels = Topics(chat, terms, period), Members(chat).labels()

    def date(time: int) -> str:
        return dated(chat.local(time))

    cards = [
        NameCard(
            topic.name,
            len(topic.mentions),
            date(topic.mentions[0].time),
            date(topic.mentions[-1].time),
            [(labels[member], count) for member, count in topic.by_member()],
            [(other.name, len(shared)) for other, shared in topics.related(topic, 4)],
        )
        for topic in topics.top(limit)
    ]
    return NameGraph("Kiski baat hoti hai", period.label, cards)
