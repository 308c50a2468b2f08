"""How the quiz, "on this day" and funny lines are reached."""

from gb.core.arguments import Arguments
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Refusal
from gb.core.shared_requests import OfferMoment
from gb.features.nostalgia import funny_lines, on_this_day, quiz, reactions
from gb.features.nostalgia.requests import PlayQuiz, QuizMove, ShowOnThisDay


def _kisne(args: Arguments) -> PlayQuiz:
    if args.text.lower() in ("score", "scores", "stats"):
        return PlayQuiz("score")
    if args.text.lower() in ("", "play", "bola"):
        return PlayQuiz()
    raise Refusal("Khelna hai toh /kisne, points ke liye /kisne score. Koi baat dhoondni hai toh /dhoond.")


FEATURE = Feature(
    handlers={
        OfferMoment: funny_lines.offer,
        ShowOnThisDay: on_this_day.show,
        PlayQuiz: quiz.GAME.start_or_score,
        QuizMove: quiz.GAME.play,
    },
    commands=[Command(("kisne",), _kisne, "", "khel: ye line kisne boli?", "Points: /kisne score")],
    jobs={
        "moment": JobKind(funny_lines.find, "quick"),
        "on this day": JobKind(on_this_day.answer, "quick"),
        "on this day post": JobKind(on_this_day.post, "heavy"),
        "kisne": JobKind(quiz.start_round, "quick"),
    },
    ticks=[on_this_day.post_if_due, quiz.GAME.end_if_due],
    reactions=[reactions.record],
)
