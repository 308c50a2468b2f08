"""The words of a note or a question, each with the parts that it can play."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from gb.language.stopwords import is_stop_word
from gb.language.synonyms import synonyms
from gb.language.terms import Terms
from gb.shipped import read_toml

ATTRIBUTES = ("secret", "number", "date", "place", "amount", "link", "name")
_NOUNS = (*ATTRIBUTES, "home", "relative")
_EDGES = ".,;:!?\"'“”‘’()।-–=…"
#: A word that is a value and no prose: `1397`, `ravi@okaxis`.
_VALUE = regex.compile(r"\d|\w[@/.]\w")
#: A word with a verb's ending: `karna`, `jaenge`, `parked`.
_VERB = regex.compile(r"..(?:n[ae]|t[ae]|[eo]n?g[aie]|ing|ed)$")
#: The ending by which `kurta` differs from `kurte`, and `parked` from `park`.
_ENDING = regex.compile(r"(?<=.{4})(?:ing|ed|on|[ae]s?)$|s$")
_SLIP_LENGTH = 6
#: How a speaker names themselves, apart from the `my` words.
SELF = frozenset({"mai", "main", "mujhe", "mujhko", "mereko", "maine", "i", "i'm", "मैं", "मुझे"})


@lru_cache(5_000)
def _stem(text: str) -> str:
    return _ENDING.sub("", text)


class Word(NamedTuple):
    """One word of a note or a question. Words are cut only at spaces, so that `pass@123` stays whole."""

    start: int
    end: int
    #: In lower case, without punctuation around it.
    text: str
    key: str
    #: Its own key and its synonyms'.
    keys: frozenset[str]
    #: From data/talk/note_words.toml, and `content`, `everyday` and `value`.
    roles: frozenset[str]
    #: The members whom it may name.
    members: frozenset[int] = frozenset()

    def plays(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def means(self, other: "Word") -> bool:
        if self.members and other.members:
            return bool(self.members & other.members)
        if self.members or other.members or self.plays("value") or other.plays("value"):
            return self.text == other.text
        if self.key in other.keys and other.key in self.keys:
            return True
        a, b = _stem(self.text), _stem(other.text)
        return a == b or (max(len(a), len(b)) > _SLIP_LENGTH and a[:1] == b[:1] and OSA.distance(a, b) == 1)

    def among(self, words: Iterable["Word"]) -> bool:
        return any(map(self.means, words))


Read = Callable[[str], list[Word]]


class Reader:
    """Cuts a text into words."""

    def __init__(self, terms: Terms) -> None:
        self._terms, self._synonyms = terms, synonyms(terms)
        listed = read_toml("talk/note_words.toml")
        first, *rest = listed.pop("same").split()
        self._same = dict.fromkeys(rest, first)
        self._spelt = {role: set(words.split()) for role, words in listed.items() if role not in _NOUNS}
        endings = ["", *self._spelt.pop("endings")]
        self._spelt["light"] |= {stem + end for stem in self._spelt.pop("light_stems") for end in endings}
        self._nouns = {
            role: {key for word in listed[role].split() for key in self._synonyms.keys(word)}
            for role in _NOUNS
        }
        self._read = lru_cache(5_000)(self._describe)

    def _describe(self, text: str) -> tuple[str, frozenset[str], frozenset[str]]:
        text = self._same.get(text, text)
        """A word's key, its synonyms' keys and its roles."""
        is_plural = len(text) > _SLIP_LENGTH and text.removesuffix("s") in self._synonyms
        if is_plural and text not in self._synonyms:
            text = text[:-1]
        key = self._terms.key(text)
        roles = {role for role, words in self._spelt.items() if text in words}
        if _VALUE.search(text):
            roles |= {"value", "content"}
        elif (
            roles <= {"day", "title", "generic", "light"}
            and any(map(str.isalnum, text))
            and (text in self._synonyms or not is_stop_word(text))
        ):
            roles |= {"content", *(role for role, keys in self._nouns.items() if key in keys)}
            if text in self._synonyms or _VERB.search(text):
                roles.add("everyday")
        return key, self._synonyms.keys(text), frozenset(roles)

    def words(self, text: str, members: Callable[[str], frozenset[int]] | None = None) -> list[Word]:
        """Cut a text into words. `members` gives the keys of those whom a word may name."""
        found, end = [], 0
        for typed in text.split():
            start = text.index(typed, end)
            end = start + len(typed)
            bare = typed.lower().replace("’", "'").strip(_EDGES).removesuffix("'s").replace("wi-fi", "wifi")
            word = Word(start, end, bare, *self._read(bare))
            if members and (named := members(bare)):
                word = word._replace(members=named, roles=word.roles & {"my"} | {"content"})
            found.append(word)
        return found


def content(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.plays("content")]


@cache
def reader(terms: Terms) -> Reader:
    return Reader(terms)
