"""Turns a request for a statistic into its caption and picture."""

from functools import partial
from typing import NamedTuple

from gb.messages import Bold, Part, plain
from gb.reports import draw
from gb.reports.figures import Bars
from gb.statistics import cards, posts
from gb.statistics.periods import Period
from gb.statistics.scope import Scope, Shown, count_stored
from gb.statistics.thin import is_thin
from gb.statistics.transcript import transcribe
from gb.statistics.views import VIEWS
from gb.store.chats import Chat
from gb.subprocesses import Size, Subprocesses


class Order(NamedTuple):
    """A request for one statistic."""

    #: A name in VIEWS, "me" or "wrapped".
    view: str
    period: Period
    now: float
    member: int | None = None
    #: As a daily post, with the week's news.
    post: bool = False


class Rendered(NamedTuple):
    """A statistic ready to send: its caption and, if drawn, its picture."""

    caption: tuple[Part, ...]
    png: bytes | None
    #: There was nothing to count.
    empty: bool
    #: What the picture shows, as text.
    figures: str
    #: What the picture could not draw. The caption ends with it.
    note: str = ""


def compute(order: Order, scope: Scope) -> list[Shown]:
    if order.view == "wrapped":
        return [each for each in cards.wrapped(scope) if not is_thin(each.figure)]
    if order.post:
        return [posts.post(scope, order.view)]
    if order.view == "me" and order.member:
        return [cards.member_card(scope, order.member)]
    return [VIEWS[order.view].build(scope.of(order.member))]


def in_words(shown: Shown) -> Rendered:
    figure, summary = shown
    heading = Bold(f"{figure.title}, {figure.subtitle}")
    if not summary:
        return Rendered((heading, " · Ginne ko kuch nahi mila."), None, True, "")
    if not is_thin(figure):
        return Rendered((heading, "\n", *summary), None, False, transcribe(figure))
    line = list(summary)
    if isinstance(figure, Bars) and (rest := [row for row in figure.rows if row[1] < figure.rows[0][1]]):
        # Straight after the leader, who is in the first line.
        at = next((at for at, part in enumerate(line) if plain([part]).startswith("\n")), len(line))
        line.insert(at, f" · Baaki: {', '.join(f'{name} ({n})' for name, n in rest)}")
    line = [part.replace("\n", " · ") if isinstance(part, str) else part for part in line]
    return Rendered((heading, " · ", *line), None, False, "")


def render(subprocesses: Subprocesses, chat: Chat, order: Order, size: Size = Size.LONG) -> list[Rendered]:
    """Counts in one child process and draws in the next, so that neither holds the other's memory."""
    count = partial(compute, order)
    shown = subprocesses.run(count_stored, count, chat.db.path, chat.key, order.period, order.now, size=size)
    if not shown or any(is_thin(each.figure) for each in shown):
        return list(map(in_words, shown or ()))
    pictures = subprocesses.run(draw.draw_all, [each.figure for each in shown], size=size)
    return [
        words._replace(
            caption=(*words.caption, f"\n{picture.note}" if picture.note else ""),
            png=picture.png,
            note=picture.note,
        )
        for words, picture in zip(map(in_words, shown), pictures, strict=True)
    ]
