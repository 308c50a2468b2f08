"""/kisne: who said this line? The group guesses, and members keep their points."""

from gb.core.context import ChatContext, Finish, JobContext
from gb.core.game_lines import may_play, memorable_line
from gb.core.games import Game
from gb.core.import_hint import HOW_TO_IMPORT
from gb.core.quotes import unnumbered
from gb.core.requests import Refusal
from gb.core.wording import shorten
from gb.features.nostalgia.requests import QuizMove
from gb.messages import Part, Reply
from gb.quoting.rule import Quote
from gb.store.members import Members
from gb.store.rounds import Round, Rounds
from gb.store.stats import Stats

_WORDS = range(4, 41)
_CHOICES = ("a", "b", "c", "d")
_NEAR_SECONDS = 90 * 86400
_LIKELY, _SHOWN = 8, 10


def _others(job: JobContext, line: Quote) -> list[int]:
    """Pick the wrong answers, from those who talked most around then, or failing that, ever."""
    eligible = {m.key for m in Members(job.chat).all() if may_play(m) and m.key != line.member}
    for reach in (_NEAR_SECONDS, line.time):
        counts = dict(Stats(job.chat, line.time - reach, line.time + reach).per_member("messages"))
        others = sorted(eligible & counts.keys(), key=lambda key: -counts[key])[:_LIKELY]
        if len(others) >= len(_CHOICES) - 1:
            break
    return job.services.random.sample(others, min(len(others), len(_CHOICES) - 1))


def start_round(job: JobContext) -> Finish:
    line = memorable_line(job, _WORDS)
    if not (others := _others(job, line)):
        raise Refusal(
            f"Is khel mein kam se kam do bolne wale chahiye. {HOW_TO_IMPORT}", repeats_members=False
        )
    choices = job.services.random.sample([line.member, *others], len(others) + 1)

    def finish(ctx: ChatContext) -> list[Reply]:
        labels = Members(ctx.chat).labels()
        names = [shorten(labels.get(key, "Koi aur"), 30) for key in choices]
        return GAME.ask(ctx, line.open_text, names, choices.index(line.member), line)

    return finish


def _truth(ctx: ChatContext, current: Round, line: Quote | None) -> list[Part]:
    assert line, "A round ends with its line."
    return ["Jawab:", *unnumbered(ctx.chat, [line]), "\n"]


def _scoreboard(ctx: ChatContext) -> str:
    scores, labels = Rounds(ctx.chat).scores(GAME.name), Members(ctx.chat).labels()
    if not scores:
        return "Abhi kisi ka khaata nahi khula. Khelo: /kisne"
    asker = ctx.member.key if ctx.member else None
    rows = [
        f"{1 + sum(other.right > score.right for other in scores)}. "
        f"{shorten(labels[score.member], 30)}: {score.right}/{score.played}"
        for at, score in enumerate(scores)
        if at < _SHOWN or score.member == asker
    ]
    return "\n".join(["🏆 Score", *rows])


GAME = Game(QuizMove, "Kisne bola?", _CHOICES, _truth, _scoreboard, competitive=True)
