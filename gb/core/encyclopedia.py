"""What GB needs from a source of articles."""

from typing import NamedTuple, Protocol


class Article(NamedTuple):
    title: str
    text: str


class Unreachable(Exception):
    """The source is down, busy or talking nonsense. The text gives the cause, and never the term."""


class Encyclopedia(Protocol):
    def article(self, term: str, *, whole: bool = False) -> Article | None:
        """The opening of the article about `term`, or all of it, or None. Blocks; raises `Unreachable`."""
