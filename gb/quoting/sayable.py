"""Whether GB may repeat a member's words: nothing that points at a person, a place or a secret."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from gb.language.tokens import Kind, Token
from gb.shipped import DATA

_PRIVATE = frozenset({Kind.LINK, Kind.EMAIL, Kind.HANDLE, Kind.CODE, Kind.NUMERIC})
_SPELT_NUMBER = 3
# What the tokeniser leaves as words and punctuation: unmarked code, odd domains, `pass: tiger`.
_TECHNICAL = re.compile(
    r"""[@`{}\\\d]|://|\w(?:_|=|\(\)|::|->)\w|\w\(\)|\w\s=\s\w|</?[a-z]+>|(?:^|\s)(?:--?[a-z]+\b|~?/\w|sudo\s)
    |\w\.(?:[a-z]{2}|com|org|net|site|online|shop|store|link|tech|club|live|blog|page|exe|apk)\b
    |\b(?:pass|code|key|id)\s*[:=]""",
    re.VERBOSE,
)


def _fold(text: str) -> str:
    """Fancy and invisible letters hide nothing."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return text.lower()


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists = tomllib.loads((DATA / "talk" / "unsayable.toml").read_text(encoding="utf-8"))
    return {name: frozenset(_fold(words).split()) for name, words in lists.items()}


def _holds(words: Sequence[str], name: str) -> bool:
    phrases = ("_".join(words[at : at + size]) for size in (1, 2, 3, 4) for at in range(len(words)))
    return not _lists()[name].isdisjoint(phrases)


def _words(tokens: Sequence[Token]) -> list[str]:
    return [_fold(token.text).lstrip("#").replace("’", "'").removesuffix("'s") for token in tokens]


def speaks_of_secrets(tokens: Sequence[Token]) -> bool:
    """If so, whatever is said next may be the secret, however harmless it looks."""
    return _holds(_words(tokens), "secrets")


def is_sayable(text: str, tokens: Sequence[Token]) -> bool:
    """False for links, e-mail, @names, code, numbers, street addresses and talk of passwords."""
    if any(token.kind in _PRIVATE for token in tokens) or _TECHNICAL.search(_fold(text)):
        return False
    words, lists = _words(tokens), _lists()
    runs = (list(run) for is_digit, run in groupby(words, lists["digits"].__contains__) if is_digit)
    return not (
        _holds(words, "secrets")
        or _holds(words, "places")
        or any(len(run) >= _SPELT_NUMBER and not lists["also_words"].issuperset(run) for run in runs)
        or any(
            word in lists["streets"] and name not in lists["not_names"] and after not in lists["not_streets"]
            for name, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
        )
    )
