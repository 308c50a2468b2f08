"""Reads a request about a shared list: the verb, the list's name and the items.

The verb and the list's phrase are cut out, and what is left is the items. Only one verb is cut, so that
`list me daal aur chawal daal do` keeps its lentils.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import regex

from gb.talk.aiml.words import table

_HELPER = r"(?:\s*(?:ka?ro?|ke|d[eo]|dena|diya|dijiye|l[eo]|lena|laga|maar|करो?|दो|दे))*"
_VERBS = {
    "untick": r"un-?(?:tick|check)",
    "tick": r"(?:tick|cross|strike)(?: off)?|check off|mark|टिक",
    "remove": r"hat+a+o?|nika+lo?|udao?|mitao?|kaa?to?|remove|delete|del|clear|drop|scrap|erase|get rid of"
    r"|हटाओ?|निकालो?|डिलीट",
    "add": r"da+lo?|add|put|likho?|jodo?|chadha|rakho?|include|डालो?|जोड़ो?|लिखो?",
    "new": r"banao?|make|create|start|shuru|new|बनाओ?",
    "show": r"dikhao?|dikana|dikhana|bhejo?|bhejna|ba?tao?|kholo?|show|open|send|display|दिखाओ?",
}
_DONE = r"""(?:(?:le|kha?ree?i?d|rakh|pack|la|ले)\s*(?:ka?r\s*)?
        (?:l?i?y[ae]|li|aa?y[ae]|aa?y?i|diya|लिया|ली)
    |(?:aa|ho|mil|pack\ ho|आ|हो)\s*(?:ga?y[aei]|gai|गया|गई))(?:\ (?:hai|h|hu|maine))?
    |(?:(?:is|are|as)\ )?(?:done|bought|packed)(?:\ (?:mark\ )?(?:ka?r|maar)\w*(?:\ d[eo])?)?"""
_OPENING = r"""(?:please|pl[sz]|bhai|yaar|yr|bro|arey?|oye|ac+h+a|ok|sun|zara|chal
    |also|and|aur|can\ you|could\ you
    |maine|i(?:'ve|\ have)?|we(?:\ need)?|ek\ baar)"""
_CLOSING = r"""(?:please|pl[sz]|bhai|yaar|yr|bro|na|zara|too|also|as\ well|bhi|dono|teeno|both
    |ko|pe|par|off|भी|को)"""
_FLAGS = regex.IGNORECASE | regex.VERBOSE
_EDGES = regex.compile(
    rf"^(?:[\s,:.!?-]|(?:{_OPENING}|the|some|with|usme|jisme)(?=[\s,]|$))+|(?:[\s,:.!?-]|\b{_CLOSING}\b)+$",
    _FLAGS | regex.REVERSE,
)
_LIST = regex.compile(r"(?i)\b(?:(?:check)?list|लिस्ट)\b")
_AFTER = regex.compile(r"(?i)\s+(?:me|mein|mei|mai|m|pe|par|se|ko|में|से)\b")
_LINK = frozenset({"wali", "waali", "vali", "ki", "ka", "की", "वाली"})
#: These stand before a list's name, and are no part of it or of an item.
_BEFORE = frozenset(
    [
        "to",
        "on",
        "in",
        "into",
        "from",
        "off",
        "of",
        "the",
        "our",
        "my",
        "a",
        "an",
        "this",
        "that",
        "new",
        "whole",
        "apni",
        "meri",
        "hamari",
        "ek",
        "nayi",
        "nai",
        "poori",
        "puri",
        "wo",
        "woh",
        "ye",
        "yeh",
        "is",
        "us",
        "me",
    ]
)
_NOT_NAMES = _BEFORE | {"bhi", "ko", "aur", "and", "भी", "को"}
_LONGEST_NAME, _LONGEST_KNOWN_NAME = 3, 6
_PURPOSE = regex.compile(r"(?i)\b(?:\w+ )?to (?:watch|buy|do|visit|read|try|pack|bring|eat|see|play)\s*$")
_LIST_LAST = regex.compile(
    rf"(?i)(.+ (?:d[eo]|ka?ro?|lo|(?:{_VERBS['add']}|{_VERBS['remove']}){_HELPER})) "
    r"((?:\S+ ){0,3}list (?:me|mein|m|se))"
)
_INTO = regex.compile(r"(?i)\b(?:to|on|in|from|off)(?: the| our)? $")
#: These dictate a note or an expense as often as an item.
_NOT_ONLY_FOR_LISTS = regex.compile(r"(?i)\b(?:likh|rakh|note|hisaa?b)|\d{3}|₹")
_REMAINS = regex.compile(
    r"(?i)\b(?:kya|kia|whats?|क्या)\b.*\b(?:bach[ae]|baa?ki|re?h ga?ya|left|remaining|pending|need|बाकी|बचा)\b"
)
#: Never within quotation marks.
_BETWEEN = regex.compile(
    r'(?i)["“][^"”]*["”](*SKIP)(*FAIL)|' r"(?<!\d),|,(?!\d)|[\n;]|\s(?:aur|and|n|&|\+|और)\s"
)
_ONLY_ASKS = regex.compile(
    r"""(?:\W|\b(?:kya|kia|kaun|h|hai|hain|he|ab|abhi|aur|bach[ae]|baa?ki|re?h|ga?ya|lena|de|do|mujhe|me|us|what|s
    |whats|is|left|still|remaining|pending|do|we|have|can|i|see|poori|क्या|है|अब|लाना|बाकी|बचा
    |laa?na|kha?ree?i?dna|pack|ka?rna|saa?maa?n|to|buy|get|bring|need|else)\b)*""",
    _FLAGS,
)


class ListRequest(NamedTuple):
    """What a sentence says to do with a list."""

    #: One of `_VERBS`, or empty.
    verb: str
    #: Empty for "the list", and None if no list is spoken of.
    name: str | None
    #: The rest, before it is split into items.
    rest: str

    @property
    def items(self) -> list[str]:
        parts = [_trim(part) for part in _BETWEEN.split(self.rest)]
        # Whoever typed commas has already said where each item ends.
        if "," not in self.rest:
            parts = [thing for part in parts for thing in _things(part)]
        return [item for part in parts if (item := " ".join(part.strip('"“”').split()))]

    @property
    def only_asks(self) -> bool:
        return self.verb in ("", "show") and bool(_ONLY_ASKS.fullmatch(self.rest))


def _things(text: str) -> list[str]:
    """`doodh ande bread` is three things. With an unknown word, or a pair like `aloo chips`, it is one."""
    kinds, words = table("things.txt"), text.lower().split()
    known = all(any(word in kind for kind in kinds.values()) for word in words)
    paired = any(a in kinds["flavour"] and b in kinds["product"] for a, b in pairwise(words))
    return text.split() if known and not paired else [text]


def asks_what_remains(text: str) -> bool:
    return bool(_REMAINS.search(text))


def with_word_list(text: str, is_list: Callable[[str], bool]) -> str:
    """`speaker daal packing me` as `speaker daal packing list me`, if there is such a list."""
    if _LIST.search(text) or _NOT_ONLY_FOR_LISTS.search(text):
        return text
    words = list(regex.finditer(r"[^\s,:?.!]+", text))
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _LONGEST_NAME]):
            before, after = text[: first.start()], text[last.end() :]
            placed = _AFTER.match(after) or (_INTO.search(before) and not _trim(after))
            if placed and is_list(text[first.start() : last.end()]):
                return f"{text[: last.end()]} list{after}"
    return text


