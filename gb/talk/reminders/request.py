"""Reads a whole request: when, for whom and about what."""

import re
from datetime import datetime
from typing import NamedTuple

from gb.talk.reminders.asking import REMIND, SET, find_verb
from gb.talk.reminders.mentions import set_aside
from gb.talk.reminders.people import IsMember, People, left_out, people_of
from gb.talk.reminders.times import read_time
from gb.talk.reminders.when import When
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


#: The old time in "6 ki jagah 7 baje", "from 6 to 7" and "at 7 instead of 6".
_TIME = r"(?:(?:[#=+]\S+|d\d|baje|am|pm|morning|afternoon|evening|night) )+"
_REPLACED = (
    rf"{_TIME}(?:ka )?(?:instead|not) (?=(?:\S+ )*?{_TIME})|from {_TIME}(?=to )|instead of {_TIME}"
    rf"|{_TIME}se (?={_TIME})|{_TIME}(?=(?:wala |ka )?(?:\? )*(?:reminder|alarm) (?:\S+ )*?{_TIME})"
)
_LATER = re.compile(r"\b(?:aa?ge|late|badha\w*|postpone|delay|push)\b|आगे", re.IGNORECASE)
_EARLIER = re.compile(r"\b(?:pe?ha?e?le|jaldi|earl(?:y|ier)|prepone)\b|पहले", re.IGNORECASE)


class ReminderRequest(NamedTuple):
    """What a new reminder is to be."""

    when: When
    #: As typed.
    subject: str
    people: People
    #: Its verb can mean nothing but a reminder.
    plain: bool


class Selection(NamedTuple):
    """The words that pick among the reminders already set."""

    when: When
    subject: str
    #: "Saare reminders".
    every: bool = False
    #: "Mere reminders".
    own: bool = False


class Change(NamedTuple):
    """A new time for a reminder."""

    when: When
    #: Seconds from the old time, as in "ek ghanta aage".
    shift: int = 0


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


def _may_be_this_morning(when: When, now: datetime) -> bool:
    """Someone still up after midnight may mean either morning by "kal subah"."""
    morning = when.part == "morning" or (when.half == "am" and not when.part)
    to_come = when.clock is None or when.clock % 720 > now.hour * 60 + now.minute
    only_kal = when.day == now.toordinal() + 1 and not (when.unit or when.weekdays or when.number)
    return now.hour < 4 and morning and to_come and only_kal


def read(
    text: str, now: datetime, is_member: IsMember = lambda name: False, *, told: bool = False
) -> ReminderRequest:
    """For a text that is known to ask for a reminder. It is `told` if a command has said so."""
    words = TimeWords(text)
    verb, plain, wakes = find_verb(words, told=told)
    words.use(verb)
    if told and words.symbols[:1] == ["me"]:
        words.symbols[0] = "myself"
    but = left_out(words, is_member)
    mentioned = set_aside(words, verb)
    says_tomorrow = "+1" in words.symbols
    when = _time(words, verb, now)
    when.mentioned = mentioned
    if wakes and when.clock and (when.dated or when.unit) and not (when.part or when.half):
        when.part = "morning"
    if _may_be_this_morning(when, now) and says_tomorrow:
        when.day, when.mentioned = None, "kal"
    people = people_of(words, verb, is_member)
    if but:
        people = people._replace(everyone=True, but=but)
    if verb and words.typed(verb).lower().endswith(("let", "sure")):
        words.symbols = [
            "_" if words.typed(range(at, at + 1)).lower() in ("forget", "remembers") else symbol
            for at, symbol in enumerate(words.symbols)
        ]
    if wakes:
        words.drop("up ")
    return ReminderRequest(when, _subject(words), people, plain)


def read_selection(text: str, now: datetime) -> Selection:
    words = TimeWords(text)
    every, own = (
        bool(words.find("all ")),
        bool(words.find("mine ") or re.search(r"\bi\b|\bfor me\b", text, re.I)),
    )
    when = read_time(words, now)
    words.drop(_ABOUT_LIST)
    return Selection(when, words.rest(), every, own)


