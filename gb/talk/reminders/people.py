"""Finds whom a reminder is for.

Each word gets a letter for its role, so "Ravi Kumar aur mujhe 5 baje yaad dilana chai" is `Mm&I____?`.
A list of people that opens the request or stands by its verb is reminded. Any other belongs to the subject.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from gb.talk.reminders.words import TimeWords, row

IsMember = Callable[[str], bool]
_ROLES = {"_": "_", "myself": "I", "and": "&", "or": "|", "not": "|", "ko": "k", "liye": "k", "?": "?"}
_ROLES |= dict.fromkeys(("please", "friend", "what", "you"), "p")
_EVERYONE = re.compile(
    r"""(?:(?:h[au]?m|apan|हम)\s*)?(?:sa?b+(?:hi)?|saa?re|सब|सभी)(?:\s+(?:logon?|log|jano?|लोगों))?
    | (?:(?:the|whole|entire|p[ou]+re|पूरे)\s+){0,2}(?:group|grp|gang|ग्रुप)
    | @?every\s?(?:one|body|1) | @?all | all\s+of\s+us | us\s+all | h[au]?m\s+logon?""",
    re.VERBOSE | re.IGNORECASE,
)
_EVERYONE_KO = re.compile(r"(?:(?:h[au]?m|हम)\s*)?(?:sa?b+(?:hi)?k[ou]|सबको)", re.IGNORECASE)
_AND = ("n", "nd", "or")
_EXCEPT = re.compile(
    r"except|excluding|but|ch+od\w*|ala+[vw]a|si[vw]a+y?e?|छो\S+कर|अलावा|सिवा", re.IGNORECASE
)
_LONGEST_NAME = 3
#: In capitals: a member, the asker, everyone, and `sabko` and `raviko`, which hold their own "ko".
_ONE = r"(?:Mm*|I|Em*|Km*|N)"
_LIST = rf"(?:\?k?[&|])?{_ONE}(?:k?[&|]?{_ONE}|k?[&|]\?|\?(?=[&|]))*"
#: "Ravi ko call karna" and "Ravi ko paise dene hain" are things to do to Ravi.
_ACTED_ON = re.compile(r"(?:_ )*(?:contact|tell) |(?:[^_ ]+ )+(?:is|give) ")


class People(NamedTuple):
    """Whom a request names. With nobody named, it is for the asker."""

    #: As typed. Some may be no member's.
    names: tuple[str, ...] = ()
    myself: bool = False
    everyone: bool = False
    #: "Ravi ya Meera ko".
    doubtful: bool = False
    #: Those left out of everyone.
    but: "People | None" = None


def _roles(words: TimeWords, is_member: IsMember) -> str:
    symbols, roles = words.symbols, ""

    def role(places: range) -> str:
        if places.stop > len(symbols) or "_" in symbols[places.start : places.stop]:
            return ""
        typed = words.typed(places)
        if _EVERYONE_KO.fullmatch(typed):
            return "K"
        if _EVERYONE.fullmatch(typed):
            return "E"
        if len(places) == 1 and typed.endswith("ko") and is_member(typed[:-2]):
            return "N"
        if len(places) == 1 and symbols[places.start] == "me":
            return "I" if typed.lower() == "me" else ""
        return "M" if symbols[places.start] not in ("myself", "mine") and is_member(typed) else ""

    while (at := len(roles)) < len(symbols):
        if symbols[at : at + 2] == ["mine", "ko"]:
            roles += "I"
        elif symbols[at : at + 2] == ["ka", "liye"] and roles[-1:] in ("M", "m", "E"):
            roles += "kk"
        elif (typed := words.typed(range(at, at + 1)).lower()) in _AND and symbols[at] != "_":
            # Before "ko", "or" is a spelling of "aur".
            roles += "|" if typed == "or" and "ko" not in symbols[at:] else "&"
        else:
            sizes = range(_LONGEST_NAME, 0, -1)
            found = (letter + "m" * (size - 1) for size in sizes if (letter := role(range(at, at + size))))
            roles += next(found, _ROLES.get(symbols[at], "."))
    return roles


def _listed(words: TimeWords, roles: str, verb: range, english: bool) -> range | None:
    """The places of the people to remind, with their "ko"."""
    if english and (match := re.compile(rf"(?:&(?:\?|{_LIST})|{_LIST})").match(roles, verb.stop)):
        return range(*match.span())
    for match in re.finditer(rf"{_LIST}k*", roles):
        start, end = match.span()
        before, after = roles[:start], roles[end:]
        # In "mujhe Ravi ko paise dena", only "mujhe" is reminded.
        if re.match("I[MEKN]", match[0]) and "," not in words.typed(range(start, start + 2)):
            return None
        if not re.search("[kIN]$|Km*$", match[0]):
            if not verb and not start and words.typed(range(1)).startswith("@"):
                return range(start, end)
            continue
        if match[0] in ("I", "Ik"):
            if start <= verb.stop and words.symbols[start] != "me":
                return None
            continue
        opens = set(before) <= {"_", "p"}
        acted_on = _ACTED_ON.match(row(words.symbols[end:]))
        if verb and start >= verb.stop:
            fits = set(roles[verb.stop : start]) <= {"_"} and (after[:1] in ("", "_") or "K" in match[0])
            if (fits and not acted_on) or not after.strip("p"):
                return range(start, end)
        elif (verb and set(roles[end : verb.start]) <= {"_"}) or (opens and not acted_on):
            return range(start, end)
    return None


def _stranger(words: TimeWords, verb: range, english: bool) -> str:
    """A name that stands where the person to remind would, though no member has it."""
    match = words.find(r"^(?:(?:_|please|friend) )*(?P<name>\? )ko _ ")
    if match and verb and (name := words.places(match, "name")).stop < verb.start:
        acted_on = {"contact", "tell", "give", "send", "is"} & set(words.symbols[name.stop : verb.start])
        if not acted_on and "myself" not in words.symbols:
            return words.typed(name)
    match = words.find(rf"^(?:\S+ ){{{verb.stop}}}(?P<name>\? )(?:_ )*(?:to|about|that) ")
    return words.typed(words.places(match, "name")) if match and english else ""


def _names(words: TimeWords, places: range, listed: str) -> tuple[str, ...]:
    return tuple(
        words.typed(places[slice(*match.span())]).removesuffix("ko" * (match[0] == "N"))
        for match in re.finditer(r"Mm*|N|\?", listed)
    )


def left_out(words: TimeWords, is_member: IsMember) -> People | None:
    """The exception in "everyone except Ravi" or "mere alawa sabko". Uses up the whole phrase."""
    roles = list(_roles(words, is_member))
    for at, symbol in enumerate(words.symbols):
        if _EXCEPT.fullmatch(words.typed(range(at, at + 1))):
            roles[at] = "x"
        elif roles[at] == "." and symbol in ("mine", "ka", "kar", "for"):
            roles[at] = "I" if symbol == "mine" else "k"
    line, who = "".join(roles), r"(?P<who>(?:Mm*|[IN?])(?:&?(?:Mm*|[IN]))*)"
    match = re.search(rf"[EK]m*k?_*xk?{who}", line) or re.search(rf"{who}k?xk?_*[EK]m*k?", line)
    if not match:
        return None
    names = _names(words, range(*match.span("who")), match["who"])
    words.use(range(*match.span()))
    return People(names, "I" in match["who"])


def people_of(words: TimeWords, verb: range, is_member: IsMember) -> People:
    """Uses up their words. An English verb is followed by its people, and Hindi marks them with "ko"."""
    roles, said = _roles(words, is_member), words.typed(verb).lower().split() if verb else []
    english = (len(said) == 1 and said[0].isascii()) or said[-1:] in (["let"], ["sure"])
    # "Remind me" leaves "and Ravi".
    joined = said[-1:] == ["me"] and roles[verb.stop :].startswith("&")
    hindi = english and re.match(rf"{_LIST}k", roles[verb.stop :])
    places = _listed(words, roles, verb, (english and not hindi) or joined)
    if places is None:
        name = _stranger(words, verb, english)
        return People((name,) if name else ())
    listed = roles[places.start : places.stop]
    names = _names(words, places, listed)
    words.use(places)
    return People(names, joined or "I" in listed, "E" in listed or "K" in listed, "|" in listed)
