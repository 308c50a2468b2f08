"""What members can ask of GB's voices."""

from typing import Literal

from gb.core.games import GameMove, PlayGame
from gb.core.requests import Caution, Request
from gb.values.people import People


class Mimic(Request, intent="mimic", label="Nakal karo"):
    """Imitate a member; with nobody named, the one who is replied to, or else the group."""

    who: People = People()
    #: The words to begin with.
    opening: str = ""


class Duel(Request, intent="duel", label="Duel karwao"):
    """Have two speakers talk. Each is the name of a voice or of a member, or "group"."""

    first: str = ""
    second: str = ""

    def stands_alone(self) -> bool:
        return bool(self.first and self.second)


class SetVoice(Request, intent="voice", label="Awaaz badlo", caution=Caution.COSTLY):
    """Set the voice in which GB makes conversation, or turn it off. With no name, list the voices."""

    action: Literal["on", "off"] = "on"
    name: str = ""


class SayAsWernicke(Request, intent="wernicke", label="Wernicke ki tarah"):
    """Answer these words, or the message replied to, fluently and without meaning."""

    subject: str = ""


class SayAsBroca(Request, intent="broca", label="Broca ki tarah"):
    """Repeat these words, or the message replied to, without their grammar."""

    subject: str = ""


class PlayRealOrFake(PlayGame, intent="asli", label="Asli ya GB khelo"):
    """Start a round of "a real message, or GB's?", or show how often GB has fooled the group."""


class RealOrFakeMove(GameMove, button="asli"):
    """Guess whether the line is real, end the round, or start another."""
