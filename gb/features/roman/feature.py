"""/roman: Devanagari and other Indian scripts, as people would type them."""

from gb.core import quotes
from gb.core.arguments import as_subject
from gb.core.context import Finish, JobContext, RequestContext
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Missing, Refusal, Request
from gb.language.translit import has_indian_script
from gb.messages import Reply

_USAGE = (
    "Devanagari toh do, ya Gurmukhi, Bangla, Tamil jaisi koi lipi! "
    "Aise: /roman क्या हाल है, ya kisi message pe reply karke /roman"
)


class Romanise(Request, intent="roman", label="Roman mein likho"):
    """Write this text in Roman letters; with none, the message replied to."""

    subject: str = ""


def roman(ctx: RequestContext, request: Romanise) -> list[Reply]:
    text, spoiler = quotes.given_or_replied(ctx, request.subject)
    if not text and not ctx.reply_to:
        raise Missing("subject", "Kya likhun Roman mein? Devanagari, ya koi aur Indian lipi bhejo.")
    if not has_indian_script(text):
        raise Refusal(_USAGE)
    return ctx.later("roman", text=text, spoiler=spoiler)


def romanise(job: JobContext) -> Finish:
    text = job.services.engine.transliterator.romanise(job.args["text"])
    return lambda ctx: ctx.say(quotes.covered(text, job.args.get("spoiler", False)))


FEATURE = Feature(
    handlers={Romanise: roman},
    commands=[Command(("roman",), as_subject(Romanise), "text", "Indian lipi se Roman; reply karke bhi")],
    jobs={"roman": JobKind(romanise, "quick")},
)
