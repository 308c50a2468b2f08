"""What a question wants, and what a message gives: an amount, a time, a link, a reason or a decision."""

import re
from collections.abc import Sequence

from gb.language.stretching import unstretch
from gb.language.tokens import Kind, Token
from gb.shipped import word_sets

#: A number that is a time by itself: `6pm`, `15th`, `2026`.
_CLOCK = re.compile(r"[ap]m$|\d(?:st|nd|rd|th)$|^20[1-3]\d$")


def _lists(table: str) -> dict[str, frozenset[str]]:
    return word_sets("search/cues.toml", table)


def _named(table: str, tokens: Sequence[Token]) -> set[str]:
    words = {unstretch(token.word, 1) for token in tokens}
    return {name for name, listed in _lists(table).items() if not listed.isdisjoint(words)}


def wanted(tokens: Sequence[Token]) -> set[str]:
    """Return the kinds of answer that a question asks for."""
    return _named("asks", tokens)


def given(tokens: Sequence[Token]) -> set[str]:
    """Return the kinds of answer that a message holds."""
    found, kinds = _named("gives", tokens), {token.kind for token in tokens}
    for at, token in enumerate(tokens):
        if token.kind is Kind.NUMERIC:
            # `7 feb` and `8 baje` are no amounts, and `1140` is no time.
            dated = "time" in _named("gives", tokens[at + 1 : at + 2]) or _CLOCK.search(token.word)
            found |= {"time"} if dated else {"amount"} if len(token.word) > 2 else {"amount", "time"}
    return found | {"link"} if Kind.LINK in kinds else found


def is_question(text: str, tokens: Sequence[Token]) -> bool:
    """Whether a short message asks something. A long one that ends by asking mostly tells something first."""
    words = _lists("words")
    return len(tokens) <= 12 and (
        text.rstrip().endswith("?")
        or any(unstretch(token.word, 1) in words["question"] for token in tokens)
        or (bool(tokens) and tokens[0].word in words["english_question"] and "." not in text)
    )


def is_speech(word: str) -> bool:
    return word in _lists("words")["speech"]
