"""Questions: about the group's own things, from its notes, and about the world, from Wikipedia."""

import logging
from dataclasses import replace

import regex

from gb.features.common.context import Finish, JobContext, MessageContext
from gb.features.common.declaration import Feature, Intent, JobKind
from gb.features.common.encyclopedia import Unreachable
from gb.features.common.formatting import shorten
from gb.features.common.heard import Heard
from gb.features.conversation import noting
from gb.features.memory import answers
from gb.features.model import talking
from gb.features.stats import pictures
from gb.language import secrets
from gb.messages import Bold, Reply
from gb.quoting.unasked import note_finder
from gb.talk.notes.words import content, reader

logger = logging.getLogger(__name__)

#: From here, a sentence that plainly names a note is taken to ask for it.
_MAY_ASK = 0.05
#: Under this, another reading gives way to such a sentence.
_SURELY_ELSE = 0.8
#: Under this, a reading is only a guess, and nothing is sent to Wikipedia for it.
_LIKELY = 0.5
#: The likeliest reading needs this much less.
_LEADING = 0.2
_UNCLEAR = 0.3
_LONGEST_TERM = 6
#: How much likelier a question is if the chat has used its words, and the request that still wins.
_ODDS_IF_SPOKEN_OF, _LIKELY_REQUEST = 5, 0.7
# Past the first few words, a full stop that ends a sentence and not an initial.
_SENTENCE_END = regex.compile(r"(?<=[\p{Ll}\d)\]”\"]{2}[.!?])\s+(?=\p{Lu})|\n")


def overhear(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`wifi password yaad dila` looks like a reminder, but asks for a note."""
    intent, probability, *_ = heard.guess
    words = reader(ctx.services.engine.terms).words(heard.text, lambda _: frozenset())
    if intent == "forget" or (intent in ("remember", "search") and probability > _LIKELY):
        return None
    if intent == "remind" and any(word.plays("value", "day") for word in words):
        return None
    if heard.probability("question", "define") < _MAY_ASK and (probability > _SURELY_ELSE or len(words) < 2):
        return None
    return noting.recall(ctx, heard.text, plainly=True)


def about_the_past(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`Ravi ka boss kaisa hai` may be banter, but is likelier a question if the chat has spoken of it."""
    guess, request = heard.guess, ctx.services.registry.intents.get(heard.guess.intent)
    if guess.intent == "question" or (request and request.label and guess.probability > _LIKELY_REQUEST):
        return None
    # Small talk with no likely move would only be shrugged at.
    rival = guess.variant_probability if guess.intent == "talk" else guess.probability
    unclear = rival < _UNCLEAR or (guess.intent == "talk" and not guess.variant)
    if guess.intent == "again" or not (unclear or heard.probability("question") * _ODDS_IF_SPOKEN_OF > rival):
        return None
    if not answers.is_spoken_of(ctx, heard.text):
        return None
    return noting.recall(ctx, heard.text, plainly=True) or _from_history(ctx, heard)


def _from_history(ctx: MessageContext, heard: Heard) -> list[Reply]:
    return answers.ask(ctx, heard.text, *noting.near(ctx, heard.text))


def question(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    likeliest = heard.guesses[0].intent == "question"
    replies = noting.recall(ctx, heard.text, plainly=not likeliest)
    if replies or not likeliest:
        return replies
    return _from_history(ctx, heard)


def _is_private(ctx: MessageContext, heard: Heard, term: str) -> bool:
    """`Meera's salary`, or a password, must not be sent to Wikipedia."""
    words = reader(ctx.services.engine.terms).words(term, lambda _: frozenset())
    return (
        bool(heard.names)
        or any(word.plays("my", "other") for word in words)
        or (len(content(words)) > 1 and words[-1].plays("secret"))
        or any(secrets.find(term))
        or note_finder(ctx.chat)(term)
    )


def define(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if replies := noting.recall(ctx, heard.text, plainly=True):
        return replies
    term = heard.subject.strip(" ?")
    if len(heard.names) == 1 and term in ("", heard.member):
        return pictures.me(replace(ctx, args=heard.member))
    if not term or heard.guess.probability < _LIKELY - _LEADING * (heard.guess == heard.guesses[0]):
        return None
    if len(term.split()) > _LONGEST_TERM or _is_private(ctx, heard, term):
        return _from_history(ctx, heard)
    # Wikipedia knows "capital of India", not "India ka capital".
    term = regex.sub(r"(.+) k[aie] (.+)", r"\2 of \1", term)
    # `Bruno kaun hai` may be about someone's dog.
    asked = heard.text if answers.is_spoken_of(ctx, heard.text) else ""
    return ctx.later("define", term=term, asked=asked, since=ctx.now)


def look_up(job: JobContext) -> Finish:
    term, encyclopedia = job.args["term"], job.services.encyclopedia
    try:
        article = encyclopedia.article(term) if encyclopedia else None
        excuse = "Wikipedia ko bhi nahi pata." if encyclopedia else "Aur mera Wikipedia band hai."
    except Unreachable as error:
        logger.warning("Wikipedia: %s", error)
        article, excuse = None, "Aur Wikipedia abhi jawab nahi de raha."
    if not article and (asked := job.args.get("asked")):
        return lambda ctx: ctx.later(
            "answer", text=asked, asker=None, time=ctx.now, notes=[], show=False, page=0
        )
    if not article:
        return lambda ctx: talking.instead(
            ctx, ctx.say(f"Pata nahi. {excuse}", source="puzzled"), job.args.get("since")
        )
    opening = " ".join(_SENTENCE_END.split(article.text[:2000])[:2])
    return lambda ctx: ctx.say(
        "📖 ", Bold(article.title), f" (Wikipedia)\n{shorten(opening, 450)}", source="task"
    )


FEATURE = Feature(
    intents=[Intent("question", question), Intent("define", define, "Wikipedia pe dekho")],
    listeners=[overhear, about_the_past],
    jobs={"define": JobKind(look_up, "wikipedia")},
)
