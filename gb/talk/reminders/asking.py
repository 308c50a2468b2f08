"""Finds the words that ask for a reminder, so that they stay out of its subject."""

import re
from typing import NamedTuple

from gb.talk.reminders.words import TimeWords

# The "do" of "do ghante" is two.
_TAIL = (
    r"(?:(?:kar|kara|give|up|please|do(?! (?:baje|minute|hour|day|week|month|date|m\d+) )) )*"
    r"(?:(?<=give )is )?"
)
_NOUN = r"(?:reminder|reminders|alarm) "
_OTHERWISE = r"(?!did |give did |(?:kar |kara )?did )"
#: "Yaad dila" and "remind me": the verb takes a person.
REMIND = rf"(?:yaad (?:dila|kara) |yaaddila |remind (?!did )(?:me |myself )?){_OTHERWISE}{_TAIL}"
#: "Reminder laga do" and "set a reminder".
SET = (
    rf"(?:(?:=1|a|new) )*(?:alarm )?{_NOUN}(?:alarm )?(?:\? |ko (?=make ))?(?:make|add) "
    rf"(?!(?:up |kar |what )?(?:is|did) ){_TAIL}"
    rf"|(?:(?:=1|a) )?reminder (?:\? )?send {_TAIL}|send (?:me )?a reminder "
    rf"|(?:make|add|need) (?:(?:up|me|a|=1|new) )*{_NOUN}(?!cancel |change )"
    rf"|(?:(?:=1|a|new) )*reminder (?:alarm )?(?:ka )?(?:need (?!not )(?:is )?|(?:give|do) {_TAIL})"
)
#: Verbs with other uses, which may as well be the subject's. The surest come first.
_OTHERS = (
    rf"(?:ping|wake) (?:me |myself )?{_TAIL}",
    rf"(?:(?:=1|a) )?(?:reminder|alarm) (?:kar {_TAIL})?",
    rf"tell (?=give |do ){_TAIL}",
)
#: As typed, since the time reader has no symbols for them.
_PHRASES = re.compile(
    r"""\b(?: (?:do\s?n[o'’]?t|never)\s+let(?:\s+(?:me|us)\s+forget)? | help\s+me\s+remember
    | make\s+sure(?:\s+i(?:\s+do\s?n[o'’]?t\s+forget)?)? | let\s+me\s+know
    | give\s+me\s+a\s+(?:nudge|shout|ping|heads\s+up) | hit\s+me\s+up
    | (?:tell|buzz|poke|bug|nag|text|ask|tag)\s+me | ^tell
    | (?:set\s+)?(?:a\s+)?timer(?:\s+la?ga\w*)? | bh[ou]+lne\s+(?:mat|na)
    | dhyaa?n\s+dila\w* | tok(?:na|o)? | (?:ke?h|bula|awaa?z)(?=\s+[dl][eio]) | tag(?=\s+ka?r)
    )\b | टोक(?:ना)? | भूलने\s+मत""",
    re.VERBOSE | re.IGNORECASE,
)


class Verb(NamedTuple):
    """The words that ask."""

    places: range = range(0)
    #: They can mean nothing but a reminder.
    plain: bool = False
    wakes: bool = False


def _phrase(words: TimeWords) -> range:
    if not (match := _PHRASES.search(words.text)):
        return range(0)
    inside = [at for at, (start, _) in enumerate(words.spans) if match.start() <= start < match.end()]
    tail = inside and words.find(rf"^(?:\S+ ){{{inside[-1] + 1}}}{_TAIL}")
    return range(inside[0], words.places(tail).stop) if tail else range(0)


def find_verb(words: TimeWords, *, told: bool) -> Verb:
    """After a command, which has `told` what is wanted, only a plain verb counts."""
    if match := words.find(REMIND) or words.find(SET):
        verb = words.places(match)
        if (
            len(verb) > 2
            and words.symbols[verb[-1]] == "do"
            and words.typed(verb[:-1]).lower().endswith("na")
        ):
            verb = verb[:-1]  # "yaad dilana do kilo aloo"
        return Verb(verb, plain=True)
    if told:
        return Verb()
    if verb := _phrase(words):
        return Verb(verb)
    for pattern in (*_OTHERS, f"tell {_TAIL}"):
        if match := words.find(pattern):
            return Verb(words.places(match), wakes="wake" in match[0])
    return Verb()
