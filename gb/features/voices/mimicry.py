"""/mimic: an imitation of the group or of a member."""

from gb.features.common.context import Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind
from gb.features.common.heard import Heard
from gb.features.stats.standings import asked_about
from gb.features.voices.speakers import SPEECHLESS, group_speaker, say_if_voice_kept
from gb.messages import Bold, Reply
from gb.quoting.unasked import harmless
from gb.store.members import Members

_LONGEST_OPENING = 100


def mimic(ctx: MessageContext) -> list[Reply]:
    words, member = ctx.args.split(), ctx.quoted()
    for size in range(min(3, len(words)), 0, -1):
        if len(found := ctx.named(" ".join(words[:size]))) == 1:
            member, words = found[0], words[size:]
            break
    if member and member.is_gb:
        raise Refusal("Apni hi nakal? Original yahin hai.")
    opening = " ".join(words[1:] if words[:1] == ["group"] else words)
    if opening.startswith("@"):
        raise Refusal("Aisa koi is group mein nahi mila.")
    if len(opening) > _LONGEST_OPENING:
        raise Refusal("Shuru ke do-chaar shabd hi do. Aise: /mimic Ravi kal raat")
    return ctx.later("mimic", member=member.key if member else None, opening=opening)


def write_mimic(job: JobContext) -> Finish:
    member, opening = job.args["member"], job.args["opening"]
    speaker = group_speaker(job, Members(job.chat).by_key(member) if member else None, opening)
    if opening and not harmless(job.chat, job.services.engine)(opening):
        raise Refusal("Links, numbers aur @naam nakal mein nahi chalte.")
    text = speaker.voice.speak(opening, job.services.random, speaker=speaker.part, accept=speaker.accept)
    if not text:
        raise Refusal(SPEECHLESS)
    return say_if_voice_kept([speaker], "🎭 GB ki nakal, ", Bold(speaker.label), f" ban ke:\n{text}")


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    quoted = ctx.quoted()
    member = next(iter(asked_about(ctx, heard)), quoted if quoted and not quoted.is_gb else None)
    if not member and heard.text.lower().rstrip("?!. ").endswith(" me"):
        member = ctx.member
    return ctx.later("mimic", member=member.key if member else None, opening="")


FEATURE = Feature(
    commands=[Command(("mimic",), mimic, "[naam] [shuru ke shabd]", "group ya kisi ek ki nakal")],
    intents=[Intent("mimic", asked, "Nakal karo", "mimic")],
    jobs={"mimic": JobKind(write_mimic, "voice")},
)
