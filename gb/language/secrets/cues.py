"""Secrets that a word announces. The stronger the cue and the nearer, the less odd a value has to be.

`mango` is an uncommon word: enough in `password mango hai`, but not after the weaker cue in `pin mango hai`.
"""

import re
from collections.abc import Iterator, Sequence

from gb.language.secrets.clauses import (
    PHRASE,
    digit_runs,
    is_closed,
    is_name,
    is_quantity,
    opens_clause,
    run_end,
    sentence_end,
)
from gb.language.secrets.words import ADDRESS, QUANTITY, Odd, Span, Word, is_in, lists, oddness, text_at
from gb.language.stopwords import is_stop_word

# What a word must reach: in `cue: X`; in `cue X hai`; just after the cue; stated further off; anywhere near.
NEEDED = {
    "password": (Odd.COMMON, Odd.COMMON, Odd.UNCOMMON, Odd.UNCOMMON, Odd.RARE),
    "network": (Odd.COMMON, Odd.UNCOMMON, Odd.RARE, Odd.CODE, Odd.CODE),
    "login": (Odd.UNCOMMON, Odd.RARE, Odd.CODE, Odd.NEVER, Odd.NEVER),
    "pin": (Odd.RARE, Odd.CODE, Odd.CODE, Odd.CODE, Odd.NEVER),
    "lock": (Odd.CODE, Odd.CODE, Odd.CODE, Odd.NEVER, Odd.NEVER),
    "account": (Odd.NEVER,) * 5,
}
# The fewest digits that make a secret, and how many words from the cue they may stand.
DIGITS = {
    "password": (3, 14),
    "network": (5, 4),
    "login": (4, 0),
    "pin": (3, 14),
    "lock": (3, 3),
    "account": (7, 5),
}
_REACH = 14
#: What sets a value after its cue: `pass: tiger`, `pass - tiger`.
_ASSIGNS = re.compile(r"[:=→👉]|\s[-–—]|-\s")
_QUOTES = frozenset("\"“”'‘’`«»")
#: A passport's or a licence's number: `k1234567`.
DOCUMENT = re.compile(r"[a-z]{1,5}\d{6,}[a-z]?")


def by_cue(words: Sequence[Word]) -> Iterator[Span]:
    """Secrets that a word of the text announces."""
    kinds = {word.cue for word in words} & NEEDED.keys()
    numbers = list(digit_runs(words)) if kinds else []
    # A kind of cue is judged from its nearest mention on either side, which keeps the work linear.
    for kind in kinds:
        behind = _distances(words, kind)
        ahead = _distances(words[::-1], kind)[::-1]
        for first, last, digits in numbers:
            if _is_announced(words, first, last, digits, kind, behind[first][1], ahead[last][1]):
                yield words[first].start, words[last].end
        done = -1
        for at, word in enumerate(words):
            if at <= done or min(behind[at][0], ahead[at][0]) > _REACH or word.cue == kind:
                continue
            if (end := _value_from(words, at, kind, behind[at], ahead[at])) is not None:
                done = end
                if text_at(words, end + 1) in {"ya", "or", "या"} and oddness(text_at(words, end + 2)):
                    yield words[end + 2].start, words[end + 2].end
                yield word.start, words[end].end


def company_products(words: Sequence[Word]) -> set[Span]:
    """Find the `batch` of `pw ka batch`, where `pw` is a company. It stays a cue for all other words."""
    owning, coaching = lists().words["owning"], lists().words["coaching"]
    return {
        (word.start, word.end)
        for company, joiner, word in zip(words, words[1:], words[2:], strict=False)
        if company.text == "pw" and joiner.text in owning and word.text in coaching and word.gap == " "
    }


def _is_announced(
    words: Sequence[Word], first: int, last: int, digits: str, kind: str, behind: int, ahead: int
) -> bool:
    """Whether a number is a secret, given the words between it and the cues on either side."""
    fewest, reach = DIGITS[kind]
    away = min(behind, ahead + (kind == "login"))
    strong = kind in {"password", "pin"}
    in_slot = (strong or kind == "lock") and (not behind or ahead == 1)
    if len(digits) < fewest or away > reach or is_quantity(words, first, last, in_slot=in_slot):
        return False
    if len(digits) == 3 and (
        away > 3
        or (not strong and not is_closed(words, last) and not is_in(words, last + 1, "postpositions"))
    ):
        return False
    if away > 1 and digits.endswith("000") and len(digits) in {5, 7}:
        return False
    if kind == "lock" and away:
        return len(digits) > 3 and not digits.endswith("00")
    return strong or kind == "lock" or not digits.endswith("000")