def _shift(text: str, now: datetime) -> int:
    sign = bool(_LATER.search(text)) - bool(_EARLIER.search(text))
    words = TimeWords(text)
    spans = words.find_all(r"(?:(?:[#=]\S+|half|a|do|sawa|sadhe|paune) )+(?:minute|hour) ")
    if not sign or len(spans) != 1 or words.find(r"baje |[ap]m "):
        return 0
    instant = read_time(TimeWords(f"{words.typed(spans[0])} baad"), now).instant
    return sign * (instant - int(now.timestamp())) if instant else 0


def _with_colons(text: str) -> str:
    """A new time is often typed as "8 30"."""
    return re.sub(r"(?<![\d:])(\d\d?) ([0-5][05])(?=\s*$|\s+(?:ka?r|pe\b))", r"\1:\2", text, flags=re.I)


def read_change(text: str, now: datetime) -> tuple[Selection, Change]:
    """Which reminder is meant, and its new time: "5 baje wala reminder 7 baje kar do"."""
    text = re.sub(r"\bjagah?\b|जगह", "bajaye", _with_colons(text), flags=re.IGNORECASE)
    words, old = TimeWords(text), When()
    if match := words.find(_REPLACED):
        places = words.places(match)
        old = read_time(TimeWords(words.typed(places)), now)
        words.use(places)
    words.drop("instead ")
    shift = _shift(text, now)
    bare = bool(words.find(r"(?:to|ko|pe|_) #\d+ $|#\d+ kar "))
    words.drop(r"(?<=\d )kar ")
    when = read_time(words, now, bare=bare)
    words.drop(_ABOUT_LIST)
    subject = _EARLIER.sub("", _LATER.sub("", words.rest()))
    return Selection(old, subject), Change(When() if shift else when, shift)


def read_follow_up(text: str, now: datetime) -> Change | None:
    """A new time with nothing else beside it: "7 baje kar do", "nahi kal", "ek ghanta aage"."""
    words = TimeWords(_with_colons(text))
    words.drop(_REPLACED)
    words.drop(r"^(?:_ )*(?:not )+|(?:change|instead|reminder|to) ")
    rest = re.sub(r"\b(?:sorry|actually|wait|arr?ey?|oops|abe)\b", "", words.rest(), flags=re.IGNORECASE)
    if shift := _shift(text, now):
        return Change(When(), shift) if TimeWords(rest).symbols.count("?") <= 1 else None
    if re.search(r"\bjagah?\b|जगह", text, re.IGNORECASE):
        selection, change = read_change(text, now)
        return change if change.when and not selection.subject.strip() else None
    when = read_answer(rest, now)
    return Change(when) if when else None


def read_named(text: str, now: datetime) -> tuple[str, Change | None] | None:
    """The X of "X wala 7 baje kar do" and its new time, or no time for "X wala rehne de"."""
    words = TimeWords(text)
    # In "chabi wala note", the thing is no reminder.
    match = words.find(r"(?P<name>(?:(?:\?|wake|contact|event) ){1,3})wala (?!\? |contact )")
    if not match or words.find(f"{REMIND}|{SET}|which |what |means |(?:not (?:cancel|change)|cancel not) "):
        return None
    name = words.typed(words.places(match, "name"))
    if words.find(r"wala (?:ko |now |please |friend )*(?:cancel|leave|not need) (?!(?:is |kar )?did )"):
        return name, None
    change = read_change(text, now)[1]
    orders = words.find(r"(?:[#=+]\S+|d\d|baje|am|pm|pe|ko) kar (?!did )|change ") or change.shift
    return (name, change) if orders and (change.shift or (change.when and not change.when.doubt)) else None


def withdraws(text: str) -> bool:
    """As "rehne do" and "cancel" do. A bare "nahi" may go on to give another time."""
    words = TimeWords(text)
    filler = "(?:(?:give|do|kar|please|it|friend|fine|not|that|this|reminder) )*"
    return bool(words.find(rf"^{filler}(?:(?:leave|cancel|not need|need not) {filler})+$"))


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
