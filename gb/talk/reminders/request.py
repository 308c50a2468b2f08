"""Reads a whole request: what is wanted, when, for whom and about what."""

import re
from datetime import datetime
from typing import NamedTuple

from gb.talk.reminders.intent import HINT, REMIND, SET, Intent, intent_of
from gb.talk.reminders.mentions import set_aside
from gb.talk.reminders.people import IsMember, names_several, person_of
from gb.talk.reminders.times import read_time
from gb.talk.reminders.when import Doubt, When
from gb.talk.reminders.words import TimeWords

_OPENING = (
    r"(?:what (?=you )|you |please |friend (?!ko |ka |se )|maybe6 |myself |mine (?:liye|ko) "
    r"|again (?:se )?"
    r"|to |that |about |for |of |and |ka (?:liye )?|(?:=1|a|new) (?=_ ))"
)
_CLOSING = (
    r"(?:ka (?:liye |about (?:me )?)?|mine (?:liye|ko) |myself |please |friend "
    r"|again (?:se )?|=1 |a |new |what you |and |to )"
)
_ABOUT_LIST = (
    r"(?:reminders?|reminding|remind|yaad|dila|cancel|change|show|kar|give|do|mine|myself|me"
    r"|all|wala|ka|liye|ko|the|about|please|not|need|is|a|for|to) "
)
_FILLER = {"_", "fine", "please", "friend", "myself", "kar", "give", "do", "make", "it", "is", "then"}
_FILLER |= {"again", "now", "at", "in", "for", "ko", "pe", "se", "me", "ka", "liye", "until"}
_SUMS = re.compile(r"[*+=^%×÷<>#$₹€£]|\d\s+[-/]\s+\d|^\s*-\d")


class ReminderRequest(NamedTuple):
    """What a message asks about reminders."""

    intent: Intent
    when: When
    #: As typed. For a cancellation, the words that pick the reminder.
    subject: str = ""
    #: The name of the person to remind, if that is not the asker.
    person: str = ""
    #: False where it may instead ask for a note, as "wifi password yaad dila" does.
    clear: bool = True
    #: "Saare reminders".
    every: bool = False
    #: "Mere reminders".
    own: bool = False
    #: It names more than one person to remind.
    several: bool = False


def _subject(words: TimeWords) -> str:
    for pattern in (rf"^(?:_ )*(?P<edge>{_OPENING})", rf"(?P<edge>{_CLOSING})(?:_ )+$", "(?P<edge>please )$"):
        while match := words.find(pattern):
            words.use(words.places(match, "edge"))
    points = words.find(r"^(?:_ )*(?:it|this|this ka) (?:_ )*$")
    return "" if points else words.rest()


def _time(words: TimeWords, verb: range, now: datetime) -> When:
    """In "kal 5 baje yaad dilana ki Friday ko exam hai", the clause keeps its own time."""
    symbols = words.symbols
    match = words.find(
        rf"^(?:\S+ ){{{verb.stop}}}(?:(?P<that>ka )|(?:\S+ )*?(?:(?P<that2>that )|about |to (?!d\d |#|=)))"
    )
    if match:
        joint = words.places(match)[-1]
        words.symbols = symbols[:joint]
        when = read_time(words, now)
        settled = when.dated or when.unit or match["that"] or match["that2"]
        if (when.instant or (when.clock is not None and settled)) and "every" not in symbols[joint:]:
            words.symbols += symbols[joint:]
            return when
        words.symbols = symbols
    return read_time(words, now)


def read(
    text: str, now: datetime, is_member: IsMember = lambda name: False, *, told: bool = False
) -> ReminderRequest | None:
    """None unless the text is about reminders. It is `told` if a command has already said that it is."""
    words = TimeWords(text)
    intent = Intent.CREATE if told else intent_of(words)
    if intent is None:
        return None
    if intent not in (Intent.CREATE, Intent.HINT):
        every, own = bool(words.find("all ")), bool(words.find("mine "))
        when = read_time(words, now)
        words.drop(_ABOUT_LIST)
        return ReminderRequest(intent, when, words.rest(), every=every, own=own)
    reminds = words.find(REMIND)
    match = reminds or words.find(SET) or (None if told else words.find(HINT))
    verb = words.places(match) if match else range(0)
    if len(verb) > 2 and words.symbols[verb[-1]] == "do" and words.typed(verb[:-1]).lower().endswith("na"):
        verb = verb[:-1]  # "yaad dilana do kilo aloo"
    wakes = bool(match and "wake" in match[0])
    # A note is a thing, and a reminder mostly something to do.
    clear = not reminds or "yaad" not in reminds[0] or bool(words.find("karne |ka liye |to |kar .*yaad "))
    recalls = bool(words.find("remind me (?:what|which|of) "))
    words.use(verb)
    if told and words.symbols[:1] == ["me"]:
        words.symbols[0] = "myself"
    mentioned = set_aside(words, verb)
    when = _time(words, verb, now)
    when.mentioned = mentioned
    if intent is Intent.HINT and not (when.instant or when.clock is not None or when.doubt == Doubt.SEVERAL):
        return None
    if wakes and when.clock and (when.dated or when.unit) and not (when.part or when.half):
        when.part = "morning"
    person = ""
    several = bool(reminds or (told and not verb)) and names_several(words, verb, is_member)
    if told and not verb and words.symbols and text.startswith("@") and is_member(words.typed(range(1))):
        person = words.typed(range(1))
        words.use(range(1 + (words.symbols[1:2] == ["ko"])))
    elif reminds or (told and not verb):
        person = person_of(words, verb, is_member)
    subject = _subject(words)
    clear = clear or not subject or bool(person) or subject.lower().endswith(("na", "ni", "ne", "ना", "ने"))
    return ReminderRequest(Intent.CREATE, when, subject, person, clear and not recalls, several=several)


def read_answer(text: str, now: datetime) -> When | None:
    """The time, if the text holds nothing else but filler. "6 baje theek rahega" answers."""
    words = TimeWords(text)
    # "Ek min" asks GB to wait.
    if _SUMS.search(text) or words.find(r"^(?:[=#]1 (?:minute|second)|#0) $"):
        return None
    words.drop(REMIND)
    words.drop(SET)
    when = read_time(words, now, bare=True)
    if not when or words.find("what |which |means "):
        return None
    if when.doubt:
        # This only asks again.
        return when if words.symbols.count("?") <= 1 else None
    return when if set(words.symbols) <= _FILLER else None
