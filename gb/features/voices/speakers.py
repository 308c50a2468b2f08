"""Who can speak in a chat's imitations, and what each may say."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gb.chatter.voices.damage import is_whole
from gb.core.context import ChatContext, Finish, JobContext
from gb.core.import_hint import HOW_TO_IMPORT, import_hint
from gb.core.requests import Refusal
from gb.features.voices import training
from gb.features.voices.queries import ChatVoice, Voices
from gb.messages import Part, Reply
from gb.quoting.old_lines import OldLines
from gb.store.members import Member

if TYPE_CHECKING:
    from gb.chatter.voices.model.voice import Voice

#: With fewer lines than this, the voice knows nothing of a member.
LEAST_OWN = 30
SPEECHLESS = "Awaaz gale mein atak gayi. Phir try karo."


class Speaker(NamedTuple):
    """A voice, or one of its speakers, with the test that its lines must pass."""

    label: str
    voice: "Voice"
    #: Which of the voice's speakers to imitate; None for any.
    part: str | None
    accept: Callable[[str], bool]
    #: The chat's own voice, if it is that.
    own: ChatVoice | None = None


def group_speaker(job: JobContext, member: Member | None = None, opening: str = "") -> Speaker:
    """Return the chat's own voice, or a member's part in it. `opening` is how the asker wants it to begin."""
    if member and (member.quiet or member.forgotten):
        raise Refusal(f"{member.name} ne apni nakal mana kar rakhi hai.")
    own = Voices(job.chat).ready()
    if not own or not is_whole(folder := training.folder_of(job.services.home, own)):
        have = len(training.material(job.chat, job.services.clock(), training.LEAST))
        if have < training.LEAST:
            raise Refusal(
                f"Nakal ke liye baatein kam hain: {have}/{training.LEAST} messages.\n{HOW_TO_IMPORT}"
            )
        raise Refusal("Is group ki awaaz abhi taiyaar nahi. Raat ko riyaaz karunga, kal try karna.")
    voice = job.services.library.voice(folder)
    part = str(member.key) if member else None
    if member and (Voices(job.chat).lines(own).get(member.key, 0) < LEAST_OWN or part not in voice.speakers):
        raise Refusal(f"{member.name} ki baatein abhi nakal ke liye kam hain.{import_hint(job.chat)}")
    accept = partial(OldLines(job.chat, job.services.engine).may_imitate, opening=opening)
    return Speaker(member.name if member else "Group", voice, part, accept, own)


def say_if_voice_kept(speakers: list[Speaker], *parts: Part) -> Finish:
    """Say an imitation, unless the chat's voice was discarded while it was being written."""

    def finish(ctx: ChatContext) -> list[Reply]:
        if any(speaker.own and not Voices(ctx.chat).get(speaker.own.key) for speaker in speakers):
            raise Refusal(SPEECHLESS)
        return ctx.say(*parts)

    return finish
