"""Finds whom a reminder is for."""

import re
from collections.abc import Callable

from gb.talk.reminders.words import TimeWords, row

IsMember = Callable[[str], bool]
_POLITE = {"_", "please", "friend", "what", "you"}
#: "Ravi ko call karna" and "Ravi ko paise dene hain" are things to do to Ravi.
_ACTED_ON = r"(?:_ )*(?:contact|tell) |(?:[^_ ]+ )+(?:is|give) "


def names_several(words: TimeWords, verb: range, is_member: IsMember) -> bool:
    """As in "Ravi aur Meera ko" and "remind me and Ravi", but not "Ravi aur Meera ko call karna"."""

    def names_member(at: int) -> bool:
        return is_member(words.typed(range(at, at + 1)))

    name = r"(?:\? ){1,2}"
    one = rf"(?:myself |{name}(?:ko )?)"
    opening = r"^(?:(?:_|please|friend|what|you) )*"
    lists = words.find_all(
        rf"{opening}(?:{one}){{1,4}}?(?:and|or|not) (?:myself |{name}ko )(?!(?:_ )*(?:contact|tell) )"
        rf"|{one}(?:and|or) (?:myself |{name}ko )(?=(?:_ )+)"
    )
    lists = [places for places in lists if places.start < verb.start or not verb]
    if verb and words.typed(verb).lower().startswith("remind"):
        joined = rf"(?:{name}|me )?(?:and|or) (?:me |{name})"
        lists += words.find_all(rf"^(?:\S+ ){{{verb.stop}}}{joined}")
    for places in lists:
        members = any(words.symbols[at] == "?" and names_member(at) for at in places)
        # In "mujhe Ravi aur Meera ko paise dena", they are the subject's.
        if members and not words.find(r"myself (?:_ )*\? (?:\? )?(?:ko )?(?:and|or) "):
            return True
    # "Ravi, Meera ko" and "@ravi @meera".
    for pair in words.find_all(
        rf"{opening}\? \? " if not verb else rf"{opening}\? \? (?=ko )|(?<=_ )\? \? (?=_ |to )"
    ):
        both = pair[-2:]
        if not is_member(words.typed(both)) and all(map(names_member, both)):
            return True
    return False


def _stranger(words: TimeWords, verb: range, english: bool) -> str:
    """A name that can only be the person to remind, though no member has it."""
    match = words.find(r"^(?:(?:_|please|friend) )*(?P<name>\? )ko (?:_ )+")
    if match and verb and words.places(match, "name").stop < verb.start < words.places(match).stop:
        return words.typed(words.places(match, "name"))
    match = words.find(rf"^(?:\S+ ){{{verb.stop}}}(?P<name>\? )(?:_ )*(?:to|about|that) ")
    return words.typed(words.places(match, "name")) if match and english else ""


def person_of(words: TimeWords, verb: range, is_member: IsMember) -> str:
    """The name in "remind Ravi", or before a "ko" that opens the request or stands by its verb."""
    symbols = words.symbols
    if "myself" in symbols[: verb.stop + 1] or words.find("mine ko "):
        return ""
    english = bool(verb) and words.typed(verb).lower() == "remind"
    for size in (3, 2, 1):
        name = range(verb.stop, verb.stop + size)
        if english and name.stop <= len(symbols) and is_member(words.typed(name)):
            words.use(name)
            return words.typed(name)
        for ko in (at for at, symbol in enumerate(symbols) if symbol == "ko" and at >= size):
            name = range(ko - size, ko)
            opens = set(symbols[: name.start]) <= _POLITE
            by_verb = ko < verb.start and set(symbols[ko + 1 : verb.start]) <= {"_"}
            acted_on = re.match(_ACTED_ON, row(symbols[ko + 1 :]))
            if (by_verb or (opens and not acted_on)) and is_member(words.typed(name)):
                words.use(range(name.start, ko + 1))
                return words.typed(name)
    return _stranger(words, verb, english)
