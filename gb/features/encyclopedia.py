"""What GB needs from a source of articles."""

from typing import NamedTuple, Protocol


class Article(NamedTuple):
    title: str
    text: str


class Unreachable(Exception):
    """The source is down, busy or talking nonsense. The text gives the cause, and never the term."""


class Encyclopedia(Protocol):
    def article(self, term: str) -> Article | None:
        """The article about `term`, or None if there is none. Blocks; raises `Unreachable`."""
