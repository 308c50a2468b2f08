"""/wernicke and /broca: toy imitations of two kinds of aphasia."""

from gb.features.common import quotes
from gb.features.common.context import Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind, as_command
from gb.features.voices.speakers import SPEECHLESS, decent
from gb.messages import Reply
from gb.talk.voices.broca.broca import broca


def _text_for(ctx: MessageContext, example: str) -> str:
    if not (text := quotes.given_text(ctx)):
        raise Refusal(f"Aise: {example}")
    return text


def wernicke(ctx: MessageContext) -> list[Reply]:
    if quotes.has_spoiler(ctx, replied=not ctx.args):
        raise Refusal("Spoiler pe bakbak nahi karunga.")
    return ctx.later("wernicke", question=_text_for(ctx, "/wernicke how was your day?")[:500])


def write_wernicke(job: JobContext) -> Finish:
    library, random = job.services.library, job.services.random
    folder = library.folder("tolstoy")
    text = folder and library.voice(folder).drift(job.args["question"], random, accept=decent(job))
    return lambda ctx: ctx.say(text or SPEECHLESS)


def say_broca(ctx: MessageContext) -> list[Reply]:
    text = _text_for(ctx, "/broca I am going to the market with my mother")
    said = broca(text, ctx.services.random) or "…"
    return ctx.say(quotes.covered(said, quotes.has_spoiler(ctx, replied=not ctx.args)))


FEATURE = Feature(
    commands=[
        Command(("wernicke",), wernicke, "sawaal", "farraate se bolunga, matlab gayab"),
        Command(("broca",), say_broca, "text", "matlab rahega, grammar gayab"),
    ],
    intents=[
        Intent("wernicke", as_command(wernicke, "{subject}"), "Wernicke ki tarah", "wernicke"),
        Intent("broca", as_command(say_broca, "{subject}"), "Broca ki tarah", "broca"),
    ],
    jobs={"wernicke": JobKind(write_wernicke, "voice")},
)
