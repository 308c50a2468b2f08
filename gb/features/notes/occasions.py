"""The dates that a chat's notes hold, and how GB speaks of them."""

from datetime import date
from functools import partial
from typing import NamedTuple

from gb.chatter import distress
from gb.core.context import ChatContext
from gb.dates import in_full
from gb.features.notes.dates import YEARLY, find_dated, kind_of, names_impossible_day
from gb.features.notes.finding import words_of
from gb.features.notes.words import Word, content
from gb.language import secrets
from gb.language.tokens import tokenise
from gb.store.members import Member, Members
from gb.store.notes import Note, Notes
from gb.values.people import Roster
from gb.values.times.phrasing import distance


class Occasion(NamedTuple):
    """A note that names a day."""

    note: Note
    title: str
    #: Empty if it gets no wish.
    kind: str
    #: When it next falls.
    day: date
    #: The member whose birthday or anniversary it is, if that is certain.
    owner: Member | None


def of_mine(word: Word) -> str:
    """The possessive to put after a name that replaces this word: ` ki` for `meri`."""
    return {"my": "'s", "meri": " ki", "mere": " ke", "मेरी": " ki", "मेरे": " ke"}.get(word.text, " ka")


def _tells_of_trouble(ctx: ChatContext, text: str) -> bool:
    engine = ctx.services.engine
    grave = distress.is_about_trouble(text, engine.terms, distress.PLAIN)
    return grave or engine.gaali.has_slur(text, tokenise(text))


def has_impossible_date(ctx: ChatContext, name: str, value: str) -> bool:
    """Whether a note about a birthday, a trip or the like gives a day that does not exist."""
    return any(map(kind_of, words_of(ctx, name))) and names_impossible_day(value, ctx.chat.local(ctx.now))


def _owner(ctx: ChatContext, title: str, author: Member | None) -> Member | None:
    """The member whose occasion a title names. There is none for `Ravi ki mummy ka birthday`."""
    names, words = Roster(ctx.chat, ctx.services.engine).names_in(title), words_of(ctx, title)
    others = (w for w in content(words) if not any(n.start < w.end and w.start < n.end for n in names))
    if not all(kind_of(word) or word.plays("value", "date") for word in others):
        return None
    if not names:
        return author if words[0].plays("my") else None
    return names[0].members[0] if len(names) == len(names[0].members) == 1 else None


def occasion_in(ctx: ChatContext, note: Note) -> Occasion | None:
    """Read a note as an occasion. None unless it names one day, and is neither a spoiler nor a secret."""
    text = f"{note.name} {note.value}"
    found = None if note.spoiler else find_dated(text, ctx.chat.local(note.time), partial(words_of, ctx))
    if not found or secrets.of_note(note.name, note.value):
        return None
    if found.kind and _tells_of_trouble(ctx, text):
        found = found._replace(kind="")
    title, first = found.title, words_of(ctx, found.title)[0]
    author = Members(ctx.chat).by_key(note.author) if note.author else None
    owner = _owner(ctx, title, author) if found.kind in YEARLY else None
    if first.plays("my"):
        if not author:
            return None
        title = author.name + of_mine(first) + title[first.end :]
    return Occasion(note, title, found.kind, found.next(ctx.chat.local(ctx.now).date()), owner)


def celebrated(ctx: ChatContext) -> list[Occasion]:
    """The occasions still to come, soonest first. Of two notes on one occasion, the newer counts."""
    newest: dict[tuple[str, object], Occasion] = {}
    for note in Notes(ctx.chat).all():
        named = any(map(kind_of, words_of(ctx, f"{note.name} {note.value[:200]}")))
        if named and (found := occasion_in(ctx, note)) and found.kind:
            words = content(words_of(ctx, found.title))
            keys = (word.key for word in words if kind_of(word) != found.kind or found.kind == "event")
            newest.setdefault((found.kind, found.owner or frozenset(keys)), found)
    today = ctx.chat.local(ctx.now).date()
    return sorted((each for each in newest.values() if each.day >= today), key=lambda each: each.day)


def when(ctx: ChatContext, day: date) -> str:
    gap = (day - ctx.chat.local(ctx.now).date()).days
    return f"{in_full(day)} ({distance(gap)})"


def missed_the_wish(ctx: ChatContext, occasion: Occasion) -> bool:
    """Whether it was saved on its day, after the hour of wishes."""
    saved = ctx.chat.local(occasion.note.time)
    return saved.date() == occasion.day and saved.hour >= ctx.chat.settings.post_hour


def footnote(ctx: ChatContext, note: Note | None, *, saved: bool = False) -> str:
    """What GB adds under a note that is an occasion: the day as it read it, and on saving, its promise."""
    found = note and occasion_in(ctx, note)
    if not found or not found.kind:
        return ""
    line = f"\n🗓 {when(ctx, found.day)}."
    if not saved or found.day < ctx.chat.local(ctx.now).date():
        return line
    if missed_the_wish(ctx, found):
        return f"{line} Mubarak ho! 🎉" + " Agle saal se khud wish karunga." * (found.kind in YEARLY)
    return f"{line} {'Har saal' if found.kind in YEARLY else 'Us din'} wish karunga."
