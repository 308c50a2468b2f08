"""Counts down to an occasion, and lists those to come."""

from collections.abc import Sequence
from datetime import date, timedelta

from gb.core.context import RequestContext
from gb.core.shared_requests import Question, TellDate
from gb.features.notes import finding, occasions
from gb.features.notes.dates import ASKING, kind_of
from gb.features.notes.occasions import Occasion
from gb.features.notes.requests import CountDown, ListUpcoming
from gb.features.notes.words import Word, content
from gb.messages import Bold, Part, Reply
from gb.store.notes import Notes
from gb.values.times.dates import fixed_day
from gb.values.times.schedule import add_months
from gb.values.times.words import TimeWords

_MOST_LISTED = 15
_MOST_WORDS = 20


def _listing(ctx: RequestContext, found: Sequence[Occasion]) -> list[Reply]:
    parts: list[Part] = []
    for each in found[:_MOST_LISTED]:
        parts += ["\n", "🗓 ", Bold(ctx.quoter.masked(each.title)), f": {occasions.when(ctx, each.day)}"]
    if len(found) > _MOST_LISTED:
        parts.append(f"\n…aur {len(found) - _MOST_LISTED}.")
    return ctx.say(*parts[1:])


def _holds(words: Sequence[Word], wanted: Sequence[Word]) -> bool:
    """Whether each wanted word is among these, or another for the same occasion: `bday` for `janamdin`."""
    kinds = set(map(kind_of, words)) - {"", "event"}
    return all(word.among(words) or kind_of(word) in kinds for word in wanted)


def _named(ctx: RequestContext, text: str) -> list[Occasion]:
    """The dated notes that hold all that the question names."""
    read = finding.reading(ctx)
    asked = [w for w in content(read(text)) if w.text not in ASKING and not w.plays("light")]
    if not asked or len(text.split()) > _MOST_WORDS:
        return []
    # Looking up members is slow, so only notes that may fit are read closely.
    things, found = [word for word in asked if not word.members], []
    for note in Notes(ctx.chat).all():
        own = finding.words_of(ctx, f"{note.name} {note.value[:200]}")
        if not _holds(own, things):
            continue
        if not (occasion := occasions.occasion_in(ctx, note)):
            continue
        held = read(occasion.title)
        # Ravi's birthday is not his mother's.
        relatives = [word for word in held if word.plays("relative")]
        if _holds(held, asked) and _holds(asked, relatives):
            found.append(occasion)
    current = [each for each in occasions.celebrated(ctx) if each in found] if found else []
    return current or sorted(found, key=lambda each: each.day)


def count_down(ctx: RequestContext, request: CountDown) -> list[Reply] | None:
    """Count the days to a note's date, or else to a plain date, or else search the chat."""
    text = request.question
    if found := _named(ctx, text):
        return _listing(ctx, found)
    named = any(map(kind_of, finding.words_of(ctx, text)))
    if not named and (fixed_day(text) or TimeWords(text).find(r"event |[md]\d+ |#")):
        return ctx.delegate(TellDate(text))
    return ctx.delegate(Question(text, "likely"))


def _within(text: str, day: date, today: date) -> bool:
    """Whether a day is in the period that a question names, if it names one."""
    words = TimeWords(text)
    if month := words.find(r"m(\d+) "):
        return day.month == int(month[1])
    if near := words.find(r"\+(\d) "):
        return day == today + timedelta(int(near[1]))
    if span := words.find(r"(next )?(week|month) "):
        ahead = int(bool(span[1]))
        if span[2] == "week":
            return day.isocalendar()[:2] == (today + timedelta(7 * ahead)).isocalendar()[:2]
        return day.replace(day=1) == add_months(today, ahead, 1)
    return True


def list_upcoming(ctx: RequestContext, request: ListUpcoming) -> list[Reply] | None:
    words = finding.words_of(ctx, request.question)
    if request.who.named or any(word.plays("my") for word in words):
        return None
    kinds, today = set(map(kind_of, words)) - {""}, ctx.chat.local(ctx.now).date()
    found = [
        each
        for each in occasions.celebrated(ctx)
        if (each.kind in kinds or not kinds) and _within(request.question, each.day, today)
    ]
    if found:
        return _listing(ctx, found)
    hint = "Aisi koi date mujhe batayi nahi gayi. Aise batao: GB mera birthday 5 May ko hai"
    return ctx.say(hint, repeats_members=False)
