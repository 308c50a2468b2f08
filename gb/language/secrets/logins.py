"""Passwords that follow a login, with no word to announce them: `netflix: ravi.k / tigerlily`.

Three signs add up: what introduces the pair, how much its first word looks like a login, and what stands
between the two. The more they say, the less odd the second word has to be.
"""

import re
from collections.abc import Iterator, Sequence

from gb.language.secrets.clauses import is_closed, is_name, is_quantity, run_end
from gb.language.secrets.words import ADDRESS, EMAIL, LINK, Odd, Span, Word, is_in, lists, oddness, split

#: What the password must reach, by the sum of the signs. With less than the first, it is never one.
_NEEDED = {3: Odd.CODE, 4: Odd.RARE, 5: Odd.UNCOMMON, 6: Odd.COMMON}
#: A service's name, or a word such as `id`, may stand this many words before the login, or after it.
_REACH = 5
#: `ravi.k`, `r_kumar92`, or a mobile number.
_USERNAME = re.compile(r"@?(?:[a-z]{2,}\d*[._][a-z\d]|[a-z][._][a-z]{3})[a-z\d._]*|[6-9]\d{9}")
#: `ravi92` or `21bcs104`, but also `iphone15`.
_NUMBERED = re.compile(r"@?\d{0,4}[a-z]{3,}\d+")
#: The slash of `ravi.k/tigerlily`, which `split` would keep inside one word, or else a link to skip.
_SLASH = re.compile(rf"({LINK.pattern})|[/\\]")


def by_login(folded: str, words: Sequence[Word], question: Sequence[Word]) -> Iterator[Span]:
    """Find passwords and their logins, unless those are plain names. `question` is what the text answers."""
    if "/" in folded or "\\" in folded:
        words = split(_SLASH.sub(lambda match: match[1] or "|", folded))
    asked = _introduction(question)
    is_introduced = bool(asked or _introduction(words))
    for at, login in enumerate(words[:-1]):
        if (shape := _login_shape(login.text, is_introduced)) is None:
            continue
        has_word_between = at + 2 < len(words)
        is_labelled = has_word_between and is_in(words, at + 1, "password_labels")
        is_joined = has_word_between and is_in(words, at + 1, "joiners")
        first = at + 2 if is_labelled or is_joined else at + 1
        earlier = words[max(0, at - _REACH) : at]
        # Any word and a colon may name a service: `canva: ravi.k / tigerlily`.
        is_pointed_at = bool(earlier) and (_is_paired(login) or _introduction(earlier[-1:]) > 0)
        between = 3 if is_labelled else _is_paired(words[first])
        around = [*earlier, *words[first + 1 : first + 3]]
        signs = max(_introduction(around), asked) + is_pointed_at + shape + between
        if signs < min(_NEEDED):
            continue
        if (last := _password_end(words, first, _NEEDED[min(signs, max(_NEEDED))])) is not None:
            if shape:
                yield login.start, login.end
            yield words[first].start, words[last].end


def _is_paired(word: Word) -> bool:
    """Whether a sign pairs it with the word before: `a / b`, `a | b`, `a:b`, `a - b`."""
    return "|" in word.gap or ":" in word.gap or " - " in word.gap


def _password_end(words: Sequence[Word], at: int, needed: Odd) -> int | None:
    """Return the last word of the password that starts at this word, if one does."""
    if words[at].digits:
        # Years and prices follow all sorts of words.
        is_code = len(words[at].digits) > 3 and not is_quantity(words, at, at)
        return at if is_code and needed <= Odd.UNCOMMON else None
    if (odd := oddness(words[at].text)) < needed:
        return None
    last = run_end(words, at)
    if is_closed(words, last) and not is_name(words, at, last):
        return last
    # In the middle of a sentence, it takes an odder word.
    return at if odd >= Odd.RARE and odd > needed else None


def _introduction(words: Sequence[Word]) -> int:
    """3 if the words speak of a login, 2 if they only name a service, and otherwise 0."""
    if any(word.text in lists().words["logins"] for word in words):
        return 3
    cued = any(word.cue in {"login", "network"} and word.text != "pass" for word in words)
    return 2 if cued or any(word.text in lists().words["services"] for word in words) else 0


def _login_shape(text: str, is_introduced: bool) -> int | None:
    """From 4 for an e-mail address to 0 for a plain name. None for what is no login."""
    if text.isalpha():
        return 0 if is_introduced and oddness(text) else None
    if EMAIL.fullmatch(text):
        return 4
    if _USERNAME.fullmatch(text) and (text[0] == "@" or not ADDRESS.match(text)):
        return 2
    return 1 if is_introduced and _NUMBERED.fullmatch(text) else None
