"""/mimic, /duel, /wernicke and /broca: GB does voices."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gb.features import quotes, rehearsal
from gb.features.context import Call, Finish, Refusal, Room, Work
from gb.features.wording import shorten
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Part, Reply
from gb.quoting.unasked import harmless
from gb.store.members import Member, Members
from gb.store.voices import ChatVoice, Voices
from gb.talk.voices.broca import broca
from gb.talk.voices.damage import is_whole

if TYPE_CHECKING:
    from gb.talk.voices.voice import Voice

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


def decent(work: Work) -> Callable[[str], bool]:
    """The test for what a book's or a script's voice says."""

    def accept(text: str) -> bool:
        tokens = tokenise(text)
        return not any(t.kind in _POINTERS for t in tokens) and not work.services.engine.gaali.has_slur(
            text, tokens
        )

    return accept


def group_speaker(work: Work, member: Member | None = None) -> Speaker:
    if member and (member.quiet or member.forgotten):
        raise Refusal(f"{member.name} ne apni nakal mana kar rakhi hai.")
    own = Voices(work.chat).ready()
    if not own or not is_whole(folder := rehearsal.folder_of(work.services.home, own)):
        have = len(rehearsal.material(work.chat, work.services.clock(), rehearsal.LEAST))
        if have < rehearsal.LEAST:
            raise Refusal(f"Nakal ke liye baatein kam hain: {have}/{rehearsal.LEAST} messages. Bolte raho.")
        raise Refusal("Is group ki awaaz abhi taiyaar nahi. Raat ko riyaaz karunga, kal try karna.")
    voice = work.services.library.voice(folder)
    if member and (
        Voices(work.chat).lines(own).get(member.key, 0) < LEAST_OWN or str(member.key) not in voice.speakers
    ):
        raise Refusal(f"{member.name} ki baatein abhi nakal ke liye kam hain.")
    accept = harmless(work.chat, work.services.engine)
    return Speaker(
        member.name if member else "Group", voice, str(member.key) if member else None, accept, own
    )


def perform(speakers: list[Speaker], *parts: Part) -> Finish:
    def finish(room: Room) -> list[Reply]:
        if any(speaker.own and not Voices(room.chat).get(speaker.own.key) for speaker in speakers):
            raise Refusal(SPEECHLESS)  # discarded while it spoke
        return room.say(*parts, quotes=True)

    return finish


def mimic(call: Call) -> list[Reply]:
    words, member = call.args.split(), call.quoted()
    for size in range(min(3, len(words)), 0, -1):
        if len(found := call.named(" ".join(words[:size]))) == 1:
            member, words = found[0], words[size:]
            break
    if member and member.is_gb:
        raise Refusal("Apni hi nakal? Original yahin hai.")
    opening = " ".join(words[1:] if words[:1] == ["group"] else words)
    if opening.startswith("@"):
        raise Refusal("Aisa koi is group mein nahi mila.")
    if len(opening) > _LONGEST_OPENING:
        raise Refusal("Shuru ke do-chaar shabd hi do. Aise: /mimic Ravi kal raat")
    return call.later("mimic", member=member.key if member else None, opening=opening)


def imitate(work: Work) -> Finish:
    member, opening = work.args["member"], work.args["opening"]
    speaker = group_speaker(work, Members(work.chat).by_key(member) if member else None)
    if opening and not speaker.accept(opening):
        raise Refusal("Links, numbers aur @naam nakal mein nahi chalte.")
    text = speaker.voice.speak(opening, work.services.random, speaker=speaker.part, accept=speaker.accept)
    if not text:
        raise Refusal(SPEECHLESS)
    return perform([speaker], "🎭 GB ki nakal, ", Bold(speaker.label), f" ban ke:\n{text}")


def duel(call: Call) -> list[Reply]:
    names = [word for word in call.args.split() if word.lower() not in ("vs", "vs.", "aur")]
    if len(names) != 2:
        voices = ", ".join(call.services.library.names())
        raise Refusal(f"Do naam do, aise: /duel wilde group. Chuno: {voices}, group, ya kisi member ka naam.")
    members = [found[0].key if len(found := call.named(name)) == 1 else None for name in names]
    return call.later("duel", names=names, members=members)


def _duellist(work: Work, name: str, member: int | None) -> Speaker:
    if folder := work.services.library.folder(name):
        return Speaker(folder.name.capitalize(), work.services.library.voice(folder), None, decent(work))
    if member or name.lower() == "group":
        return group_speaker(work, Members(work.chat).by_key(member) if member else None)
    raise Refusal(f"“{shorten(name, 40)}” na koi awaaz hai, na member. Awaazein: /voice")


def spar(work: Work) -> Finish:
    speakers = [_duellist(work, *pair) for pair in zip(work.args["names"], work.args["members"], strict=True)]
    random, said = work.services.random, [""]
    parts: list[Part] = []
    for turn in range(_DUEL_TURNS):
        label, voice, part, accept, _ = speakers[turn % 2]

        def fresh(text: str, accept: Callable[[str], bool] = accept) -> bool:
            return text not in said and accept(text)

        text = voice.reply(said[-1], random, speaker=part, accept=fresh) if turn else None
        said.append(text or voice.speak("", random, speaker=part, accept=fresh) or "…")
        parts += ["\n\n", Bold(label), f": {said[-1]}"]
    return perform(speakers, "⚔️ Duel (sab GB ki nakal hai)", *parts)


def _text_for(call: Call, example: str) -> str:
    if not (text := quotes.given_text(call)):
        raise Refusal(f"Aise: {example}")
    return text


def wernicke(call: Call) -> list[Reply]:
    if quotes.has_spoiler(call, replied=not call.args):
        raise Refusal("Spoiler pe bakbak nahi karunga.")
    return call.later("wernicke", question=_text_for(call, "/wernicke how was your day?")[:500])


def ramble(work: Work) -> Finish:
    library = work.services.library
    folder = library.folder("tolstoy")
    text = folder and library.voice(folder).drift(
        work.args["question"], work.services.random, accept=decent(work)
    )
    return lambda room: room.say(text or SPEECHLESS, quotes=True)


def halting(call: Call) -> list[Reply]:
    text = _text_for(call, "/broca I am going to the market with my mother")
    return call.say(
        quotes.covered(
            broca(text, call.services.random) or "…", quotes.has_spoiler(call, replied=not call.args)
        )
    )
