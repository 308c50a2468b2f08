"""Finds the names of a chat's circles in a sentence. `flat walo` and `flat` both name `flat wale`."""

from typing import NamedTuple, NewType

from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.shipped import word_sets
from gb.store.chats import Chat
from gb.store.circles import Circle, Circles

#: The type of a request's field that takes the key of the circle which the sentence mentions, if any.
CircleKey = NewType("CircleKey", int)
_WORDS = word_sets("values/circles.toml")
#: Words that make a name stand for people, and the others that a name may be said with or without.
_FOR_PEOPLE = _WORDS["for_people"]
_OPTIONAL = _FOR_PEOPLE | _WORDS["optional"]
_MOST_WORDS = 60


class Mentioned(NamedTuple):
    """A circle, and where its name was typed."""

    start: int
    end: int
    circle: Circle
    #: The words can only mean its people: `flat walo`, but not `flat`.
    as_people: bool


def is_part_of_any_name(word: str) -> bool:
    """Whether a lower-case word, such as `trip` or `wale`, tells no circle from another."""
    return word in _OPTIONAL


def telling_words(name: str, terms: Terms) -> list[str]:
    """The search terms that tell a circle's name from others."""
    words = [token.word for token in tokenise(name)]
    bare = [
        word.removesuffix("mates").removesuffix("mate") or word for word in words if word not in _OPTIONAL
    ]
    return list(map(terms.key, bare or [word for word in words if word not in _FOR_PEOPLE] or words))


def find_circles(chat: Chat, terms: Terms, text: str) -> list[Mentioned]:
    """The circles that a text names, in order. Of overlapping names the longer wins, then the newer."""
    if not (circles := Circles(chat).all()):
        return []
    tokens = tokenise(text)[:_MOST_WORDS]
    keys = [next(iter(telling_words(token.word, terms)), "") for token in tokens]
    names = sorted(((telling_words(c.name, terms), c) for c in circles), key=lambda pair: -len(pair[0]))
    found, at = [], 0
    while at < len(tokens):
        name, circle = next((pair for pair in names if keys[at : at + len(pair[0])] == pair[0]), ([], None))
        end = at + max(len(name), 1)
        if circle:
            while end < len(tokens) and tokens[end].word in _OPTIONAL:
                end += 1
            last = tokens[end - 1]
            as_people = last.word in _FOR_PEOPLE or last.word.endswith("mates")
            found.append(Mentioned(tokens[at].start, last.end, circle, as_people))
        at = end
    return found


def sounds_like_a_circle(text: str) -> bool:
    """Whether words for people stand for a set of them, known or not: `office walo`."""
    return any(token.word in _FOR_PEOPLE or token.word.endswith("mates") for token in tokenise(text))
