"""/voice: the voice in which GB makes conversation in one chat."""

from pathlib import Path

from gb.features.context import Call, Refusal, Services, Work
from gb.features.lines import Line
from gb.features.mimicry import decent
from gb.messages import Reply
from gb.store.chats import Chat

_IN_WORLD = 0.5


def folder(chat: Chat, services: Services) -> Path | None:
    """None with no persona, or one that the operator has removed."""
    return services.library.folder(chat.settings.voice) if chat.settings.voice else None


def voice(call: Call) -> list[Reply]:
    library, name = call.services.library, call.args.lower()
    if name in ("off", "gb"):
        call.chat.configure(voice="")
        return call.say("Wapas apni awaaz mein.")
    if chosen := library.folder(name):
        call.chat.configure(voice=chosen.name)
        return call.say(f"🎭 Ab se main {chosen.name} hoon. Baat karke dekho. Band: /voice off")
    current = folder(call.chat, call.services)
    choices = f"Chuno: {', '.join(library.names())}. Aise: /voice wilde"
    if name and name != "list":
        raise Refusal(f"Yeh awaaz nahi aati. {choices}")
    return call.say(f"Abhi: {current.name if current else 'apni awaaz'}. {choices}")


def in_world(work: Work, persona: Path, text: str) -> Line | None:
    """The voice's own answer, if the remark belongs to its world."""
    library = work.services.library
    if library.style(persona).in_world(text) < _IN_WORLD:
        return None
    reply = library.voice(persona).reply(text, work.services.random, accept=decent(work))
    return Line(reply, 1, "voice") if reply else None


def styled(work: Work, persona: Path, text: str) -> str:
    library = work.services.library
    shifted = library.style(persona).shift(text, work.services.random, library.voice(persona).perplexity)
    return shifted if decent(work)(shifted) else text
