"""Picks a memorable real line for a guessing game."""

from collections.abc import Iterator

from gb.features.common.context import JobContext
from gb.features.common.names import names_in
from gb.features.nostalgia.moments import funny_moments
from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.quoting.rule import Quote, Quoter
from gb.quoting.sayable import speaks_of_secrets
from gb.quoting.sombre import is_sombre
from gb.quoting.unasked import harmless
from gb.store.history import SOON, History
from gb.store.members import Member, Members
from gb.store.moments import LaughedAt, Moments
from gb.store.quotes import Quotes
from gb.store.rounds import Rounds

REST_DAYS = 30
_FUNNY, _SAMPLED, _TRIED = 12, 1000, 150
#: A line needs the first number of telling words, and gains nothing past the second.
_LEAST_TELLING, _ENOUGH_TELLING = 2, 5


def may_play(member: Member) -> bool:
    return not (member.is_gb or member.quiet or member.forgotten)


def memorable_line(job: JobContext, lengths: range) -> Quote | None:
    """One that drew laughter, or else a distinctive one, of so many words and not asked about lately."""
    chat, engine, now = job.chat, job.services.engine, job.services.clock()
    asked = Rounds(chat).lines_since(now - REST_DAYS * 86400)
    authors = {member.key for member in Members(chat).all() if may_play(member)}

    def fits(line: Quote) -> bool:
        return (
            line.member in authors
            and len(line.open_text.split()) in lengths
            and not _names_author(job, line)
            and not _said_by_another(job, line)
            # What follows talk of a password may be the password.
            and not any(speaks_of_secrets(tokenise(text)) for text in History(chat).before(line.key, 3, SOON))
        )

    funny = funny_moments(
        chat, engine, since=0, until=now + 1, limit=_FUNNY, random=job.services.random, without=asked
    )
    return next(filter(fits, funny), None) or next(filter(fits, _distinctive(job, lengths, asked)), None)


def _telling(text: str) -> int:
    words = {token.word for token in tokenise(text) if token.word[:1].isalpha()}
    return min(sum(not is_stop_word(word) for word in words), _ENOUGH_TELLING)


def _distinctive(job: JobContext, lengths: range, asked: set[int]) -> Iterator[Quote]:
    chat, engine = job.chat, job.services.engine
    quoter, is_harmless = Quoter(chat, engine.terms), harmless(chat, engine)
    sample = History(chat).sample(_SAMPLED, job.services.random)
    sized = (
        s for s in sample if s.key not in asked and len(s.text) <= 300 and len(s.text.split()) in lengths
    )
    ranked = sorted(((_telling(said.text), said) for said in sized), key=lambda pair: -pair[0])
    for telling, said in ranked[:_TRIED]:
        if (
            telling >= _LEAST_TELLING
            and is_harmless(said.text)
            and quoter.is_whole(said.key)
            and not is_sombre(Moments(chat), engine.terms, LaughedAt(said.key, said.time, 0), said.text)
            and (quote := quoter.quote(said.key))
        ):
            yield quote


def _names_author(job: JobContext, line: Quote) -> bool:
    names = names_in(job.chat, job.services.engine, line.open_text)
    return any(member.key == line.member for name in names for member in name.members)


def _said_by_another(job: JobContext, line: Quote) -> bool:
    """Such a line has two right answers."""
    terms = job.services.engine.terms
    words = terms.of(tokenise(line.open_text))
    alike = History(job.chat).usable(Quotes(job.chat).uses(words, 20))
    return any(said.member != line.member and terms.of(tokenise(said.text)) == words for said in alike)
