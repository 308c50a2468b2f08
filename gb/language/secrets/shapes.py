"""Secrets that show by their shape: keys, e-mail and UPI addresses, phone and card numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gb.language.secrets.clauses import digit_runs
from gb.language.secrets.words import ADDRESS, EMAIL, GROUP, LINK, Span, Word, lists

#: A secret inside a link: `://ravi:tiger@host`, `?token=abc`.
_IN_LINK = re.compile(
    r"://[^\s/:@]{0,64}:([^\s/]{1,128})@"
    r"|[?&#;](?:\w{0,20}(?:password|passwd|token|secret|api_?key)|pwd|pass|passcode|pw|key|otp|pin)=([^\s&#]+)"
)
#: An API key, a PAN, a bot's token or a private key: `sk-abc123...`, `abcpe1234f`.
_SHAPES = re.compile(
    r"""(?<![\w-])(?:
    (?:sk|pk|rk|rzp|gh[pousr]|github_pat|glpat|xox[abprs]|hf|npm)[-_](?=[\w-]{0,40}\d)[\w-]{12,}
    |akia[a-z0-9]{16}|aiza[\w-]{30,}|eyj[\w-]{8,}\.[\w.-]{8,}|[a-z]{3}[abcfghjlpt][a-z]\d{4}[a-z]\b)
    |(?<!\d)\d{6,12}:[\w-]{30,}|-----begin[a-z ]{1,20}private\ key-----[\w\s+/=]+""",
    re.VERBOSE,
)
#: What may be a UPI id, with its bank as the group: `ravi@ybl`.
_UPI = re.compile(r"(?<![\w./-])[\w.-]{2,64}@([a-z]{2,20})\b(?!\.\w)")
#: Digits, however they are grouped: `+91 98765-43210`, `(022) 2345 6789`.
_DIGIT_RUN = re.compile(
    r"(?<![\d+])\(?\+?\(?\d+(?:(?:\) ?| ?[-–] ?|(?<=\b\d{5})/(?=\d{5}\b)|\.| {1,2}\(?)\d+)*"
)
#: `12.03.1998` or `1998-03-12`.
_DATE = re.compile(r"(?<!\d)(?:[0-3]?\d[.-][01]?\d[.-](?:19|20)\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d)(?!\d)")
#: `3.1415926535`, or an IP address.
_DECIMAL = re.compile(r"\d{1,3}\.\d+|(?:\d{1,3}\.){3}\d{1,3}")
#: A word, a currency sign or a number beside a long number: the three of `pnr ₹ 12`.
_LABEL = re.compile(r"[a-z\u0900-\u0963]+|[₹$]|\d+")
#: Looks like a password: a word, a sign and digits (`Ravi@123`), or both cases, digits and signs (`xK9#pq2`).
_MADE_UP = re.compile(
    r"""[A-Za-z]{3,}[@#$]\d{3,}[!@#$*]*$
    |(?=.*[a-z])(?=.*[A-Z])(?=.*\d[@#$%!]?[A-Za-z]).*[A-Za-z\d][@#$%!][A-Za-z\d]""",
    re.VERBOSE,
)
#: The digits of an Indian mobile number: `919876543210`.
_MOBILE = re.compile(r"(?:0|91|091|0091)?[6-9]\d{9}")
#: A quick test that spares most texts the patterns above: `2`, `@`, `://` or `at`.
_SUSPECT = re.compile(r"[\d@]|://|\bat\b")


def by_shape(text: str, folded: str, words: Sequence[Word]) -> Iterator[Span]:
    """Secrets that need no cue."""
    for first, last, digits in digit_runs(words):
        spelt = sum(not word.text[-1].isdigit() for word in words[first : last + 1])
        if spelt > 2 and len(digits) >= 8 and len(set(digits)) > 2 and digits not in "0123456789":
            yield words[first].start, words[last].end
    if not _SUSPECT.search(folded):
        return
    yield from (match.span(match.lastindex or 0) for match in _IN_LINK.finditer(folded))
    yield from (match.span() for match in _SHAPES.finditer(folded))
    unlinked = LINK.sub(lambda link: link[0] if "wa.me/" in link[0] else _blank(link), folded)
    yield from (match.span() for match in EMAIL.finditer(_IN_LINK.sub(_blank, unlinked)))
    speaks_of_upi = any(word.text in {"upi", "gpay", "phonepe", "paytm", "vpa"} for word in words)
    for match in _UPI.finditer(unlinked):
        bank = match[1]
        if speaks_of_upi or bank in lists().words["upi"] or bank.startswith("ok") or bank.endswith("bank"):
            yield match.span()
    yield from _long_numbers(_DATE.sub(_blank, unlinked))
    for word in words:
        if len(word.text) >= 6 and not word.text.isalpha() and _looks_made_up(text[word.start : word.end]):
            yield word.start, word.end


def _blank(match: re.Match[str]) -> str:
    return "\0" * len(match[0])


def _looks_made_up(word: str) -> bool:
    """Whether a word looks like a password or a long random key."""
    if not word.isascii() or ADDRESS.match(word.lower()):
        return False
    if len(word) >= 24 and all(letter.isalnum() or letter in "_+-" for letter in word):
        return sum(a.isdigit() and b.isalpha() for a, b in pairwise(word)) >= 3
    return len(word) <= 24 and _MADE_UP.match(word) is not None


def _long_numbers(folded: str) -> Iterator[Span]:
    """Phone, Aadhaar, card and account numbers, however their digits are grouped."""
    for run in _DIGIT_RUN.finditer(folded):
        if len(run[0]) < 10 or _DECIMAL.fullmatch(run[0]) or _is_labelled(folded, run):
            continue
        groups = list(GROUP.finditer(folded, run.start(), run.end()))
        texts = [group[0] for group in groups]
        at = 0
        while at < len(groups):
            size = 0
            if at == 0 or len(texts[at]) > 2:
                size = _private_groups(texts[at : at + 13], plus=at == 0 and "+" in run[0], alone=at == 0)
            if size:
                is_open_bracket = run[0][0] == "(" and ")" not in run[0]
                yield groups[at].start() if at else run.start() + is_open_bracket, groups[at + size - 1].end()
            at += size or 1


def _is_labelled(folded: str, run: re.Match[str]) -> bool:
    """Whether a word such as PNR names this number: not so in `order wale ka number`."""
    near = _LABEL.findall(folded, max(0, run.start() - 30), run.start())[::-1]
    after = _LABEL.findall(folded, run.end(), run.end() + 16)
    if near and near[0] in lists().words["units_before"]:
        return True
    links = lists().words["links"]
    named, following = (next((w for w in side if w not in links), "") for side in (near, after))
    if lists().cues.get(named) == "public":
        # A list of scores or prices.
        return near[0] == named and run[0].count(" ") > 1 and "+" not in run[0]
    return (lists().cues.get(named) == "reference" and "wala" not in near) or (
        following == "pnr" and not named
    )


def _is_round_or_year(group: str) -> bool:
    is_round = group.endswith("0") if len(group) == 2 else group.endswith("00") and group[0] != "0"
    return is_round or (len(group) == 4 and "1900" <= group < "2040")


def _private_groups(groups: Sequence[str], *, plus: bool, alone: bool) -> int:
    """How many of these groups of digits, from the first, make one private number."""
    for size in range(len(groups), 0, -1):
        digits = "".join(groups[:size])
        if not 10 <= len(digits) <= 19:
            continue
        sizes = [len(group) for group in groups[:size]]
        is_whole = alone and size == len(groups)
        if size > 1 and sizes != [5, 5] and not plus and all(map(_is_round_or_year, groups[:size])):
            continue
        if (
            plus
            or (_MOBILE.fullmatch(digits) and (is_whole or min(sizes) > 1) and not digits.endswith("0" * 7))
            or (size == 1 and len(digits) > 10 and len(set(digits)) > 1 and not digits.endswith("0" * 6))
            or (digits[0] == "0" and len(digits) == 11 and size <= 3)
            or (sizes == [4, 4, 4] and (digits[0] > "1" or any(int(group) % 5 for group in groups[:3])))
            or sizes in ([4, 4, 4, 4], [4, 6, 5], [4, 6, 4], [3, 3, 4])
        ):
            return size
    return 0
