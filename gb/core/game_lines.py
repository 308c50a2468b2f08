"""Picks a real line for a guessing game, from those that made the group laugh."""

from gb.core.context import JobContext
from gb.core.import_hint import HOW_TO_IMPORT
from gb.core.requests import Refusal
from gb.language.tokens import tokenise
from gb.quoting.funny_moments import funny_moments
from gb.quoting.rule import Quote
from gb.store.history import History
from gb.store.members import Member, Members
from gb.store.quotes import Quotes
from gb.store.rounds import Rounds
from gb.values.people import Roster

_REST_DAYS = 30
_TRIED = 30


def may_play(member: Member) -> bool:
    return not (member.is_gb or member.quiet or member.forgotten)


def memorable_line(job: JobContext, lengths: range) -> Quote:
    """Return a line of so many words that was not asked about lately, or refuse the game."""
    chat, engine, now = job.chat, job.services.engine, job.services.clock()
    asked = Rounds(chat).lines_since(now - _REST_DAYS * 86400)
    authors = {member.key for member in Members(chat).all() if may_play(member)}

    def fits(line: Quote) -> bool:
        return (
            line.member in authors
            and len(line.open_text.split()) in lengths
            and not _names_author(job, line)
            and not _said_by_another(job, line)
        )

    funny = funny_moments(
        chat, engine, since=0, until=now + 1, limit=_TRIED, random=job.services.random, without=asked
    )
    if line := next(filter(fits, funny), None):
        return line
    why = "Hasi wali lines sab pooch chuka." if asked else "Khel ke liye hasi wali lines chahiye."
    raise Refusal(f"{why} {HOW_TO_IMPORT}", repeats_members=False)


def _names_author(job: JobContext, line: Quote) -> bool:
    names = Roster(job.chat, job.services.engine).names_in(line.open_text)
    return any(member.key == line.member for name in names for member in name.members)


def _said_by_another(job: JobContext, line: Quote) -> bool:
    """Whether another member said the same words, which would give the round two right answers."""
    terms = job.services.engine.terms
    words = terms.of(tokenise(line.open_text))
    alike = History(job.chat).usable(Quotes(job.chat).uses(words, 20))
    return any(said.member != line.member and terms.of(tokenise(said.text)) == words for said in alike)
