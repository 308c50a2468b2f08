"""Counts and draws in one go. The bot runs `render` in a child process."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from gb.messages import Bold, Part
from gb.reports import draw
from gb.statistics import cards
from gb.statistics.periods import Period
from gb.statistics.scope import Scope, Shown
from gb.statistics.transcript import transcribe
from gb.statistics.views import VIEWS
from gb.store.chats import Chat, Chats
from gb.store.database import Database


class Order(NamedTuple):
    """A request for one statistic."""

    #: A name in VIEWS, "me" or "wrapped".
    view: str
    period: Period
    now: float
    member: int | None = None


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


def compute(chat: Chat, order: Order) -> list[Shown]:
    scope = Scope(chat, order.period, order.now)
    if order.view == "wrapped":
        return cards.wrapped(scope)
    if order.view == "me" and order.member:
        return [cards.member_card(scope, order.member)]
    return [VIEWS[order.view].build(scope.of(order.member))]


def in_words(shown: Shown) -> Rendered:
    heading = Bold(f"{shown.figure.title}, {shown.figure.subtitle}")
    caption: tuple[Part, ...] = (heading, "\n", *(shown.summary or ["Ginne ko kuch nahi mila."]))
    return Rendered(caption, None, not shown.summary, transcribe(shown.figure) if shown.summary else "")


def render(database: Path, chat_key: int, order: Order) -> list[Rendered]:
    with closing(Database(database, read_only=True)) as db, db.snapshot():
        chat = Chats(db).by_key(chat_key)
        shown = compute(chat, order) if chat else []
    pictures = draw.draw_all(each.figure for each in shown)
    return [
        words._replace(
            caption=(*words.caption, f"\n{picture.note}" if picture.note else ""),
            png=picture.png,
            note=picture.note,
        )
        for words, picture in zip(map(in_words, shown), pictures, strict=True)
    ]
