"""/roman: Devanagari as people would type it."""

import regex

from gb.features.common import quotes
from gb.features.common.context import Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, JobKind
from gb.messages import Reply


def roman(ctx: MessageContext) -> list[Reply]:
    text = quotes.given_text(ctx)
    if not regex.search(r"\p{Devanagari}", text):
        raise Refusal("Devanagari toh do! Aise: /roman क्या हाल है, ya kisi message pe reply karke /roman")
    return ctx.later("roman", text=text, spoiler=quotes.has_spoiler(ctx, replied=not ctx.args))


def romanise(job: JobContext) -> Finish:
    text = job.services.engine.transliterator.romanise(job.args["text"])
    return lambda ctx: ctx.say(quotes.covered(text, job.args.get("spoiler", False)))


FEATURE = Feature(
    commands=[Command(("roman",), roman, "text", "Devanagari se Roman; reply karke bhi")],
    jobs={"roman": JobKind(romanise, "quick")},
)
