"""What members can ask of the group's past. `OfferMoment` is among the shared requests."""

from gb.core.games import GameMove, PlayGame
from gb.core.requests import Request


class ShowOnThisDay(Request, intent="on_this_day", label="Aaj ke din ki yaad"):
    """Show what made the group laugh on today's date in earlier years or months."""


class PlayQuiz(PlayGame, intent="quiz", label="Kisne bola khelo"):
    """Start a round of "who said it?", or show the scores."""


class QuizMove(GameMove, button="kisne"):
    """Guess who said the line, end the round, or start another."""