def _trim(text: str) -> str:
    return _EDGES.sub("", text)


def _cut_verb(text: str, *, anywhere: bool = False) -> tuple[str, str]:
    """Hindi ends with its verb, English starts with it, and either may put it just after the list."""
    places = (r"^(?:{})\b",) if anywhere else (r"\b(?:{})$", r"^(?:{})\b")
    for place in places:
        for verb, words in _VERBS.items():
            if match := regex.search(place.format(f"(?:{words}){_HELPER}"), text, regex.IGNORECASE):
                return verb, _trim(text[: match.start()] + text[match.end() :])
    return "", text


def _cut_long_name(
    before: str, is_list: Callable[[str], bool], *, needs_items: bool
) -> tuple[str, str] | None:
    """A name with a small word in it, like `movies to watch`. In `add dune to watch list` there is none."""
    words = before.split()
    sizes = range(min(len(words), _LONGEST_KNOWN_NAME), 1, -1)
    size = next((n for n in sizes if is_list(" ".join(words[-n:]))), 0)
    if not size and (purpose := _PURPOSE.search(before)):
        size = len(purpose[0].split())
        if words[-size].lower() in _BEFORE - {"to"}:
            size -= 1
        elif needs_items and size == len(words):
            return None
    name, rest = words[len(words) - size :], words[: len(words) - size]
    if _NOT_NAMES.isdisjoint(map(str.lower, name)):
        return None
    while rest and rest[-1].lower() in _BEFORE:
        rest.pop()
    return " ".join(name), " ".join(rest)


