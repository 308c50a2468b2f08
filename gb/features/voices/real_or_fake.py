"""/asli: a real message, or GB's? The group guesses, and GB keeps its Turing-test score."""

from gb.core.context import ChatContext, Finish, JobContext
from gb.core.game_lines import memorable_line
from gb.core.games import Game
from gb.core.requests import Refusal
from gb.features.voices.queries import Voices
from gb.features.voices.requests import RealOrFakeMove
from gb.features.voices.speakers import SPEECHLESS, group_speaker
from gb.messages import Part, Reply
from gb.quoting.rule import Quote
from gb.store.members import Members
from gb.store.rounds import Round, Rounds

# The same for both kinds, or length would give it away.
_WORDS = range(4, 21)
_REAL, _FAKE = 0, 1


def start_round(job: JobContext) -> Finish:
    speaker, random = group_speaker(job), job.services.random

    def fits(text: str) -> bool:
        return len(text.split()) in _WORDS and speaker.accept(text)

    # Both are made every time, or the delay would give it away.
    fake = next(filter(None, (speaker.voice.speak("", random, accept=fits) for _ in range(3))), None)
    real = memorable_line(job, _WORDS)
    if not fake:
        raise Refusal(SPEECHLESS)
    is_fake = random.random() < 0.5
    text, answer, line = (
        (fake, _FAKE, None) if is_fake else (speaker.voice.restyle(real.open_text), _REAL, real)
    )

    def finish(ctx: ChatContext) -> list[Reply]:
        if not Voices(ctx.chat).ready():
            raise Refusal(SPEECHLESS)
        return GAME.ask(ctx, text, ("🧑 Asli", "🤖 GB"), answer, line)

    return finish


def _truth(ctx: ChatContext, current: Round, line: Quote | None) -> list[Part]:
    author = Members(ctx.chat).labels().get(current.author or 0, "kisi")
    return ["🤖 Woh main tha!" if current.answer == _FAKE else f"🧑 Asli tha, {author} ka."]


def _score(ctx: ChatContext) -> str:
    scores = Rounds(ctx.chat).scores(GAME.name, _FAKE)
    if not (guesses := sum(score.played for score in scores)):
        return "Mera Turing score abhi bana nahi."
    fooled = guesses - sum(score.right for score in scores)
    return f"Mera Turing score: {fooled / guesses:.0%} ({guesses} mein se {fooled} baar asli samjha gaya)."


GAME = Game(RealOrFakeMove, "Asli ya GB?", ("real", "fake"), _truth, _score)
