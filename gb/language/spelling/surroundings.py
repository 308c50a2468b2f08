"""What the text around a word says about it. Each function looks only a bounded way."""

import re
from collections.abc import Sequence

from gb.language.spelling.model import EDGE
from gb.language.spelling.ranking import Context
from gb.language.tokens import Kind, Token
from gb.messages import Language

_JOINED_BEFORE = re.compile(r"(?:[_/\\$%<=@#&]|\w[.*`]|::|(?:^|\s)(?:--?|\.))\Z")
_JOINED_AFTER = re.compile(r"[_/\\=(\[]|[.*`]\w|::")
_SENTENCE_END = re.compile(r"[.!?\n]")
_WINDOW = 5
_LONGEST_ACRONYM, _LONGEST_CALL = 4, 6


def in_code(text: str, token: Token) -> bool:
    """Part of snake_case, a path, a file name, an option, a call or a starred-out word."""
    before = text[max(0, token.start - 3) : token.start]
    return bool(_JOINED_BEFORE.search(before) or _JOINED_AFTER.match(text, token.end))


def context_of(text: str, tokens: Sequence[Token], languages: Sequence[Language], at: int) -> Context:
    nearby = [*languages[max(0, at - _WINDOW) : at], *languages[at + 1 : at + 1 + _WINDOW]]
    hindi, english = nearby.count("hi"), nearby.count("en")
    # Hinglish holds English words but not the reverse, so one Hindi neighbour outweighs an English one.
    own = 0.3 if languages[at] == "hi" else 0.03
    share = (3 * hindi + own) / (3 * hindi + english + 1)
    return Context(_neighbour(text, tokens, at, at - 1), _neighbour(text, tokens, at, at + 1), share)


def _neighbour(text: str, tokens: Sequence[Token], at: int, other: int) -> str:
    if not 0 <= other < len(tokens):
        return EDGE if len(tokens) > 3 else ""
    if _SENTENCE_END.search(text, tokens[min(at, other)].end, tokens[max(at, other)].start):
        return EDGE
    return tokens[other].word if tokens[other].kind is Kind.LATIN else ""


def looks_named(text: str, tokens: Sequence[Token], at: int) -> bool:
    """Whether the word has capitals that neither the start of a sentence nor shouting explains."""
    typed = tokens[at].text
    if typed.islower():
        return False
    others = [token.text for token in (*tokens[max(0, at - 2) : at], *tokens[at + 1 : at + 3])]
    if typed.isupper():
        return len(others) < 2 or not all(other.isupper() for other in others)
    if not typed[1:].islower():
        return True
    follows_word = at > 0 and tokens[at - 1].kind is not Kind.EMOJI
    if follows_word and not _SENTENCE_END.search(text, tokens[at - 1].end, tokens[at].start):
        return True
    # A first name, then a surname.
    return at + 1 < len(tokens) and len(tokens[at + 1].text) > 3 and tokens[at + 1].text.istitle()


def in_case_of(typed: str, fix: str) -> str:
    if typed.isupper() and len(typed) > 1:
        return fix.upper()
    return fix[0].upper() + fix[1:] if typed[0].isupper() else fix


def is_label(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word is an acronym amid lower case, as `JWT` is, or may be a name called out by itself."""
    typed = tokens[at].text
    if len(tokens) == 1:
        return typed.istitle() and len(typed) <= _LONGEST_CALL
    return (
        typed.isupper() and len(typed) <= _LONGEST_ACRONYM and any(token.text.islower() for token in tokens)
    )
