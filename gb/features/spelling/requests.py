"""What members can ask of the corrector."""

from typing import Annotated, Literal

from gb.core.requests import Ask, Caution, Request
from gb.store.corrections import Vote


class VoteOnCorrection(Request, button="vote"):
    """Say that a correction was right or wrong, or that its typo is a word."""

    correction: int = 0
    vote: Vote | None = None


class LearnArticle(Request, intent="learn", label="Wikipedia se seekho", caution=Caution.COSTLY):
    """Learn the words of the Wikipedia article on a subject."""

    subject: Annotated[str, Ask("Kya seekhun? Koi topic batao, jaise Kubernetes.")] = ""


class ListWords(Request, intent="words", label="Seekhe shabd dikhao"):
    """List a page of the words that this chat has taught."""

    page: str = ""


class ChangeWords(Request, intent="words_change", label="Shabd jodo ya hatao", caution=Caution.COSTLY):
    """Learn or unlearn each word of `subject`."""

    action: Literal["add", "del"] = "add"
    subject: Annotated[str, Ask("Kaun sa shabd?")] = ""
