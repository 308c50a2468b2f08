"""Turns a sentence into the features that the intent model weighs.

`sbse bada gaalibaaz Ravi h?` becomes the words `sbse bda glibj <member> hai ?`. Its features are those keys,
their pairs, and runs of letters such as `^gal` and `baz$`, which a new spelling or ending still shares.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gb.language.sounds import consonants, respell
from gb.language.stretching import LAUGHTER, squeeze
from gb.language.terms import Terms
from gb.language.tokens import Kind, Token, tokenise

MEMBER = "<member>"
# A long note or story shows its intent at its two ends.
_HEAD, _TAIL, _LONGEST_WORD = 28, 8, 24
_PAIR_REACH = 4
_BY_KIND = {Kind.LINK: "<link>", Kind.EMAIL: "<code>", Kind.CODE: "<code>", Kind.HANDLE: MEMBER}


class Unit(NamedTuple):
    """A word, a sign or a member's name, as the model sees it."""

    start: int
    end: int
    key: str
    #: In Roman letters, with one spelling for each sound. Empty if it is no word.
    letters: str = ""


def units(text: str, names: Sequence[tuple[int, int]], terms: Terms) -> list[Unit]:
    """Cut a text into units. `names` are the spans of members' names, which all count as one word."""
    found = [Unit(start, end, MEMBER) for start, end in names]
    at = 0
    for token in tokenise(text):
        found += _signs(text, at, token.start)
        at = token.end
        if not any(start < token.end and token.start < end for start, end in names):
            found.append(Unit(token.start, token.end, *_read(token, terms)))
    return sorted(found + _signs(text, at, len(text)))


def _signs(text: str, start: int, end: int) -> list[Unit]:
    gap = text[start:end]
    return [Unit(at, at + 1, sign) for sign in "?=:%+*/₹&" if (at := start + gap.find(sign)) >= start]


def _read(token: Token, terms: Terms) -> tuple[str, str]:
    word = token.word[:_LONGEST_WORD]
    if token.kind in _BY_KIND:
        return _BY_KIND[token.kind], ""
    if token.kind is Kind.NUMERIC:
        digits = len(word) - len(unit := word.lstrip("0123456789"))
        if digits and (not unit or (unit.isalpha() and len(unit) <= 4)):
            return f"<{'small' if digits <= 2 else 'big'}>{unit}", ""
        return "<code>", ""
    if token.kind is Kind.EMOJI:
        return word[0], ""
    if LAUGHTER.fullmatch(word):
        return "😂", ""
    return terms.key(word), squeeze(respell(terms.roman(word).replace("'", "")))


@lru_cache(2_000)
def _of_word(key: str, letters: str) -> tuple[str, ...]:
    if not letters:
        return (key,)
    padded = f"^{letters}$"
    runs = [f"r {padded[at : at + size]}" for size in (3, 4, 5) for at in range(len(padded) - size + 1)]
    return (key, f"s {letters}", f"c {consonants(letters)}", *runs)


def of_sentence(words: Sequence[Unit]) -> dict[str, float]:
    """Each feature's name and weight. A long word weighs no more than a short one."""
    if len(words) > _HEAD + _TAIL:
        words = [*words[:_HEAD], *words[-_TAIL:]]
    keys = [word.key for word in words]
    found = {f"length {min(len(keys), 8 + len(keys) // 6)}": 0.7}
    for at, (_, _, key, letters) in enumerate(words):
        parts = _of_word(key, letters)
        found |= dict.fromkeys(parts[3:], 1.2 / len(parts) ** 0.5) | dict.fromkeys(
            parts[:3], 0.7 if letters else 1
        )
        found |= {"p " + " ".join(sorted((key, other))): 0.45 for other in keys[at + 1 : at + _PAIR_REACH]}
    # Pairs once more without their vowels, which shorthand leaves out.
    bare = ["^", *(consonants(word.letters) or word.key for word in words), "$"]
    found |= {f"v {a} {b}": 0.5 for a, b in pairwise(bare)}
    found |= {f"b {a} {b}": 0.8 for a, b in zip(["^", *keys], [*keys, "$"], strict=True)}
    if len(keys) <= _PAIR_REACH:
        found["whole " + " ".join(key for key in keys if key != "?")] = 1.5
    scale = sum(weight**2 for weight in found.values()) ** -0.25
    return {name: weight * scale for name, weight in found.items()}
