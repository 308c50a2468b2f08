"""/asli: a real message, or GB's? The group guesses, and GB keeps its Turing-test score."""

from gb.features import rehearsal
from gb.features.context import Call, Finish, Refusal, Room, Tap, Work
from gb.features.mimicry import SPEECHLESS, group_speaker
from gb.features.wording import shorten
from gb.messages import Bold, Button, Reply, Urgency
from gb.store.asli import Round, Rounds
from gb.store.members import Members
from gb.store.voices import Voices

ROUND_SECONDS = 120
# The same for both kinds, or length would give it away.
_WORDS = range(4, 21)
_POOL = 2000


def asli(call: Call) -> list[Reply]:
    if call.args.lower() in ("score", "stats"):
        return call.say(_score(call))
    _require_no_round(call)
    return call.later("asli")


def _require_no_round(room: Room) -> None:
    if Rounds(room.chat).open():
        raise Refusal("Ek round chal raha hai. Pehle us pe vote karo.")


def deal(work: Work) -> Finish:
    speaker, random = group_speaker(work), work.services.random
    said = rehearsal.material(work.chat, work.services.clock(), _POOL)
    real = list(rehearsal.utterances(said, speaker.accept))
    real = [line for line in real if len(line.text.split()) in _WORDS]

    def fits(text: str) -> bool:
        return (
            len(text.split()) in _WORDS and speaker.accept(text) and all(text != line.text for line in real)
        )

    # Both are made every time, or the delay would give it away.
    fake = next(filter(None, (speaker.voice.speak("", random, accept=fits) for _ in range(3))), None)
    if not fake or not real:
        raise Refusal(SPEECHLESS)
    line = random.choice(real)
    text, author = (
        (fake, None) if random.random() < 0.5 else (speaker.voice.restyle(line.text), int(line.speaker))
    )

    def finish(room: Room) -> list[Reply]:
        _require_no_round(room)
        if not Voices(room.chat).ready():
            raise Refusal(SPEECHLESS)
        key = Rounds(room.chat).start(author, room.message_id, room.topic, room.now + ROUND_SECONDS)
        guesses = [Button("🧑 Asli", f"asli:{key}:real"), Button("🤖 GB", f"asli:{key}:fake")]
        buttons = [guesses, [Button("Jawab batao", f"asli:{key}:end")]]
        return room.say(Bold("Asli ya GB?"), f"\n“{text}”", buttons=buttons, quotes=True)

    return finish


def guessed(tap: Tap) -> list[Reply]:
    rounds = Rounds(tap.chat)
    current = next((each for each in rounds.open() if each.key == tap.number(0)), None)
    if not current:
        raise Refusal("Yeh round khatam. Naya: /asli")
    if tap.arg(1) == "end":
        return _reveal(tap, current)
    rounds.guess(current.key, tap.member.key, tap.arg(1) == "real")
    return tap.notice(f"Lock kiya. Ab tak {len(rounds.guesses(current.key))} vote.")


def end_if_due(room: Room) -> list[Reply]:
    return [reply for each in Rounds(room.chat).open(room.now) for reply in _reveal(room, each)]


def _reveal(room: Room, current: Round) -> list[Reply]:
    rounds, labels = Rounds(room.chat), Members(room.chat).labels()
    rounds.close(current.key)
    guesses = rounds.guesses(current.key)
    right = ", ".join(labels[member] for member, real in guesses.items() if real != current.fake)
    truth = (
        "🤖 Woh main tha!" if current.fake else f"🧑 Asli tha, {labels.get(current.author or 0, 'kisi')} ka."
    )
    verdict = (
        f"Sahi pakde: {shorten(right, 500)}"
        if right
        else "Koi nahi pakad paaya."
        if guesses
        else "Vote hi nahi aaya."
    )
    text = f"{truth}\n{verdict}\n{_score(room)}"
    return room.say(text, reply_to=current.message_id, topic=current.topic, urgency=Urgency.POST)


def _score(room: Room) -> str:
    guesses, fooled = Rounds(room.chat).score()
    if not guesses:
        return "Mera Turing score abhi bana nahi."
    return f"Mera Turing score: {fooled / guesses:.0%} ({guesses} mein se {fooled} baar asli samjha gaya)."
