"""Whether a text is plain talk, with no link, number, code or mention of a secret."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from gb.language.letters import visible
from gb.language.tokens import Kind, Token
from gb.shipped import read_toml

_PRIVATE = frozenset({Kind.LINK, Kind.EMAIL, Kind.HANDLE, Kind.CODE, Kind.NUMERIC})
# What the tokeniser leaves as words and punctuation: unmarked code, odd domains, `pass: tiger`.
_TECHNICAL = re.compile(
    r"""[@`{}\\\d]|://|\w(?:_|=|\(\)|::|->)\w|\w\(\)|\w\s=\s\w|</?[a-z]+>|(?:^|\s)(?:--?[a-z]+\b|~?/\w|sudo\s)
    |\w\.(?:[a-z]{2}|com|org|net|site|online|shop|store|link|tech|club|live|blog|page|exe|apk)\b
    |\b(?:pass|code|key|id)\s*[:=]""",
    re.VERBOSE,
)


def _fold(text: str) -> str:
    """Convert to plain lower case, so that fancy and invisible letters hide nothing."""
    return visible(unicodedata.normalize("NFKC", text)).lower()


@cache
def _secret_talk() -> frozenset[str]:
    return frozenset(_fold(read_toml("talk/unsayable.toml")["secrets"]).split())


def speaks_of_secrets(tokens: Sequence[Token]) -> bool:
    """Whether a text mentions a password or the like. What is said next may then be the secret."""
    words = [_fold(token.text).lstrip("#").replace("’", "'").removesuffix("'s") for token in tokens]
    phrases = ("_".join(words[at : at + size]) for size in (1, 2, 3, 4) for at in range(len(words)))
    return not _secret_talk().isdisjoint(phrases)


def is_sayable(text: str, tokens: Sequence[Token]) -> bool:
    """Whether a text is free of links, e-mail, @names, code, numbers, and talk of passwords or addresses."""
    has_private_token = any(token.kind in _PRIVATE for token in tokens)
    return not (has_private_token or _TECHNICAL.search(_fold(text)) or speaks_of_secrets(tokens))
