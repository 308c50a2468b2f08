"""/duel: two voices talk to each other."""

from collections.abc import Callable

from gb.conversation.persona import decent
from gb.core.context import Finish, JobContext, RequestContext
from gb.core.requests import Missing, Refusal
from gb.core.wording import shorten
from gb.features.voices.requests import Duel
from gb.features.voices.speakers import Speaker, group_speaker, say_if_voice_kept
from gb.messages import Bold, Part, Reply
from gb.store.members import Members

_DUEL_TURNS = 6


def _member_key(ctx: RequestContext, field: str, name: str) -> int | None:
    """Return the key of the member with this name, if any. Ask if the name is missing, or fits several."""
    voices = [*ctx.services.library.names(), "group"]
    if not name:
        which = "Pehla" if field == "first" else "Doosra"
        raise Missing(field, f"{which} kaun? Chuno, ya kisi member ka naam batao.", voices)
    if len(members := ctx.roster.named(name)) > 1 and name.lower() not in voices:
        labels = Members(ctx.chat).labels()
        raise Missing(field, f"Kaun sa {shorten(name, 40)}?", [labels[member.key] for member in members])
    return members[0].key if len(members) == 1 else None


def start(ctx: RequestContext, request: Duel) -> list[Reply]:
    members = [_member_key(ctx, "first", request.first), _member_key(ctx, "second", request.second)]
    return ctx.later("duel", names=[request.first, request.second], members=members)


def _duellist(job: JobContext, name: str, member: int | None) -> Speaker:
    if folder := job.services.library.folder(name):
        return Speaker(folder.name.capitalize(), job.services.library.voice(folder), None, decent(job))
    if member or name.lower() == "group":
        return group_speaker(job, Members(job.chat).by_key(member) if member else None)
    raise Refusal(f"“{shorten(name, 40)}” na koi awaaz hai, na member. Awaazein: /voice")


def write_duel(job: JobContext) -> Finish:
    speakers = [_duellist(job, *pair) for pair in zip(job.args["names"], job.args["members"], strict=True)]
    random, said = job.services.random, [""]
    parts: list[Part] = []
    for turn in range(_DUEL_TURNS):
        label, voice, part, accept, _ = speakers[turn % 2]

        def fresh(text: str, accept: Callable[[str], bool] = accept) -> bool:
            return text not in said and accept(text)

        text = voice.reply(said[-1], random, speaker=part, accept=fresh) if turn else None
        said.append(text or voice.speak("", random, speaker=part, accept=fresh) or "…")
        parts += ["\n\n", Bold(label), f": {said[-1]}"]
    return say_if_voice_kept(speakers, "⚔️ Duel (sab GB ki nakal hai)", *parts)
