"""/duel: two voices talk to each other."""

from collections.abc import Callable
from dataclasses import replace

from gb.features.common.context import Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind
from gb.features.common.formatting import shorten
from gb.features.common.heard import Heard
from gb.features.stats.standings import asked_about
from gb.features.voices.speakers import Speaker, decent, group_speaker, say_if_voice_kept
from gb.language.tokens import tokenise
from gb.messages import Bold, Part, Reply
from gb.store.members import Members

_DUEL_TURNS = 6


def duel(ctx: MessageContext) -> list[Reply]:
    names = [word for word in ctx.args.split() if word.lower() not in ("vs", "vs.", "aur")]
    if len(names) != 2:
        voices = ", ".join(ctx.services.library.names())
        raise Refusal(f"Do naam do, aise: /duel wilde group. Chuno: {voices}, group, ya kisi member ka naam.")
    members = [found[0].key if len(found := ctx.named(name)) == 1 else None for name in names]
    return ctx.later("duel", names=names, members=members)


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


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    known = (*ctx.services.library.names(), "group")
    members = asked_about(ctx, heard)
    voices = [token.word for token in tokenise(heard.text) if token.word in known]
    pair = [*((member.name, member.key) for member in members), *((name, None) for name in voices)][:2]
    if len(pair) < 2:
        return duel(replace(ctx, args=""))
    return ctx.later("duel", names=[name for name, _ in pair], members=[key for _, key in pair])


FEATURE = Feature(
    commands=[Command(("duel",), duel, "A B", "do awaazon ki behas", "/duel wilde group\n/duel Ravi Asha")],
    intents=[Intent("duel", asked, "Duel karwao", "duel")],
    jobs={"duel": JobKind(write_duel, "voice")},
)
