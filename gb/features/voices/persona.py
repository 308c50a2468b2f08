"""/voice: the voice in which GB makes conversation in one chat."""

from dataclasses import replace
from pathlib import Path

from gb.features.common.context import JobContext, MessageContext, Refusal, Services
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.heard import Heard
from gb.features.conversation.candidates import Candidate
from gb.features.voices.speakers import decent
from gb.language.tokens import tokenise
from gb.messages import Reply
from gb.store.chats import Chat

_IN_WORLD = 0.5


def folder(chat: Chat, services: Services) -> Path | None:
    """None with no persona, or one that the operator has removed."""
    return services.library.folder(chat.settings.voice) if chat.settings.voice else None


def voice(ctx: MessageContext) -> list[Reply]:
    library, name = ctx.services.library, ctx.args.lower()
    if name in ("off", "gb"):
        ctx.chat.configure(voice="")
        return ctx.say("Wapas apni awaaz mein.")
    if chosen := library.folder(name):
        ctx.chat.configure(voice=chosen.name)
        return ctx.say(f"🎭 Ab se main {chosen.name} hoon. Baat karke dekho. Band: /voice off")
    current = folder(ctx.chat, ctx.services)
    choices = f"Chuno: {', '.join(library.names())}. Aise: /voice wilde"
    if name and name != "list":
        raise Refusal(f"Yeh awaaz nahi aati. {choices}")
    return ctx.say(f"Abhi: {current.name if current else 'apni awaaz'}. {choices}")


def in_world(job: JobContext, persona: Path, text: str) -> Candidate | None:
    """The voice's own answer, if the remark belongs to its world."""
    library = job.services.library
    if library.style(persona).in_world(text) < _IN_WORLD:
        return None
    reply = library.voice(persona).reply(text, job.services.random, accept=decent(job))
    return Candidate(reply, 1, "voice") if reply else None


def styled(job: JobContext, persona: Path, text: str) -> str:
    library = job.services.library
    shifted = library.style(persona).shift(text, job.services.random, library.voice(persona).perplexity)
    return shifted if decent(job)(shifted) else text


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    words = {token.word for token in tokenise(heard.text)}
    name = next((name for name in ctx.services.library.names() if name in words), "")
    return voice(replace(ctx, args="off" if heard.guess.variant == "off" else name))


FEATURE = Feature(
    commands=[Command(("voice",), voice, "naam|off", "kisi kitaab ya naatak ki awaaz mein baat")],
    intents=[Intent("voice", asked, "Awaaz badlo", "voice", costly=True)],
)
