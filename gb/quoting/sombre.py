"""Whether a line was said in or near grief, illness or a quarrel. It errs towards yes: other lines remain."""

from collections.abc import Sequence
from functools import cache

import regex

from gb.chatter.distress import PLAIN, is_about_trouble
from gb.language.mood import mood_of
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.quoting.rule import Quote
from gb.shipped import read_lines
from gb.store.moments import Moments, Near

#: Listed phrases are looked for this far on each side, in seconds and in messages.
_WIDE_SECONDS, _WIDE_TURNS = 3 * 3600, 30
#: The models, which are slower and more often wrong, read only the nearest.
_CLOSE_SECONDS, _CLOSE = 1800, 10
#: A mood below this is plainly negative.
_SOUR = -0.6
_SAD_REACTIONS = frozenset("😢💔😡🤬😠🕊")
#: Letters with their marks, but no digits: the `rip` of `rip2020`.
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


@cache
def _phrases() -> list[str]:
    phrases = ",".join(read_lines("talk/sombre.txt")).split(",")
    return [_spaced(phrase) for phrase in phrases if phrase.strip()]


def _is_quarrel(close: Sequence[Near], terms: Terms) -> bool:
    # The mood is read here, since the stored one lags behind an import.
    sour = [near.member for near in close if mood_of(near.text, tokenise(near.text), terms).score < _SOUR]
    return len(sour) > 2 and len(set(sour)) > 1


def is_sombre(moments: Moments, terms: Terms, line: Quote) -> bool:
    text, around = line.open_text, moments.around(line.key, line.time, _WIDE_SECONDS, _WIDE_TURNS)
    close = [near for near in around[:_CLOSE] if abs(near.time - line.time) <= _CLOSE_SECONDS]
    said = _spaced(" ".join([text, *(near.text for near in around)]))
    return (
        any(phrase in said for phrase in _phrases())
        or not _SAD_REACTIONS.isdisjoint("".join(moments.emoji_on([line.key, *(n.key for n in close)])))
        or is_about_trouble(text, terms)
        or _is_quarrel(close, terms)
        or any(is_about_trouble(near.text, terms, PLAIN) for near in close)
    )
