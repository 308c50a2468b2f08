"""Reads a run of words as separate items: a list's things, or a poll's options."""

from collections.abc import Callable, Sequence
from functools import cache

import regex

from gb.language.sounds import respell
from gb.language.stopwords import is_stop_word
from gb.language.stretching import squeeze
from gb.shipped import read_lines
from gb.values.times.words import symbol_of

#: `“Old Delhi” “Hauz Khas”`
_QUOTED = regex.compile(r'["“]([^"“”]+)["”]')
#: A comma that is not inside a number such as `1,200`, or a slash that is not inside a date or a link.
_SIGN = r";|(?<!\d),|,(?!(?:\d\d,)*\d{3}\b)|\s/|/\s|(?<!://\S{0,200})(?<=[\pL\pM])/(?=[\pL\d])|\s\d[.)]\s"
#: `ya`, `ya phir`, `vs`
_OR = regex.compile(r"(?i)(?<!\S)(?:ya(?: (?:ph|f)ir)?|or|vs\.?|v/s|versus|या(?: फिर)?)(?!\S)")
#: `aur` or `and`, but not inside a title that more items follow: `Tom and Jerry, Friends`.
_AND = r"(?<!\S)(?!(?<=(?-i:\p{Lu})\w{1,20} )and (?-i:\p{Lu})\w+,)(?:aur|and|nd?|&|\+|और)(?!\S)"
#: The separators outside quotes: those of `Goa, Manali ya Coorg`, and of `doodh, ande aur bread`.
_BY_OR, _BY_AND = (
    regex.compile(rf"{_QUOTED.pattern}(*SKIP)(*FAIL)|{_SIGN}|{word}", regex.IGNORECASE)
    for word in (_OR.pattern, _AND)
)
#: `- `, `2. `
_BULLET = regex.compile(r"^(?:[-•*]|\d{1,2}[.)])\s+")
_MEASURES = frozenset(
    "kg kilo g gm gram l ltr litre liter ml packet packets pkt pack bottle bottles dozen darjan".split()
)
_WEEKDAYS = frozenset(f"{mark}{day}" for day in range(7) for mark in ("d", "maybe"))
_LONGEST_THING = 3
_EDGES = ' :,;?"“”'


def _key(word: str) -> str:
    return squeeze(respell(word.lower())).removesuffix("s")


@cache
def _things() -> dict[str, frozenset[tuple[str, ...]]]:
    rows = (line.partition(": ") for line in read_lines("values/things.txt"))
    return {
        kind: frozenset(tuple(map(_key, each.split())) for each in things.split(", "))
        for kind, _, things in rows
    }


def _known_length(keys: Sequence[str]) -> int:
    """How many words, from the first, name one known thing. `aloo chips` is a flavour and a product."""
    kinds = _things()
    for length in range(min(len(keys), _LONGEST_THING), 0, -1):
        if any(tuple(keys[:length]) in things for things in kinds.values()):
            is_flavour = tuple(keys[:length]) in kinds["flavour"]
            return length + (is_flavour and tuple(keys[length : length + 1]) in kinds["product"])
    return 0


def _is_quantity(word: str) -> bool:
    return word[0].isdecimal() or word.lower() in _MEASURES


def without_quantities(item: str) -> str:
    """Turn `2 kg aloo` into `aloo`."""
    return " ".join(word for word in item.split() if not _is_quantity(word))


def _spaced_things(text: str, roman: Callable[[str], str]) -> list[str]:
    """Split a run that has only spaces: `doodh ande bread`, `2 kg aloo 1 kg pyaz`, `7 8`.

    It stays whole unless it is mostly known things, since it may as well be a title or a task.
    """
    words = text.split()
    if all(word[0].isdecimal() or symbol_of(word.lower()) in _WEEKDAYS for word in words):
        return words if len({word[0].isdecimal() for word in words}) == 1 else [text]
    keys = [_key(roman(word)) for word in words]
    at = 0
    items = list[list[str]]()
    waiting = list[str]()
    known = 0
    while at < len(words):
        length = _known_length(keys[at : at + _LONGEST_THING + 1])
        if length:
            items.append(waiting + words[at : at + length])
            waiting, known = [], known + 1
        elif is_stop_word(keys[at]) and not _is_quantity(words[at]):
            return [text]
        elif items and _is_quantity(words[at]) and not _is_quantity(words[0]) and not waiting:
            items[-1].append(words[at])
        else:
            waiting.append(words[at])
        at += length or 1
    unknown = sum(not _is_quantity(word) for word in words) - sum(map(len, items))
    if known <= max(1, 2 * bool(waiting), unknown):
        return [text]
    return [" ".join(item) for item in (*items, waiting) if item]


def _split(text: str, roman: Callable[[str], str]) -> list[str]:
    """Split by the strongest separator present, so that lines, bars or quotes let an item hold a comma."""
    for separator in "\n|":
        if separator in text:
            return text.split(separator)
    if not _QUOTED.sub("", text).strip(_EDGES):
        return _QUOTED.findall(text)
    # In `chole aur bhature ya dosa`, only `ya` separates.
    separators = _BY_OR if _OR.search(_QUOTED.sub("", text)) else _BY_AND
    pieces = separators.split(text)[::2]
    return pieces if "," in text else [thing for piece in pieces for thing in _spaced_things(piece, roman)]


def read_items(text: str, roman: Callable[[str], str] = str) -> list[str]:
    """The different items in the text, in order. `roman` spells a word of any script in Roman letters."""
    items: dict[str, str] = {}
    for piece in _split(text.strip(), roman):
        if item := " ".join(_BULLET.sub("", piece.strip()).strip(_EDGES).split()):
            items.setdefault(item.casefold(), item)
    return list(items.values())
