"""/roman: Devanagari and other Indian scripts, as people would type them."""

from dataclasses import replace

import regex

from gb.features.common import quotes
from gb.features.common.context import Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind
from gb.features.common.heard import Heard
from gb.language.translit import has_indian_script
from gb.messages import Reply

_USAGE = (
    "Devanagari toh do, ya Gurmukhi, Bangla, Tamil jaisi koi lipi! "
    "Aise: /roman क्या हाल है, ya kisi message pe reply karke /roman"
)
#: From the first letter of an Indian script to the last: `घर chalo ਜੀ` in `roman mein likh घर chalo ਜੀ`.
_INDIAN_RUN = regex.compile(r"[\u0900-\u0d7f](?:.*[\u0900-\u0d7f])?", regex.DOTALL)


def roman(ctx: MessageContext) -> list[Reply]:
    text = quotes.given_text(ctx)
    if not has_indian_script(text):
        raise Refusal(_USAGE)
    return ctx.later("roman", text=text, spoiler=quotes.has_spoiler(ctx, replied=not ctx.args))


def romanise(job: JobContext) -> Finish:
    text = job.services.engine.transliterator.romanise(job.args["text"])
    return lambda ctx: ctx.say(quotes.covered(text, job.args.get("spoiler", False)))


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    said = heard.subject if heard.text.isascii() or ctx.message.reply_to else _script_in(heard)
    return roman(replace(ctx, args=said if has_indian_script(said) else ""))


def _script_in(heard: Heard) -> str:
    """Where the request itself is in Roman letters, all that is in an Indian script is its subject."""
    run = _INDIAN_RUN.search(heard.text)
    return run[0] if run and regex.search("[a-zA-Z]", heard.text) else heard.subject


FEATURE = Feature(
    commands=[Command(("roman",), roman, "text", "Indian lipi se Roman; reply karke bhi")],
    intents=[Intent("roman", asked, "Roman mein likho", "roman")],
    jobs={"roman": JobKind(romanise, "quick")},
)