def _cut_name(before: str, is_list: Callable[[str], bool], *, needs_items: bool) -> tuple[str, str]:
    """The name that ends this text, and what stands before it."""
    words = list(regex.finditer(r"[^\s,:]+|[,:\n]", before))
    linked = bool(words) and words[-1][0].lower() in _LINK
    end = start = len(words) - linked
    while start and end - start < _LONGEST_NAME and words[start - 1][0].lower() not in {*_NOT_NAMES, *",:\n"}:
        start -= 1

    if words[:end] and (purpose := regex.fullmatch(r"(?i)(.+) ke liye(?: ek)?(?: nayi| new)?\s*", before)):
        return purpose[1], ""

    def name(at: int) -> str:
        return " ".join(word[0] for word in words[at:end])

    known = next((at for at in range(start, end) if is_list(name(at))), None)
    introduced = start > 0 and words[start - 1][0].lower() in _BEFORE | {"bhi", "ko"}
    if known is not None and not introduced and (needs_items or known == start):
        start = known
    elif needs_items and not introduced and start < end:
        # `charger packing list me daal` has a name, and `charger list me daal` has none.
        start = end - 1 if linked or (end - start > 1 and not words[end - 2][0][0].isdigit()) else end
    found = name(start)
    while start and words[start - 1][0].lower() in _BEFORE:
        start -= 1
    return found, before[: words[start].start()] if start < len(words) else before


def read(text: str, is_list: Callable[[str], bool]) -> ListRequest:
    text = _trim(text)
    # `bread kaat do list se` has its list after the verb.
    if late := _LIST_LAST.fullmatch(text):
        text = f"{late[2]} {late[1]}"
    verb, text = _cut_verb(text)
    # `charger ho gaya done kar` says it twice.
    while verb in ("", "tick") and (
        done := regex.search(rf"\b(?:{_DONE})$|^(?:bought|packed|got)\b", text, _FLAGS)
    ):
        verb, text = "tick", _trim(text[: done.start()] + text[done.end() :])
    if not (match := _LIST.search(text)):
        return ListRequest(verb, None, text)
    before, after = text[: match.start()], text[match.end() :]
    if place := _AFTER.match(after):
        after = after[place.end() :]
    after = _trim(after)
    if called := regex.match(r"(?i)(?:called|named|for) (.+)", after if verb == "new" else ""):
        return ListRequest(verb, called[1], "")
    if not verb and (pointing := regex.search(r"(?i)\b(?:add|put) (?:it|them|these|that)\b", before)):
        verb, before = "add", before[: pointing.start()] + before[pointing.end() :]
    if not verb:
        verb, after = _cut_verb(after, anywhere=True)
    if not verb and (taken := regex.match(r"(?i)take (?=.* off )", before)):
        verb, before = "remove", before[taken.end() :]
    needs_items = bool(place) and not after and verb in ("add", "remove", "tick", "untick")
    long_name = _cut_long_name(before, is_list, needs_items=not after and verb not in ("", "show", "new"))
    name, before = long_name or _cut_name(before, is_list, needs_items=needs_items)
    return ListRequest(verb, name, "\n".join(part for part in (_trim(before), after) if part))
