"""Says what a thing is: from the chat's notes if they have it, and otherwise from Wikipedia."""

import logging

import regex

from gb.conversation.model import talking
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.declarations import Feature, JobKind
from gb.core.encyclopedia import Unreachable
from gb.core.requests import Wording
from gb.core.shared_requests import Define, Question, ShowCard
from gb.core.wording import shorten
from gb.language import secrets
from gb.language.stopwords import is_stop_word
from gb.language.synonyms import synonyms
from gb.language.tokens import tokenise
from gb.messages import Bold, Reply
from gb.values.people import words_for

logger = logging.getLogger(__name__)

_LONGEST_TERM = 6
#: A term of several words that ends in one of these, or in a synonym, asks for a secret: `locker ka code`.
_SECRETS = ("password", "pin", "code", "login", "id", "otp")
#: The gap after a sentence: in `a kernel. It is`, but not in `L. Torvalds`.
_SENTENCE_END = regex.compile(r"(?<=[\p{Ll}\d)\]”\"]{2}[.!?])\s+(?=\p{Lu})|\n")
#: `India ka capital`, which Wikipedia knows as `capital of India`.
_HINDI_OF = regex.compile(r"(.+) k[aie] (.+)")


def _is_private(ctx: ChatContext, term: str) -> bool:
    """Whether a term must not be sent to Wikipedia: it is about someone's own thing, or a secret."""
    terms, words = ctx.services.engine.terms, [token.word for token in tokenise(term)]
    secret_keys = {key for word in _SECRETS for key in synonyms(terms).keys(word)}
    return (
        not words_for("possessive").isdisjoint(words)
        or (not all(map(is_stop_word, words[:-1])) and terms.key(words[-1]) in secret_keys)
        or any(secrets.find(term))
        or ctx.quoter.holds_note(term)
    )


def define(ctx: RequestContext, request: Define) -> list[Reply] | None:
    if (from_notes := ctx.delegate(Question(request.question, "possible"))) is not None:
        return from_notes
    term, names = request.subject.strip(" ?"), ctx.roster.names_in(request.question)
    if len(names) == 1 and term in ("", names[0].typed):
        return ctx.delegate(ShowCard(ctx.roster.person(names[0].typed)))
    if not term:
        return None
    if names or len(term.split()) > _LONGEST_TERM or _is_private(ctx, term):
        return ctx.delegate(Question(request.question))
    return ctx.later("define", term=_HINDI_OF.sub(r"\2 of \1", term), asked=request.question, since=ctx.now)


def look_up(job: JobContext) -> Finish:
    term, encyclopedia = job.args["term"], job.services.encyclopedia
    try:
        article = encyclopedia.article(term) if encyclopedia else None
        excuse = "Wikipedia ko bhi nahi pata." if encyclopedia else "Aur mera Wikipedia band hai."
    except Unreachable as error:
        logger.warning("Wikipedia: %s", error)
        article, excuse = None, "Aur Wikipedia abhi jawab nahi de raha."

    def finish(ctx: ChatContext) -> list[Reply]:
        if article:
            opening = " ".join(_SENTENCE_END.split(article.text[:2000])[:2])
            return ctx.say(
                "📖 ", Bold(article.title), f" (Wikipedia)\n{shorten(opening, 450)}", source="task"
            )
        # `Bruno kaun hai` may be about someone's dog.
        from_chat = ctx.delegate(Question(Wording(job.args.get("asked", "")), "likely"))
        if from_chat is not None:
            return from_chat
        return talking.instead(ctx, ctx.say(f"Pata nahi. {excuse}", source="puzzled"), job.args.get("since"))

    return finish


FEATURE = Feature(handlers={Define: define}, jobs={"define": JobKind(look_up, "wikipedia")})
