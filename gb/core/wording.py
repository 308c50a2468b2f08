"""Small pieces of wording that several features share."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import TypeVar

from gb.core.requests import Refusal
from gb.messages import Button, Part

T = TypeVar("T")


def shorten(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def joined(parts: Iterable[Part], separator: str = ", ") -> list[Part]:
    return [piece for part in parts for piece in (separator, part)][1:]


def in_rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    return [list(buttons[at : at + width]) for at in range(0, len(buttons), width)]


def page_of(items: Sequence[T], asked: str, size: int, command: str) -> tuple[Sequence[T], str]:
    """One page of a list, and the line that leads to the next."""
    pages = ceil(len(items) / size)
    page = int(asked) if asked.isdecimal() and len(asked) < 9 else 1
    if not 1 <= page <= pages:
        raise Refusal(f"Kul {pages} hi page hain.")
    more = f"\n\nPage {page}/{pages}. Aage: {command} {page + 1}" if page < pages else ""
    return items[(page - 1) * size : page * size], more
