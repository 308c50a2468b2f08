"""/mimic: an imitation of the group or of a member."""

from gb.core.context import Finish, JobContext, RequestContext
from gb.core.requests import Refusal
from gb.features.voices.requests import Mimic
from gb.features.voices.speakers import SPEECHLESS, group_speaker, say_if_voice_kept
from gb.messages import Bold, Reply
from gb.quoting.unasked import harmless
from gb.store.members import Members
from gb.values.people import People

_LONGEST_OPENING = 100


def mimic(ctx: RequestContext, request: Mimic) -> list[Reply]:
    member = next(iter(ctx.members(People(request.who.named))), ctx.quoted_person())
    if member and member.is_gb:
        raise Refusal("Apni hi nakal? Original yahin hai.")
    if len(request.opening) > _LONGEST_OPENING:
        raise Refusal("Shuru ke do-chaar shabd hi do. Aise: /mimic Ravi kal raat")
    return ctx.later("mimic", member=member.key if member else None, opening=request.opening)


def write_mimic(job: JobContext) -> Finish:
    member, opening = job.args["member"], job.args["opening"]
    speaker = group_speaker(job, Members(job.chat).by_key(member) if member else None, opening)
    if opening and not harmless(job.chat, job.services.engine)(opening):
        raise Refusal("Links, numbers aur @naam nakal mein nahi chalte.")
    text = speaker.voice.speak(opening, job.services.random, speaker=speaker.part, accept=speaker.accept)
    if not text:
        raise Refusal(SPEECHLESS)
    return say_if_voice_kept([speaker], "🎭 GB ki nakal, ", Bold(speaker.label), f" ban ke:\n{text}")
