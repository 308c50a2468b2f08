"""/wernicke and /broca: toy imitations of two kinds of aphasia."""

from gb.chatter.voices.broca.broca import broca
from gb.conversation.persona import decent
from gb.core import quotes
from gb.core.context import Finish, JobContext, RequestContext
from gb.core.requests import Missing, Refusal
from gb.features.voices.requests import SayAsBroca, SayAsWernicke
from gb.features.voices.speakers import SPEECHLESS
from gb.messages import Reply


def _text_and_spoiler(ctx: RequestContext, given: str, question: str) -> tuple[str, bool]:
    """Return the given text, or else the message replied to, and whether it holds a spoiler."""
    if given:
        return given, ctx.spoiler
    if ctx.reply_to and (text := quotes.replied_text(ctx)):
        return text, ctx.reply_to.spoiler
    raise Missing("subject", question)


def say_as_wernicke(ctx: RequestContext, request: SayAsWernicke) -> list[Reply]:
    text, spoiler = _text_and_spoiler(ctx, request.subject, "Kis sawaal ka jawab doon?")
    if spoiler:
        raise Refusal("Spoiler pe bakbak nahi karunga.")
    return ctx.later("wernicke", question=text[:500])


def write_wernicke(job: JobContext) -> Finish:
    library, random = job.services.library, job.services.random
    folder = library.folder("tolstoy")
    text = folder and library.voice(folder).drift(job.args["question"], random, accept=decent(job))
    return lambda ctx: ctx.say(text or SPEECHLESS)


def say_as_broca(ctx: RequestContext, request: SayAsBroca) -> list[Reply]:
    text, spoiler = _text_and_spoiler(ctx, request.subject, "Kya bolun? Ek line do.")
    return ctx.say(quotes.covered(broca(text, ctx.services.random) or "…", spoiler))
