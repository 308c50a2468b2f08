"""/roman: Devanagari as people would type it."""

from dataclasses import replace

import regex

from gb.features.common import quotes
from gb.features.common.context import Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind
from gb.features.common.heard import Heard
from gb.messages import Reply


def roman(ctx: MessageContext) -> list[Reply]:
    text = quotes.given_text(ctx)
    if not regex.search(r"\p{Devanagari}", text):
        raise Refusal("Devanagari toh do! Aise: /roman क्या हाल है, ya kisi message pe reply karke /roman")
    return ctx.later("roman", text=text, spoiler=quotes.has_spoiler(ctx, replied=not ctx.args))


def romanise(job: JobContext) -> Finish:
    text = job.services.engine.transliterator.romanise(job.args["text"])
    return lambda ctx: ctx.say(quotes.covered(text, job.args.get("spoiler", False)))


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    said = heard.subject if heard.text.isascii() or ctx.message.reply_to else _devanagari_in(heard)
    return roman(replace(ctx, args=said if regex.search(r"\p{Devanagari}", said) else ""))


def _devanagari_in(heard: Heard) -> str:
    """Where the request itself is in Roman letters, all of the Devanagari is its subject."""
    run = regex.search(r"\p{Devanagari}(?:.*\p{Devanagari})?", heard.text, regex.DOTALL)
    return run[0] if run and regex.search("[a-zA-Z]", heard.text) else heard.subject


FEATURE = Feature(
    commands=[Command(("roman",), roman, "text", "Devanagari se Roman; reply karke bhi")],
    intents=[Intent("roman", asked, "Roman mein likho", "roman")],
    jobs={"roman": JobKind(romanise, "quick")},
)
