"""/wernicke and /broca: toy imitations of two kinds of aphasia."""

from gb.chatter.voices.broca.broca import broca
from gb.conversation.persona import decent
from gb.core import quotes
from gb.core.context import Finish, JobContext, RequestContext
from gb.core.requests import Missing, Refusal
from gb.features.voices.requests import SayAsBroca, SayAsWernicke
from gb.features.voices.speakers import SPEECHLESS
from gb.messages import Reply


def say_as_wernicke(ctx: RequestContext, request: SayAsWernicke) -> list[Reply]:
    text, spoiler = quotes.given_or_replied(ctx, request.subject)
    if not text:
        raise Missing("subject", "Kis sawaal ka jawab doon?")
    if spoiler:
        raise Refusal("Spoiler pe bakbak nahi karunga.")
    return ctx.later("wernicke", question=text[:500])


def write_wernicke(job: JobContext) -> Finish:
    library, random = job.services.library, job.services.random
    folder = library.folder("tolstoy")
    text = folder and library.voice(folder).drift(job.args["question"], random, accept=decent(job))
    return lambda ctx: ctx.say(text or SPEECHLESS)


def say_as_broca(ctx: RequestContext, request: SayAsBroca) -> list[Reply]:
    text, spoiler = quotes.given_or_replied(ctx, request.subject)
    if not text:
        raise Missing("subject", "Kya bolun? Ek line do.")
    return ctx.say(quotes.covered(broca(text, ctx.services.random) or "…", spoiler))
