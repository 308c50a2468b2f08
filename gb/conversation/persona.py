"""Speaks small talk in the voice that a chat has chosen."""

from collections.abc import Callable
from pathlib import Path

from gb.conversation.candidates import Candidate
from gb.core.context import JobContext
from gb.core.services import Services
from gb.language.tokens import Kind, tokenise
from gb.store.chats import Chat

_IN_WORLD = 0.5
_POINTERS = (Kind.LINK, Kind.EMAIL, Kind.HANDLE)


def folder(chat: Chat, services: Services) -> Path | None:
    """Return the folder of the chat's persona. None if it has none, or the operator has removed it."""
    return services.library.folder(chat.settings.voice) if chat.settings.voice else None


def decent(job: JobContext) -> Callable[[str], bool]:
    """Return a test that a generated line has no slur, link, e-mail address or @name."""

    def accept(text: str) -> bool:
        tokens = tokenise(text)
        points_elsewhere = any(token.kind in _POINTERS for token in tokens)
        return not points_elsewhere and not job.services.engine.gaali.has_slur(text, tokens)

    return accept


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