def _distances(words: Sequence[Word], kind: str) -> list[tuple[int, int]]:
    """For each word, the steps back to a cue of this kind, and the words between that are not links."""
    links = lists().words["links"]
    distances = []
    steps = others = 10 * _REACH
    for word in words:
        distances.append((steps, others))
        if word.cue == kind:
            steps, others = 1, 0
        else:
            steps += 1
            others += not (word.text in links or word.cue in {"network", "login"} or ADDRESS.match(word.text))
    return distances


def _value_from(
    words: Sequence[Word], at: int, kind: str, behind: tuple[int, int], ahead: tuple[int, int]
) -> int | None:
    """The last word of the secret that starts at this word, if one does."""
    word = words[at]
    odd = oddness(word.text)
    in_slot = behind[1] == 0
    assigned = in_slot and _ASSIGNS.search(word.gap) is not None
    may_be_phrase = kind == "password" and (in_slot or behind[0] <= 6)
    if may_be_phrase and (last := _phrase_end(words, at, assigned=assigned, in_slot=in_slot)) is not None:
        return last
    if kind == "account":
        return at if in_slot and DOCUMENT.fullmatch(word.text) else None
    if kind == "password" and behind[0] <= 2 and in_slot and (last := _literal_end(words, at)) is not None:
        return last
    if kind == "password" and in_slot and not is_stop_word(word.text) and not is_in(words, at, "links"):
        # A passphrase may begin with a word that is also said about passwords.
        last = run_end(words, at)
        if last - at > 1 and is_closed(words, last):
            return last
    if not odd:
        return None
    last = run_end(words, at) if kind in {"password", "network"} else at
    if odd < (Odd.RARE if kind == "password" else Odd.CODE) and is_name(words, at, last):
        return None
    closed = is_closed(words, last)
    after_colon, stated, beside, further, near = NEEDED[kind]
    if assigned:
        needed = after_colon if closed or kind == "password" else beside
        if words[at - 1].text == "pass":
            needed = Odd.COMMON
    elif in_slot:
        needed = stated if closed else beside
        if opens_clause(word) and needed < Odd.RARE:
            needed = Odd.UNCOMMON if closed else Odd.RARE
    elif ahead[1] <= last - at + (kind == "password") and is_in(words, last + 1, "closers"):
        needed = max(stated, Odd.UNCOMMON)
    elif closed and (
        is_in(words, last + 1, "closers") or is_in(words, at - 1, "openers") or _ASSIGNS.search(word.gap)
    ):
        needed = further
    else:
        needed = near if closed or behind[0] <= 4 else max(near, Odd.CODE)
    if not closed and odd >= needed:
        return at
    return last if max(oddness(each.text) for each in words[at : last + 1]) >= needed else None


def _phrase_end(words: Sequence[Word], at: int, *, assigned: bool, in_slot: bool) -> int | None:
    """The end of a password that is set apart by quotes or a colon, and so may hold everyday words."""
    quoted = words[at].gap[-1:] in _QUOTES
    if not quoted and not (assigned and not is_in(words, at, "links")):
        return None
    last = at
    while last + 1 < len(words) and last - at < PHRASE:
        following = words[last + 1]
        if following.gap != " " or (not quoted and (following.cue or is_in(words, last + 1, "closers"))):
            break
        if not quoted and oddness(words[last].text) >= Odd.RARE and not oddness(following.text):
            break
        last += 1
    phrase = words[at : last + 1]
    return last if (quoted and in_slot) or any(oddness(word.text) for word in phrase) else None


def _literal_end(words: Sequence[Word], at: int) -> int | None:
    """The end of a password that passes for something else: `500k`, a date, `t i g e r`, a sentence."""
    text = words[at].text
    is_numbered_tag = (
        text[0] in "@#" and text[1:].replace("_", "").isalnum() and any(map(str.isdecimal, text))
    )
    if len(text) > 3 and (QUANTITY.fullmatch(text) or is_numbered_tag):
        return at if is_closed(words, at) else None
    if text == "password" and not words[at].cue:
        return at
    last = at
    while len(text) == 1 and len(text_at(words, last + 1)) == 1 and last - at < PHRASE:
        last += 1
    if last - at > 2:
        return last
    end = sentence_end(words, at)
    introduced = words[at - 1].text in {"is", "hai"} and words[at].gap == " "
    return end if end and (introduced or is_in(words, end + 1, "closers")) else None
