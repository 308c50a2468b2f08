"""What this group answered, when somebody said much the same before."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gb.chatter.retrieval import TURNS, Conversation, Turn, likeness, shipped_reranker
from gb.core.context import JobContext
from gb.language.tokens import tokenise
from gb.quoting.old_lines import OldLines
from gb.quoting.sayable import speaks_of_secrets
from gb.store.history import History, Said
from gb.store.search import Search

MOST = 8
LONGEST = 160
_FOUND = 80
_ANSWERED = 20
_LEAST_LIKENESS = 0.3
_CONTEXT_SECONDS = 1800
#: A message that merely came next may be about something else.
_NEXT = 0.9
#: The share of the confidence that the reranker decides.
_FIT = 0.22
_AGREEMENT = 0.03
_NEGATIONS = ("nahi", "mat", "not", "no", "never", "don't", "can't", "won't", "isn't", "didn't")


class PastReply(NamedTuple):
    text: str
    #: From 0.7, the group answered nearly this prompt. Under 0.35, it is a stretch.
    confidence: float


def past_replies(job: JobContext, text: str, before: int) -> list[PastReply]:
    """Distinct replies to `text`, best first. `before` is the key of its message in the log."""
    reranker, terms, history = shipped_reranker(), job.services.engine.terms, History(job.chat)
    prompt = reranker.read(text, terms)
    earlier = [reranker.read(turn, terms) for turn in history.before(before, TURNS, _CONTEXT_SECONDS)]
    conversation = Conversation(prompt, earlier)
    old_lines = OldLines(job.chat, job.services.engine)
    alike: dict[tuple[str, ...], list[PastReply]] = {}
    for asked, answer, closeness in _answers(job, prompt, before):
        reply = reranker.read(answer.text, terms)
        if reply.terms and set(reply.terms) != set(prompt.terms) and old_lines.may_reply(answer, asked.text):
            confidence = closeness * (1 - _FIT + _FIT * reranker.fit(conversation, reply))
            alike.setdefault(tuple(reply.terms), []).append(PastReply(answer.text, confidence))
    return sorted(map(_agreed, alike.values()), key=lambda reply: -reply.confidence)[:MOST]


def _answers(job: JobContext, prompt: Turn, before: int) -> Iterator[tuple[Said, Said, float]]:
    """Yield each message like the prompt with an answer to it, and how surely that fits the prompt too."""
    terms, history = job.services.engine.terms, History(job.chat)
    negations = set(map(terms.key, _NEGATIONS))
    keys = [key for key in Search(job.chat).resembling(prompt.terms, _FOUND) if key != before]
    answered = (
        (said, answers) for said in history.usable(keys) if (answers := history.answers(said, LONGEST))
    )
    for said, answers in islice(answered, _ANSWERED):
        asked = shipped_reranker().read(said.text, terms)
        closeness = likeness(prompt, asked)
        if closeness < _LEAST_LIKENESS or speaks_of_secrets(tokenise(said.text)):
            continue
        # One small word turns the meaning round, and hardly moves the cosine.
        if negations.isdisjoint(prompt.terms) != negations.isdisjoint(asked.terms):
            closeness *= 0.7
        for answer, explicit in answers:
            if answer.key != before:
                yield said, answer, closeness**2 * (1.0 if explicit else _NEXT)


def _agreed(replies: list[PastReply]) -> PastReply:
    """Return the best of some like answers, a little more confident for each repeat."""
    text, confidence = max(replies, key=lambda reply: reply.confidence)
    return PastReply(text, min(1.0, confidence * (1 + _AGREEMENT * min(len(replies) - 1, 3))))
