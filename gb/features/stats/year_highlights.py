"""What /wrapped says of a year's talk: its topics, and the lines that drew most laughter."""

from collections.abc import Sequence
from itertools import islice

from gb.core.context import JobContext
from gb.core.wording import shorten
from gb.quoting.funny_moments import funny_moments
from gb.quoting.rule import Quote
from gb.quoting.sombre import is_sombre
from gb.statistics.periods import Period
from gb.statistics.topics import Topic, Topics
from gb.store.moments import Moments

_QUOTES, _TOPICS, _JUDGED = 3, 6, 5
#: Three such quotes fit in an album's caption. One that was cut would lose its punchline.
_LONGEST = 160


def best_quotes(job: JobContext, period: Period) -> list[Quote]:
    found = funny_moments(job.chat, job.services.engine, since=period.since, until=period.until + 1, limit=12)
    return [quote for quote in found if len(quote.open_text) <= _LONGEST][:_QUOTES]


def happy_topics(job: JobContext, period: Period) -> Sequence[str]:
    """The main topics, but none that often came up amid grief, illness or a quarrel."""
    terms, moments = job.services.engine.terms, Moments(job.chat)

    def is_happy(topic: Topic) -> bool:
        uses = topic.mentions[:: -(-len(topic.mentions) // _JUDGED)]
        quotes = [quote for _, quote in topics.openly(topic.term, uses)]
        sombre = sum(is_sombre(moments, terms, quote) for quote in quotes)
        return 2 * sombre < len(quotes)

    topics = Topics(job.chat, job.services.engine, period)
    return [shorten(topic.name, 24) for topic in islice(filter(is_happy, topics.top(2 * _TOPICS)), _TOPICS)]
