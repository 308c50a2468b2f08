"""Gives each word of a request its role, with one conditional random field for each intent.

For `remind`, `kal 6 baje sabko chai yaad dilana` becomes the spans when, who and text. Members and numbers
are placeholders to it. The models are trained on the bracketed examples in data/intents.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import groupby, pairwise
from typing import NamedTuple

import pycrfsuite

from gb.language.intents.features import MEMBER, Unit
from gb.language.intents.model import shipped
from gb.language.sounds import consonants
from gb.language.stopwords import is_stop_word
from gb.values.numbers import find_amounts, meaning_of
from gb.values.people import kind_of_word
from gb.values.times.words import symbol_of

#: The label of a word with no role, and the role of a member, number or time that is beside the point.
NO_ROLE, IGNORE = "-", "ignore"
#: The variant for what follows a slash command, which lacks the words that ask.
COMMAND = "command"
#: How many words on each side count as the rest of the sentence.
_REACH = 10
#: A number up to this is more often a count than a price.
_LARGEST_COUNT = 12
#: For `alternatives`: how many are kept, the least probability of another role, and the longest sentence.
_BEAM, _WORTH_TRYING, _MOST_WORDS_WEIGHED = 32, 0.03, 60
#: Where a value ends, though no space does: `tiger@123,`.
_ENDS_VALUE = ",.;:!।-–"


class Span(NamedTuple):
    """A run of words with one role."""

    role: str
    #: A word that the reader is to hear before them: `except`, `each`.
    qualifier: str
    start: int
    end: int
    #: The probability of this role, for the word that is least sure of it.
    certainty: float = 1.0


@lru_cache(4_000)
def _class_of(word: str) -> str:
    """What kind of value a lower-case word belongs to, if any: `weekday`, `number`, `myself`."""
    if word[0].isdecimal():
        return "number"
    table, _ = meaning_of(word)
    symbol = symbol_of(word)
    if symbol[0] in "dm+" and symbol[1:].isdecimal():
        return {"d": "weekday", "m": "month", "+": "near day"}[symbol[0]]
    return kind_of_word(word) or table or symbol.lstrip("?")


def word_classes(text: str, words: Sequence[Unit]) -> list[str]:
    return [
        MEMBER if word.key == MEMBER else _class_of(text[word.start : word.end].lower()[:30])
        for word in words
    ]


def _gap(text: str) -> str:
    """Describe the signs between two words. With not even a space, they are one value: `B-204`."""
    signs = "".join(sorted({'"' if sign in "“”'‘’" else sign for sign in text if sign != " "}))[:3]
    return signs if " " in text or "\n" in text else f"joined {signs}"


def _number_features(text: str, words: Sequence[Unit]) -> dict[int, list[str]]:
    """Describe each number's size and its relation to the others, by its position among the words."""
    starts, features = [word.start for word in words], dict[int, list[str]]()
    found = [each for each in find_amounts(text) if any(map(str.isdecimal, text[each.start : each.end]))]
    values = [each.amount.hundredths // 100 for each in found if each.amount.is_money]
    large = [value for value in values if value > _LARGEST_COUNT]
    top_two, total = nlargest(2, values), sum(large)
    for start, end, amount in found:
        value = amount.hundredths // 100
        rank = sum(other > value for other in top_two) if amount.is_money else amount.unit
        size = "count" if value <= _LARGEST_COUNT else len(str(value))
        own = [f"size {size}", f"rank {rank} of {min(len(large), 4)}", f"round {size} {value % 10 == 0}"]
        own += ["sum of the others"] * (len(large) > 2 and 2 * value == total)
        own += ["part of a sum"] * (len(large) > 2 and value < top_two[0] == total / 2)
        features |= dict.fromkeys(range(bisect_left(starts, start), bisect_left(starts, end)), own)
    return features


def word_features(text: str, words: Sequence[Unit], variant: str) -> list[list[str]]:
    """List each word's features: itself, its neighbours, the signs around it, and small words further off."""
    edge, last = ["|"] * 3, len(words) - 1
    keys = [*edge, *(word.key for word in words), *edge]
    classes = [*edge, *(each or "word" for each in word_classes(text, words)), *edge]
    # A word that is neither grammar nor part of a value tells most by being such a word.
    shapes = [
        key if kind in ("word", "|") and (kind == "|" or (word and is_stop_word(word.letters))) else kind
        for key, kind, word in zip(keys, classes, [None] * 3 + list(words) + [None] * 3, strict=True)
    ]
    gaps = ["^", *(_gap(text[a.end : b.start]) for a, b in pairwise(words)), "$"]
    rows, numbers = [], _number_features(text, words)
    # What a sentence is about often shows in how many people and numbers it has.
    cast = f"{min(classes.count(MEMBER), 3)} members {min(len(numbers), 3)} numbers"
    for place, word in enumerate(words):
        at, typed, letters = place + 3, text[word.start : word.end], word.letters
        row = [f"{offset}={keys[at + offset]}" for offset in range(-2, 3)]
        row += [f"{offset}~{shapes[at + offset]}" for offset in range(-3, 4)]
        for offset in range(-2, 2):
            row += [
                f"{offset}={keys[at + offset]} {keys[at + offset + 1]}",
                f"{offset}~{shapes[at + offset]} {shapes[at + offset + 1]}",
            ]
        row += [f"{offset}~~{' '.join(shapes[at + offset : at + offset + 3])}" for offset in range(-2, 1)]
        row += [
            f"{shapes[at]}>{keys[at + 1]}",
            f"{keys[at - 1]}<{shapes[at]}",
            f"{shapes[at]}>>{keys[at + 1]} {keys[at + 2]}",
        ]
        row += [
            f"before {gaps[place]}",
            f"after {gaps[place + 1]}",
            f"gaps {gaps[place]} {shapes[at]} {gaps[place + 1]}",
        ]
        row += [f"{gaps[place]}<{keys[at - 1]}", f"{gaps[place + 1]}>{keys[at + 1]}"]
        row += [
            f"starts {letters[:3]}",
            f"starts {letters[:5]}",
            f"ends {letters[-2:]}",
            f"ends {letters[-3:]}",
        ]
        row += [
            f"sounds {consonants(letters)}",
            f"case {typed[0].isupper()} {typed.isupper()} {typed.isascii()}",
            f"from {min(place, 4)}",
        ]
        row += [
            f"left {min(last - place, 4)}",
            f"variant {variant} {shapes[at]}",
            f"variant {variant} {shapes[at]} {keys[at + 1]}",
        ]
        row += [f"variant {variant} {keys[at - 1]} {shapes[at]}", f"variant {variant} {keys[at]}"]
        earlier, later = slice(max(3, at - _REACH), at), slice(at + 1, min(at + 1 + _REACH, last + 4))
        row += {
            f"earlier {key}" for key in (*keys[earlier], *shapes[earlier], *gaps[earlier.start - 3 : place])
        }
        row += {f"later {key}" for key in (*keys[later], *shapes[later], *gaps[place + 2 : later.stop - 2])}
        if classes[at] in (MEMBER, "myself", "number"):
            row += {f"{classes[at]} {shapes[at + 1]} with {key}" for key in (*keys[earlier], *keys[later])}
            row += [
                f"{shapes[at]} {shapes[at + 1]} among {cast}",
                f"{shapes[at - 1]} {shapes[at]} among {cast}",
            ]
            row += [f"{shapes[at]} after {min(classes[:at].count(classes[at]), 3)} like it, {variant}"]
        row += [*numbers.get(place, ()), *(f"next {each}" for each in numbers.get(place + 1, ()))]
        rows.append(row)
    return rows


class Tagger(pycrfsuite.Tagger):  # type: ignore[misc]
    """One intent's trained tagger. It reads straight from its bytes, so it keeps them."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self.open_inmemory(content)


@lru_cache(12)
def _tagger(intent: str) -> Tagger | None:
    content = shipped(f"roles/{intent}")
    return Tagger(content) if content else None


@cache
def roles_of(intent: str) -> frozenset[str]:
    """The roles that the intent's examples mark."""
    tagger = _tagger(intent)
    return frozenset(label.partition(" ")[0] for label in tagger.labels()) if tagger else frozenset()


def _whole(text: str, start: int, end: int, low: int, high: int) -> tuple[int, int]:
    """Widen a span over the signs joined to it, as in `$20` and `Tiger@123!`, within `low` and `high`."""
    while start > low and not text[start - 1].isspace() and text[start - 1] not in _ENDS_VALUE:
        start -= 1
    start -= text[max(low, start - 2) : start] == " -" and text[start].isdecimal()
    is_code = not text[start:end].split()[-1].isalpha() and not text[start:end].isdecimal()
    while (
        end < high
        and not text[end].isspace()
        and (text[end] not in _ENDS_VALUE or (is_code and text[end] == "!"))
    ):
        end += 1
    return start, end


def _spans(tagger: Tagger, text: str, words: Sequence[Unit], labels: Sequence[str]) -> list[Span]:
    spans = []
    for label, run in groupby(range(len(words)), labels.__getitem__):
        places = list(run)
        first, last = places[0], places[-1]
        limits = (
            words[first - 1].end if first else 0,
            words[last + 1].start if last + 1 < len(words) else len(text),
        )
        role, _, qualifier = label.partition(" ")
        certainty = min(tagger.marginal(label, at) for at in places)
        spans.append(
            Span(role, qualifier, *_whole(text, words[first].start, words[last].end, *limits), certainty)
        )
    return spans


def spans_from(tagger: Tagger, text: str, words: Sequence[Unit], variant: str) -> list[Span]:
    """Tag a sentence with this tagger. Every word is in one span; those with no role have `NO_ROLE`."""
    return _spans(tagger, text, words, tagger.tag(word_features(text, words, variant)) if words else [])


def alternatives(
    intent: str, text: str, words: Sequence[Unit], variant: str
) -> list[tuple[float, list[Span]]]:
    """The likeliest few ways to tag a sentence, each with its probability. Their spans count as certain."""
    if not (tagger := _tagger(intent)) or not 0 < len(words) <= _MOST_WORDS_WEIGHED:
        return []
    beam, labels = [tagger.tag(word_features(text, words, variant))], tagger.labels()
    for at in range(len(words)):
        if tagger.marginal(beam[0][at], at) < 1 - _WORTH_TRYING:
            possible = [label for label in labels if tagger.marginal(label, at) >= _WORTH_TRYING]
            # A role runs over several words, so the next two may change along with this one.
            tried = {
                (*each[:at], *[label] * length, *each[at + length :])
                for each in beam
                for label in possible
                for length in range(min(3, len(words) - at) + 1)
            }
            beam = nlargest(_BEAM, sorted(tried), key=tagger.probability)
    # `ne` belongs to whoever stands before it.
    particles = [at for at, word in enumerate(words) if at and word.letters == "ne"]
    beam = [each for each in beam if all(each[at] == each[at - 1] for at in particles)] or beam
    scored = [(tagger.probability(each), each) for each in beam]
    return [
        (probability, [span._replace(certainty=1.0) for span in _spans(tagger, text, words, each)])
        for probability, each in scored
        if probability >= scored[0][0] * _WORTH_TRYING / 3
    ]


def tag(intent: str, text: str, words: Sequence[Unit], variant: str) -> list[Span]:
    """Tag a sentence with an intent's tagger. There are no spans if its examples mark no roles."""
    tagger = _tagger(intent)
    return spans_from(tagger, text, words, variant) if tagger else []
