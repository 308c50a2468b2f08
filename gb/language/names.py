"""Every name that one chat's members go by, in tables that answer with one look-up.

Siddharth Rao (@sid_r), taught as Topper, is `siddharth rao`, `sid_r`, `siddharth`, `rao` and `topper`. His
first name is respelt `sidharth`, whose starts are his clippings (`sid`, `sidh`, ...), and those take endings
to make pet forms (`sidu`, which `Siddu` and `Sidoo` are respelt to).
"""

import unicodedata
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from gb.language.engine import Engine
from gb.language.sounds import respell
from gb.language.stopwords import is_stop_word
from gb.language.stretching import squeeze
from gb.language.terms import Terms
from gb.language.tokens import Kind, tokenise
from gb.shipped import read_lines

#: Uses in a billion words, from which a word is no clipping unless it is a listed short name.
_EVERYDAY = 2_000
_SHORTEST, _LONGEST = 3, 20
_VOWELS = "aeiou"


class Fit(IntEnum):
    """How a name fits a member."""

    FULL = 0
    USERNAME = 1
    #: A first name or a nickname.
    CALLED = 2
    LATER_WORD = 3
    CLIPPING = 4


class Known(NamedTuple):
    """The names of one member."""

    key: int
    name: str
    #: May be from an address book. Then one word of it finds nobody, or guesses would tell what it holds.
    full_name: str
    username: str | None
    #: What GB calls them in its replies, which names nobody else.
    label: str
    nicknames: tuple[str, ...]


class Match(NamedTuple):
    """The keys of the members that a name fits best."""

    fit: Fit
    keys: tuple[int, ...]


def fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def name_words(name: str) -> list[str]:
    """The words of a name in lower case, without emoji or punctuation."""
    return [token.word for token in tokenise(fold(name)) if token.kind is not Kind.EMOJI]


def _plainly(word: str) -> str:
    return squeeze(respell(word))


def _short_forms(first_name: str) -> Iterator[str]:
    name = _plainly(first_name)[:_LONGEST]
    for size in range(2, len(name) + 1):
        start = name[:size]
        if size >= _SHORTEST:
            yield start
        if start[-1] not in _VOWELS and any(vowel in start for vowel in _VOWELS):
            yield start + "u"
            if size >= _SHORTEST:
                yield start + "i"  # Guri for Gurpreet
            # Vicky and Akki, which `NameIndex.clipped` looks up with this mark.
            yield start + "*"


@cache
def _short_names() -> frozenset[str]:
    return frozenset(" ".join(read_lines("language/short_names.txt")).split())


def _add(table: dict[str, Match], name: str, fit: Fit, key: int) -> None:
    old = table.get(name)
    if not old or fit < old.fit:
        table[name] = Match(fit, (key,))
    elif fit == old.fit and key not in old.keys:
        table[name] = Match(fit, (*old.keys, key))


class _Forms(NamedTuple):
    """The ways in which one member may be named."""

    names: dict[str, Fit]
    short: frozenset[str]
    words: frozenset[str]


# An index is made again whenever someone new speaks, and nobody else's forms have changed.
@lru_cache(4_000)
def _forms(person: Known) -> _Forms:
    _, name, full_name, username, label, nicknames = person
    words = name_words(name)
    names = [(fold(label), Fit.FULL), (fold(label).rstrip("."), Fit.FULL)]
    # A bare first name from an address book is no better a claim than another member's first name.
    names += [(fold(full_name), Fit.FULL if " " in full_name else Fit.CALLED)]
    names += [(fold(nickname), Fit.CALLED) for nickname in nicknames]
    names += [(fold(name), Fit.CALLED), (" ".join(words), Fit.CALLED)]
    names += [(word, Fit.LATER_WORD if at else Fit.CALLED) for at, word in enumerate(words)]
    if username:
        names += [(fold(username), Fit.USERNAME), (f"@{fold(username)}", Fit.USERNAME)]
    best = {each: fit for each, fit in sorted(names, key=lambda pair: -pair[1]) if each}
    short = _short_forms(words[0]) if words and words[0].isascii() and words[0].isalpha() else ()
    return _Forms(best, frozenset(short), frozenset(word for each in best for word in name_words(each)))


class NameIndex:
    """Finds members' keys by name."""

    def __init__(self, people: Iterable[Known]) -> None:
        self._exact: dict[str, Match] = {}
        self._short: dict[str, Match] = {}
        self._sounds: dict[str, Match] | None = None
        #: Each word of each name.
        self.words: set[str] = set()
        for person in people:
            forms = _forms(person)
            for name, fit in forms.names.items():
                _add(self._exact, name, fit, person.key)
            for form in forms.short:
                _add(self._short, form, Fit.CLIPPING, person.key)
            self.words |= forms.words

    def exact(self, name: str) -> Match | None:
        name = fold(name)
        return self._exact.get(name) or self._exact.get(name.removeprefix("@").strip("…."))

    def labelled(self, name: str) -> Match | None:
        """The member who goes by exactly this, punctuation included."""
        return self._exact.get(fold(name))

    def clipped(self, word: str) -> Match | None:
        """Everyone whose first name this word, in lower case, may be short for."""
        if not _SHORTEST <= len(word) <= _LONGEST:
            return None
        stem = word.removesuffix("ie") if word.endswith("ie") else word[:-1] if word[-1] in "iy" else ""
        doubled = len(stem) > 2 and (stem[-1] == stem[-2] or stem.endswith("ck"))
        return self._short.get(_plainly(word)) or (self._short.get(_plainly(stem) + "*") if doubled else None)

    def find(self, name: str, engine: Engine) -> Match | None:
        """The exact name, or else the same in the other script, or else a clipping of only one member's."""
        if match := self.exact(name):
            return match
        name = fold(name).removeprefix("@")
        if match := self._by_sound(name, engine.terms):
            return match
        if " " in name:
            return None
        word = engine.terms.roman(name)
        if not (match := self.clipped(word)) or len(match.keys) > 1:
            return None
        everyday = engine.vocabulary.counts[word] >= _EVERYDAY or is_stop_word(name)
        return match if word in _short_names() or not everyday else None

    def _by_sound(self, name: str, terms: Terms) -> Match | None:
        def sound(name: str, latin: bool) -> str:
            return f"{latin} {' '.join(map(terms.key, name.split()))}"

        if self._sounds is None:
            self._sounds = {}
            for each, (fit, keys) in self._exact.items():
                for key in keys if fit != Fit.USERNAME else ():
                    _add(self._sounds, sound(each, not each.isascii()), fit, key)
        return self._sounds.get(sound(name, name.isascii()))
