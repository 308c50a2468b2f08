"""Cuts text by Unicode's character classes alone, where the tokeniser's links and emoji are not wanted."""

import unicodedata

import regex

#: Letters and digits with their marks. `ravi.k's` has three such runs, and `नहीं` one.
ALPHANUMERIC = regex.compile(r"[\p{L}\p{M}\p{N}]+")
#: What a reader sees as one character: `कि`, `👍🏽`.
GRAPHEME = regex.compile(r"\X")


def visible(text: str) -> str:
    """Drop joiners, soft hyphens and other invisible formatting characters."""
    return text if text.isascii() else "".join(c for c in text if unicodedata.category(c) != "Cf")
