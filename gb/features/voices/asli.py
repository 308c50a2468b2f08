"""/asli: a real message, or GB's? The group guesses, and GB keeps its Turing-test score."""

from gb.features.common.context import ButtonContext, ChatContext, Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind, as_command
from gb.features.common.formatting import shorten
from gb.features.voices import training
from gb.features.voices.speakers import SPEECHLESS, group_speaker
from gb.messages import Bold, Button, Reply, Urgency
from gb.store.asli import Round, Rounds
from gb.store.members import Members
from gb.store.voices import Voices

ROUND_SECONDS = 120
# The same for both kinds, or length would give it away.
_WORDS = range(4, 21)
_POOL = 2000


def asli(ctx: MessageContext) -> list[Reply]:
    if ctx.args.lower() in ("score", "stats"):
        return ctx.say(_score(ctx))
    _require_no_round(ctx)
    return ctx.later("asli")


def _require_no_round(ctx: ChatContext) -> None:
    if Rounds(ctx.chat).open():
        raise Refusal("Ek round chal raha hai. Pehle us pe vote karo.")


def start_round(job: JobContext) -> Finish:
    speaker, random = group_speaker(job), job.services.random
    said = training.material(job.chat, job.services.clock(), _POOL)
    real = list(training.utterances(said, speaker.accept))
    real = [line for line in real if len(line.text.split()) in _WORDS]

    def fits(text: str) -> bool:
        is_new = all(text != line.text for line in real)
        return is_new and len(text.split()) in _WORDS and speaker.accept(text)

    # Both are made every time, or the delay would give it away.
    fake = next(filter(None, (speaker.voice.speak("", random, accept=fits) for _ in range(3))), None)
    if not fake or not real:
        raise Refusal(SPEECHLESS)
    line = random.choice(real)
    is_fake = random.random() < 0.5
    text, author = (fake, None) if is_fake else (speaker.voice.restyle(line.text), int(line.speaker))

    def finish(ctx: ChatContext) -> list[Reply]:
        _require_no_round(ctx)
        if not Voices(ctx.chat).ready():
            raise Refusal(SPEECHLESS)
        key = Rounds(ctx.chat).start(author, ctx.message_id, ctx.topic, ctx.now + ROUND_SECONDS)
        guesses = [Button("🧑 Asli", f"asli:{key}:real"), Button("🤖 GB", f"asli:{key}:fake")]
        buttons = [guesses, [Button("Jawab batao", f"asli:{key}:end")]]
        return ctx.say(Bold("Asli ya GB?"), f"\n“{text}”", buttons=buttons)

    return finish


def guessed(ctx: ButtonContext) -> list[Reply]:
    rounds = Rounds(ctx.chat)
    current = next((each for each in rounds.open() if each.key == ctx.number(0)), None)
    if not current:
        raise Refusal("Yeh round khatam. Naya: /asli")
    if ctx.arg(1) == "end":
        return _reveal(ctx, current)
    rounds.guess(current.key, ctx.member.key, ctx.arg(1) == "real")
    return ctx.notice(f"Lock kiya. Ab tak {len(rounds.guesses(current.key))} vote.")


def end_if_due(ctx: ChatContext) -> list[Reply]:
    return [reply for each in Rounds(ctx.chat).open(ctx.now) for reply in _reveal(ctx, each)]


def _reveal(ctx: ChatContext, current: Round) -> list[Reply]:
    rounds, labels = Rounds(ctx.chat), Members(ctx.chat).labels()
    rounds.close(current.key)
    guesses = rounds.guesses(current.key)
    right = ", ".join(labels[member] for member, real in guesses.items() if real != current.fake)
    author = labels.get(current.author or 0, "kisi")
    truth = "🤖 Woh main tha!" if current.fake else f"🧑 Asli tha, {author} ka."
    nobody = "Koi nahi pakad paaya." if guesses else "Vote hi nahi aaya."
    verdict = f"Sahi pakde: {shorten(right, 500)}" if right else nobody
    text = f"{truth}\n{verdict}\n{_score(ctx)}"
    return ctx.say(text, reply_to=current.message_id, topic=current.topic, urgency=Urgency.POST)


def _score(ctx: ChatContext) -> str:
    guesses, fooled = Rounds(ctx.chat).score()
    if not guesses:
        return "Mera Turing score abhi bana nahi."
    return f"Mera Turing score: {fooled / guesses:.0%} ({guesses} mein se {fooled} baar asli samjha gaya)."


FEATURE = Feature(
    commands=[Command(("asli",), asli, "", "khel: asli message ya meri nakal?", "Mera score: /asli score")],
    intents=[Intent("asli", as_command(asli, "{variant}"), "Asli ya GB khelo", "asli")],
    buttons={"asli": guessed},
    jobs={"asli": JobKind(start_round, "voice")},
    ticks=[end_if_due],
)
