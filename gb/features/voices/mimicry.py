"""/mimic, /duel, /wernicke and /broca: GB does voices."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gb.features.common import quotes
from gb.features.common.context import ChatContext, Finish, JobContext, MessageContext, Refusal
from gb.features.common.formatting import shorten
from gb.features.voices import training
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Part, Reply
from gb.quoting.unasked import harmless
from gb.store.members import Member, Members
from gb.store.voices import ChatVoice, Voices
from gb.talk.voices.broca.broca import broca
from gb.talk.voices.damage import is_whole

if TYPE_CHECKING:
    from gb.talk.voices.model.voice import Voice

#: With fewer lines than this, the voice knows nothing of a member.
LEAST_OWN = 30
SPEECHLESS = "Awaaz gale mein atak gayi. Phir try karo."
_LONGEST_OPENING = 100
_DUEL_TURNS = 6
_POINTERS = (Kind.LINK, Kind.EMAIL, Kind.HANDLE)


class Speaker(NamedTuple):
    label: str
    voice: "Voice"
    #: Who, among the voice's speakers.
    part: str | None
    accept: Callable[[str], bool]
    #: The chat's own voice, if it is that.
    own: ChatVoice | None = None


def decent(job: JobContext) -> Callable[[str], bool]:
    """The test for what a book's or a script's voice says."""

    def accept(text: str) -> bool:
        tokens = tokenise(text)
        return not any(t.kind in _POINTERS for t in tokens) and not job.services.engine.gaali.has_slur(
            text, tokens
        )

    return accept


def group_speaker(job: JobContext, member: Member | None = None) -> Speaker:
    if member and (member.quiet or member.forgotten):
        raise Refusal(f"{member.name} ne apni nakal mana kar rakhi hai.")
    own = Voices(job.chat).ready()
    if not own or not is_whole(folder := training.folder_of(job.services.home, own)):
        have = len(training.material(job.chat, job.services.clock(), training.LEAST))
        if have < training.LEAST:
            raise Refusal(f"Nakal ke liye baatein kam hain: {have}/{training.LEAST} messages. Bolte raho.")
        raise Refusal("Is group ki awaaz abhi taiyaar nahi. Raat ko riyaaz karunga, kal try karna.")
    voice = job.services.library.voice(folder)
    if member and (
        Voices(job.chat).lines(own).get(member.key, 0) < LEAST_OWN or str(member.key) not in voice.speakers
    ):
        raise Refusal(f"{member.name} ki baatein abhi nakal ke liye kam hain.")
    accept = harmless(job.chat, job.services.engine)
    return Speaker(
        member.name if member else "Group", voice, str(member.key) if member else None, accept, own
    )


def say_if_voice_kept(speakers: list[Speaker], *parts: Part) -> Finish:
    def finish(ctx: ChatContext) -> list[Reply]:
        if any(speaker.own and not Voices(ctx.chat).get(speaker.own.key) for speaker in speakers):
            raise Refusal(SPEECHLESS)  # discarded while it spoke
        return ctx.say(*parts)

    return finish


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
    speaker = group_speaker(job, Members(job.chat).by_key(member) if member else None)
    if opening and not speaker.accept(opening):
        raise Refusal("Links, numbers aur @naam nakal mein nahi chalte.")
    text = speaker.voice.speak(opening, job.services.random, speaker=speaker.part, accept=speaker.accept)
    if not text:
        raise Refusal(SPEECHLESS)
    return say_if_voice_kept([speaker], "🎭 GB ki nakal, ", Bold(speaker.label), f" ban ke:\n{text}")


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


def _text_for(ctx: MessageContext, example: str) -> str:
    if not (text := quotes.given_text(ctx)):
        raise Refusal(f"Aise: {example}")
    return text


def wernicke(ctx: MessageContext) -> list[Reply]:
    if quotes.has_spoiler(ctx, replied=not ctx.args):
        raise Refusal("Spoiler pe bakbak nahi karunga.")
    return ctx.later("wernicke", question=_text_for(ctx, "/wernicke how was your day?")[:500])


def write_wernicke(job: JobContext) -> Finish:
    library = job.services.library
    folder = library.folder("tolstoy")
    text = folder and library.voice(folder).drift(
        job.args["question"], job.services.random, accept=decent(job)
    )
    return lambda ctx: ctx.say(text or SPEECHLESS)


def say_broca(ctx: MessageContext) -> list[Reply]:
    text = _text_for(ctx, "/broca I am going to the market with my mother")
    return ctx.say(
        quotes.covered(broca(text, ctx.services.random) or "…", quotes.has_spoiler(ctx, replied=not ctx.args))
    )
