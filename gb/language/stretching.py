"""Stretched letters (`yaaaar`) and laughter."""

import re
from itertools import groupby

#: The first `a` of `yaar`.
_REPEAT = re.compile(r"(.)(?=\1)")
#: The `aaa` of `yaaar`.
_STRETCH = re.compile(r"(.)\1{2,}")
_HAHA = "(?:h+[%s]+){2,}h*"
#: Laughter of any kind: `hehe`, `lol`, `lmao`, `xd`, `हाहा`.
LAUGHTER = re.compile(
    f"(?:a|e|b[uw]a|m[uw]a)?{_HAHA % 'aeiou'}|[ah]{{4,}}|[eh]{{4,}}"
    "|(?:l+o+)+l+[zs]?|l+m+f*a+o+|r+o+t?f+l+|x+d+|(?:ह[ािीेैोू]?){2,}"
)
#: Only what can be answered as `haha`: `huhu` may be crying.
HAHA = re.compile(f"a?{_HAHA % 'aei'}")
#: `sooo`, `lalala`, `bhaha`, `lolo`.
_PLAYFUL = re.compile(rf"(.)\1\1|(..)\2\2|^(?:[abm]?{_HAHA % 'aeiu'}|[ah]+|[lo]+)$")


def squeeze(word: str) -> str:
    """Cut every run of a letter to one: `yaar` is `yar`."""
    return _REPEAT.sub("", word)


def is_stretched(word: str) -> bool:
    return _STRETCH.search(word) is not None


def is_playful(word: str) -> bool:
    """Whether a word has stretching or laughter that no typo would make."""
    return _PLAYFUL.search(word) is not None


def unstretch(word: str, keep: int) -> str:
    """Cut each run of three or more letters to `keep`. Digits stay: 1000 is not 100."""
    return _STRETCH.sub(lambda run: run[0] if run[1].isdecimal() else run[1] * keep, word)


def is_stretch_of(typed: str, form: str) -> bool:
    """Whether `typed` is `form` with letters repeated. "asss" is a stretch of "ass"; "aaas" is not."""
    return squeeze(typed) == squeeze(form) and all(
        len(list(long)) >= len(list(short))
        for (_, long), (_, short) in zip(groupby(typed), groupby(form), strict=True)
    )
