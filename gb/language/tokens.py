"""Cuts a message into tokens, once, for every detector.

Spaces and punctuation are not tokens: a detector that needs them reads the text between two spans.
"""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple, TypeVar

import regex

from gb.messages import Correction, Entity


class Kind(IntEnum):
    LATIN = auto()
    DEVANAGARI = auto()
    #: A word in another script, in fancy letters, or in several scripts.
    FOREIGN = auto()
    #: Anything with a digit in it.
    NUMERIC = auto()
    EMOJI = auto()
    LINK = auto()
    EMAIL = auto()
    #: @name, r/sub, u/name, /command, or a name that the app marked as a mention.
    HANDLE = auto()
    HASHTAG = auto()
    CODE = auto()


class Token(NamedTuple):
    start: int
    end: int
    kind: Kind
    #: As typed.
    text: str
    #: In lower case, with a straight apostrophe.
    word: str


# Endings that are also words in chat (`ok.me`, `hai.to`) need a path to count as a link.
_DOMAINS = "com|org|net|edu|gov|info|io|co|in|pk|uk|dev|app|ai|ly|gg|tv|xyz"
#: Code, `example.com/a`, `ravi@example.com`, `@ravi`, `/stats` or `#goa`. A group's name is its `Kind`.
#: Every repeat that can fail is bounded or anchored, which keeps matching linear.
_SPECIAL = regex.compile(
    rf"""(?P<CODE>```[^`]+```|`[^`\n]+`)
    |(?P<LINK>\b(?:(?:https?|ftp|tg)://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”…।])
    |(?<![\w.+-])(?:
        (?P<EMAIL>[\w.+-]{{1,64}}+@[a-z\d-]{{1,63}}+(?:\.[a-z\d-]{{1,63}}+){{1,6}})
        |(?P<LINK>(?:[a-z\d-]{{1,63}}+\.){{1,6}}
            (?:[a-z]{{2,6}}/[^\s<>"]*[\w/=]|(?-i:{_DOMAINS})\b(?![-'’]))))
    |(?P<HANDLE>(?<![\w@*$\#!])@[a-z]\w*|(?<![\w/])/?[ru]/\w{{2,}}|(?<!\S)/[a-z]\w*(?:@\w+)?)
    |(?P<HASHTAG>(?<![\w@*$\#!])\#\p{{L}}\w*)""",
    regex.VERBOSE | regex.IGNORECASE,
)
#: A quick test that spares most messages that search: `a.b` passes, and `a. b` does not.
_MAY_BE_SPECIAL = re.compile(r"[`@#/]|\.\w")
_INVISIBLE = r"\u00ad\u200b-\u200f\u2060-\u2064\ufeff"
#: A whole emoji, or a word of any script: `👍🏽`, `don't`, `नहीं`.
_PLAIN = regex.compile(
    rf"""(?P<EMOJI>\p{{RI}}{{2}}|[\#*0-9]\ufe0f?\u20e3
        |(?!\p{{L}})\p{{ExtPict}}[\ufe0f\p{{EMod}}\U000e0020-\U000e007f]*
            (?:\u200d\p{{ExtPict}}[\ufe0f\p{{EMod}}]*)*)
    |[\p{{L}}\p{{N}}][\p{{L}}\p{{M}}\p{{N}}]*+(?:(?:['’]|[{_INVISIBLE}]++)[\p{{L}}\p{{M}}][\p{{L}}\p{{M}}\p{{N}}]*+)*""",
    regex.VERBOSE,
)
#: The same for ASCII text, and faster: `don't`, `2din`.
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+(?:'[A-Za-z][A-Za-z0-9]*)*")
#: These three tell a word's kind: `café`, `घर`, and the digit of `2din`.
_LATIN = regex.compile(r"[\p{Latin}'’\u0300-\u036f]+")
_DEVANAGARI = regex.compile(rf"[\u0900-\u097f{_INVISIBLE}]+")
_DIGIT = regex.compile(r"\p{N}")
_MARKED = {"link": Kind.LINK, "code": Kind.CODE, "mention": Kind.HANDLE}


def tokenise(text: str, entities: Iterable[Entity] = ()) -> list[Token]:
    """The tokens of `text`, in order and never overlapping. `entities` overrule GB's own guesses."""
    return list(_cut(text, tuple(entities)))


# The detectors, the router and each draw of a rule all ask for the message in hand.
@lru_cache(16)
def _cut(text: str, entities: tuple[Entity, ...]) -> list[Token]:
    spans = [(e.start, min(e.end, len(text)), _MARKED[e.kind]) for e in entities if e.kind in _MARKED]
    if _MAY_BE_SPECIAL.search(text):
        spans += [(*match.span(), Kind[match.lastgroup or ""]) for match in _SPECIAL.finditer(text)]
    if not spans:
        return _plain(text, 0, len(text))
    tokens: list[Token] = []
    at = 0
    for start, end, kind in sorted(spans, key=lambda span: span[0]):
        if at <= start < end:
            tokens += _plain(text, at, start)
            tokens.append(Token(start, end, kind, text[start:end], text[start:end].lower()))
            at = end
    return tokens + _plain(text, at, len(text))


Spanned = TypeVar("Spanned", Token, Correction, Entity)


def unspoilt(items: Iterable[Spanned], entities: Iterable[Entity]) -> list[Spanned]:
    """Return the items that touch no spoiler."""
    hidden = {at for e in entities if e.kind == "spoiler" for at in range(e.start, e.end)}
    return [item for item in items if hidden.isdisjoint(range(item.start, item.end))]


def _plain(text: str, start: int, end: int) -> list[Token]:
    tokens = []
    # Every word of every message passes here. An enum's look-up and Token's own constructor are slow.
    latin, make = Kind.LATIN, tuple.__new__
    matches = _ASCII_WORD.finditer(text, start, end) if text.isascii() else _PLAIN.finditer(text, start, end)
    for match in matches:
        typed = match[0]
        if typed.isascii() and typed.isalpha():
            tokens.append(make(Token, (match.start(), match.end(), latin, typed, typed.lower())))
        else:
            kind = Kind.EMOJI if match.lastgroup else _kind_of(typed)
            tokens.append(Token(*match.span(), kind, typed, typed.lower().replace("’", "'")))
    return tokens


def _kind_of(word: str) -> Kind:
    if _DIGIT.search(word):
        return Kind.NUMERIC
    if _LATIN.fullmatch(word):
        return Kind.LATIN
    return Kind.DEVANAGARI if _DEVANAGARI.fullmatch(word) else Kind.FOREIGN
