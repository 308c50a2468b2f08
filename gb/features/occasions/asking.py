"""Telling GB of an occasion, counting down to one, and listing those to come."""

from collections.abc import Sequence
from datetime import date, timedelta

from gb.features.common.context import MessageContext
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard
from gb.features.conversation import noting
from gb.features.everyday.dates import calendar, fixed_day
from gb.features.memory import answers
from gb.features.occasions import reading
from gb.features.occasions.reading import Occasion
from gb.messages import Bold, Part, Reply
from gb.store.notes import Notes
from gb.talk.notes.facts import statement
from gb.talk.notes.occasions import kind_of, listed
from gb.talk.notes.words import Word, content
from gb.talk.reminders.schedule import add_months
from gb.talk.reminders.words import TimeWords

_MOST_LISTED = 15
_MOST_WORDS = 20
_LONGEST_TITLE = 6
#: From this probability, a sentence that names a saved date asks for the days to it.
_MAY_COUNT = 0.15
_LIKELY = 0.4
#: From this, another request keeps a sentence that states a date.
_SURELY_ELSE = 0.8
_ASKING = ("ask", "when", "where", "much", "who", "why", "was", "unsure", "other")


def _listing(ctx: MessageContext, found: Sequence[Occasion]) -> list[Reply]:
    parts: list[Part] = []
    for each in found[:_MOST_LISTED]:
        parts += ["\n", "🗓 ", Bold(reading.shown_title(ctx, each)), f": {reading.when(ctx, each.day)}"]
    if len(found) > _MOST_LISTED:
        parts.append(f"\n…aur {len(found) - _MOST_LISTED}.")
    return ctx.say(*parts[1:])


def told(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`Ravi ka birthday 12 march ko hai` is saved without `yaad rakh`, if it says nothing else."""
    text = statement(heard.text) if len(heard.text.split()) <= _MOST_WORDS else ""
    words = reading.words_of(ctx, text)
    if "?" in text or not any(map(kind_of, words)) or any(word.plays(*_ASKING) for word in words):
        return None
    # The note that has the old date must change, and not get a twin.
    if any(word.plays("change") for word in words) and (changed := noting.update(ctx, heard)):
        return changed
    found = reading.read_text(ctx, text, ctx.now)
    # `aaj mera birthday hai` asks for a wish.
    if not found or not found.kind or found.day == ctx.chat.local(ctx.now).date():
        return None
    if any(w.text not in found.title.lower() and not _is_time(w) for w in content(words)):
        return None
    request = ctx.services.registry.intents.get(heard.guess.intent)
    if request and request.costly and request.name != "remember" and heard.guess.probability > _SURELY_ELSE:
        return None
    if len(found.title.split()) > _LONGEST_TITLE:
        return None
    return noting.save_as(ctx, found.title, found.said)


def _is_time(word: Word) -> bool:
    return word.plays("light") or "?" not in TimeWords(word.text).symbols


def _same(asked: Word, held: Word) -> bool:
    return asked.means(held) or kind_of(asked) == kind_of(held) not in ("", "event")


def _named(ctx: MessageContext, text: str) -> list[Occasion]:
    """The dated notes that hold all that the question names."""
    read = noting.reading(ctx)
    asked = [w for w in content(read(text)) if w.text not in listed("asking") and not w.plays("light")]
    if not asked or len(text.split()) > _MOST_WORDS:
        return []
    # Looking up members is slow, so only notes that may fit are read closely.
    things, found = [word for word in asked if not word.members], []
    for note in Notes(ctx.chat).all():
        own = reading.words_of(ctx, f"{note.name} {note.value[:200]}")
        if not all(any(_same(a, b) for b in own) for a in things):
            continue
        if not (occasion := reading.occasion_in(ctx, note)):
            continue
        held = read(occasion.title)
        # Ravi's birthday is not his mother's.
        needed = [word for word in held if word.plays("relative")]
        if all(any(_same(a, b) for b in held) for a in asked) and all(
            any(_same(a, b) for a in asked) for b in needed
        ):
            found.append(occasion)
    current = [each for each in reading.celebrated(ctx) if each in found] if found else []
    return current or sorted(found, key=lambda each: each.day)


def overhear(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """Comes before the notes and history, which would answer with anything that shares a word."""
    if any(word.plays("change") for word in reading.words_of(ctx, heard.text)):
        return None
    if heard.probability("countdown", "calendar") >= _MAY_COUNT and (found := _named(ctx, heard.text)):
        return _listing(ctx, found)
    leads = heard.guess.intent == "upcoming" and heard.guess.probability > _LIKELY
    return upcoming(ctx, heard) if leads else None


def countdown(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`overhear` has found no note, so a plain date is left to count to, or what the chat once said."""
    named = any(map(kind_of, reading.words_of(ctx, heard.text)))
    if not named and (fixed_day(heard.text) or TimeWords(heard.text).find(r"event |[md]\d+ |#")):
        return calendar(ctx, heard)
    return answers.ask(ctx, heard.text, [], False) if answers.is_spoken_of(ctx, heard.text) else None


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


def upcoming(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    words = reading.words_of(ctx, heard.text)
    if heard.names or any(word.plays("my") for word in words):
        return None
    kinds, today = set(map(kind_of, words)) - {""}, ctx.chat.local(ctx.now).date()
    found = [
        each
        for each in reading.celebrated(ctx)
        if (each.kind in kinds or not kinds) and _within(heard.text, each.day, today)
    ]
    if found:
        return _listing(ctx, found)
    hint = "Aisi koi date mujhe batayi nahi gayi. Aise batao: GB mera birthday 5 May ko hai"
    return ctx.say(hint, repeats_members=False)


FEATURE = Feature(
    intents=[Intent("countdown", countdown), Intent("upcoming", upcoming, "Aane wali dates")],
    listeners=[told, overhear],
)
