"""Finds the passwords, codes and account numbers in a text.

Some secrets show by their shape alone. The rest need a cue, in the text or in one that it answers: the
stronger the cue and the more a word stands where a value would, the less unusual the word has to be.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import TypeAlias

import marisa_trie

from gb.language.stopwords import is_stop_word
from gb.shipped import DATA

Span: TypeAlias = tuple[int, int]


class _Odd(IntEnum):
    """How unlike ordinary chat a word is."""

    EVERYDAY = 0
    COMMON = 1
    UNCOMMON = 2
    RARE = 3
    CODE = 4
    NEVER = 5


# What a word must reach: in `cue: X`; in `cue X hai`; just after the cue; stated further off; anywhere near.
_NEEDED = {
    "password": (_Odd.COMMON, _Odd.COMMON, _Odd.UNCOMMON, _Odd.UNCOMMON, _Odd.RARE),
    "network": (_Odd.COMMON, _Odd.UNCOMMON, _Odd.RARE, _Odd.CODE, _Odd.CODE),
    "login": (_Odd.UNCOMMON, _Odd.RARE, _Odd.CODE, _Odd.NEVER, _Odd.NEVER),
    "pin": (_Odd.RARE, _Odd.CODE, _Odd.CODE, _Odd.CODE, _Odd.NEVER),
    "lock": (_Odd.CODE, _Odd.CODE, _Odd.CODE, _Odd.NEVER, _Odd.NEVER),
    "account": (_Odd.NEVER,) * 5,
}
# The fewest digits that make a secret, and how many words from the cue they may stand.
_DIGITS = {
    "password": (3, 14),
    "network": (5, 4),
    "login": (4, 0),
    "pin": (3, 14),
    "lock": (3, 3),
    "account": (7, 5),
}
_REACH = 14
_PHRASE = 24
_ANSWER = 12
_LONGEST_WORD = 40
# Costs in the spelling table, in tenths of a nat: `chat_rules` is below the first, `mango` between the two.
_UNCOMMON_COST, _RARE_COST = 95, 135

_PASSWORD = re.compile(
    r"(?:[a-z]+_?)?p+[a@]*[s$]+[vw]+[aeo0ur]{1,4}[dt]+[sz]?|pas+(?:owrd|word?|ord)|[a-z]+_(?:pass|pwd)"
)
_LINK = r"(?:https?://|www\.)\S+"
_TOKEN = re.compile(rf"{_LINK}|(?:[^\s,;:=\"“”«»`()\[\]<>|।]+|(?<=\w)\(\w+\)(?=\w))+")
_EDGES = ".?'‘’*_~-–—…/"
_ADDRESS = re.compile(
    r"https?://|www\.|[@/#]\w+(?:@\w+)?$|[\w.+-]+@[\w-]+\.[a-z.]+$|[\w.-]+\.(?:com|in|org|net|me)\b"
)
_QUANTITY = re.compile(
    r"""[₹$]?\d+(?:\.\d+)?(?:k|l|cr|rs|st|nd|rd|th|s|x|g|p|[ap]m|[kmg]b|[km]bps|ghz|kg|km|m|mins?|secs?|hrs?|baje|%)
    |(?:₹|\$|rs\.?|inr)[\d.-]+k?|\d\d?[/.-]\d\d?(?:[/.-]\d\d(?:\d\d)?)?|\d{4}-\d\d-\d\d|[a-z]{1,3}\d""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[+#*]?\d[\d.-]*#?")
_ASSIGNS = re.compile(r"[:=→👉]|\s[-–—]|-\s")
_BREAK = re.compile(r"[,;.?!\n।()|]")
_TAIL = re.compile(r"!+")
_QUOTES = frozenset("\"“”'‘’`«»")
_IN_LINK = re.compile(
    r"://[^\s/:@]{0,64}:([^\s/]{1,128})@"
    r"|[?&#;](?:\w{0,20}(?:password|passwd|token|secret|api_?key)|pwd|pass|passcode|pw|key|otp|pin)=([^\s&#]+)"
)
_SHAPES = re.compile(
    r"""(?<![\w-])(?:
    (?:sk|pk|rk|rzp|gh[pousr]|github_pat|glpat|xox[abprs]|hf|npm)[-_](?=[\w-]{0,40}\d)[\w-]{12,}
    |akia[a-z0-9]{16}|aiza[\w-]{30,}|eyj[\w-]{8,}\.[\w.-]{8,}|[a-z]{3}[abcfghjlpt][a-z]\d{4}[a-z]\b)
    |(?<!\d)\d{6,12}:[\w-]{30,}|-----begin[a-z ]{1,20}private\ key-----[\w\s+/=]+""",
    re.VERBOSE,
)
_UPI = re.compile(r"(?<![\w./-])[\w.-]{2,64}@([a-z]{2,20})\b(?!\.\w)")
_DIGIT_RUN = re.compile(
    r"(?<![\d+])\(?\+?\(?\d+(?:(?:\) ?| ?[-–] ?|(?<=\b\d{5})/(?=\d{5}\b)|\.| {1,2}\(?)\d+)*"
)
_GROUP = re.compile(r"\d+")
_DATE = re.compile(r"(?<!\d)(?:[0-3]?\d[.-][01]?\d[.-](?:19|20)\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d)(?!\d)")
_DECIMAL = re.compile(r"\d{1,3}\.\d+|(?:\d{1,3}\.){3}\d{1,3}")
_LABEL = re.compile(r"[a-z\u0900-\u0963]+|[₹$]|\d+")
_DOCUMENT = re.compile(r"[a-z]{1,5}\d{6,}[a-z]?")
_MOBILE = re.compile(r"(?:0|91|091|0091)?[6-9]\d{9}")
# Worth a closer look even without a cue.
_SUSPECT = re.compile(r"[\d@]|://")
_PLAIN_WORD = re.compile(r"[a-z\u0900-\u0963]+")


@dataclass(slots=True)
class _Word:
    text: str
    start: int
    end: int
    #: What stands between the previous word and this one.
    gap: str
    cue: str = ""
    #: The digits that it stands for, if it is a number.
    digits: str = ""


class _Lists:
    def __init__(self) -> None:
        lists = tomllib.loads((DATA / "language" / "secrets.toml").read_text(encoding="utf-8"))
        self.cues: dict[str, str] = {w: kind for kind, ws in lists["cues"].items() for w in ws.split()}
        self.digits: dict[str, str] = {w: digit for digit, ws in lists["digits"].items() for w in ws.split()}
        self.words: dict[str, frozenset[str]] = {k: frozenset(ws.split()) for k, ws in lists["words"].items()}
        verbs = {verb + end for verb in self.words["verbs"] for end in ("", *self.words["endings"])}
        self.costs = marisa_trie.BytesTrie().mmap(str(DATA / "spelling" / "frequencies.marisa"))
        self.framing = self.words["links"] | self.words["closers"] | self.words["hedges"]
        # `mango` and `banana` are also forms of Hindi verbs.
        verbs = {
            verb for verb in verbs if not (found := self.costs.get(verb)) or found[0][0] > _RARE_COST - 5
        }
        self.everyday = verbs.union(
            *(self.words[name] for name in ("talk", "links", "closers", "postpositions"))
        )


_lists = cache(_Lists)


def find(text: str, before: Sequence[str] = ()) -> list[Span]:
    """Where the secrets are, in order. `before` is what the text may answer, the likeliest first."""
    folded = _fold(text)
    words = _split(folded)
    spans = list(_by_cue(words))
    referenced = False
    if before and any(word.digits or word.cue or _oddness(word.text) for word in words):
        earlier = [_split(_fold(question)) for question in before]
        referenced = {word.cue for word in earlier[0] if word.text not in _lists().words["links"]} - {""} == {
            "reference"
        }
        for at, question in enumerate(earlier):
            for kind, is_open in _asked_for(question):
                told = any(len(reply) == 1 and _oddness(reply[0].text) >= _Odd.RARE for reply in earlier[:at])
                spans += _answers(words, kind, expected=is_open and at == 0, is_open=is_open and not told)
    # A password may end in what is otherwise punctuation.
    spans = [
        (start, end + len(tail[0]) if (tail := _TAIL.match(folded, end)) else end) for start, end in spans
    ]
    # A bare number that answers `pnr bhej` has its label in the question.
    if not (referenced and folded.strip().isdigit()):
        spans += _by_shape(text, folded, words)
    return _merged(spans)


def of_note(name: str, value: str) -> list[str]:
    """The pieces of a note's value that are secrets."""
    label = re.sub(r"[\W_]+", " ", name) if name.isascii() else name.replace("_", " ")
    kinds = {word.cue for word in _split(_fold(label))} - {""}
    if re.search(r"pass?w|pwd|wifi|.pass$", label.lower()) and "public" not in kinds:
        kinds.add("password" if "wifi" not in label.lower() or "pass" in label.lower() else "network")
    if not _lists().words["locked"].isdisjoint(label.lower().split()) and "public" not in kinds:
        kinds.add("lock")
    words = _split(_fold(value))
    spans = [(start - len(label) - 1, end - len(label) - 1) for start, end in find(f"{label} {value}")]
    spans = [(max(start, 0), end) for start, end in spans if end > 0]
    for kind in kinds & _NEEDED.keys():
        spans += _answers(words, kind, expected=True, is_open=True)
    if len(words) == 1 and not kinds and re.fullmatch(r"[a-z]{4,}[@#_]?(?!20\d\d$)\d{3,}", words[0].text):
        spans.append((words[0].start, words[0].end))
    pieces = (value[start:end] for start, end in _merged(spans))
    return list(dict.fromkeys(piece for piece in pieces if len(piece) > 2 and not _is_function_word(piece)))


def _is_function_word(piece: str) -> bool:
    return _PLAIN_WORD.fullmatch(piece.lower()) is not None and is_stop_word(piece)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _fold(text: str) -> str:
    """Lower case, plain letters and ASCII digits, with every character in its place."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


@lru_cache(1024)
def _fold_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    category = unicodedata.category(character)
    if category == "So" or character == "\ufe0f":
        return ":" if character == "👉" else " "
    plain = unicodedata.normalize("NFKC", character).lower().replace("’", "'").replace("→", ":")
    return plain if len(plain) == 1 else character


def _split(folded: str) -> list[_Word]:
    lists = _lists()
    words: list[_Word] = []
    last = 0
    for match in _TOKEN.finditer(folded):
        for text, start in _parts(match[0], match.start()):
            word = _Word(text, start, start + len(text), folded[last:start])
            word.cue, word.digits = _read(text)
            if words:
                previous = words[-1]
                if cue := lists.cues.get(f"{previous.text}_{text}"):
                    word.cue = cue
                    previous.cue = previous.cue and cue
                elif len(word.digits) == 1 and previous.text in lists.words["double"]:
                    previous.digits = word.digits
                elif len(word.digits) == 1 and previous.text in lists.words["triple"]:
                    previous.digits = word.digits * 2
                elif len(word.digits) == 1 and len(previous.digits) == 2 and previous.text.endswith("ty"):
                    previous.digits = previous.digits[0]
            words.append(word)
            last = word.end
    if any(word.cue for word in words):
        _settle_cues(words)
    return words


def _settle_cues(words: Sequence[_Word]) -> None:
    """Reads the cues that have two meanings by the rest of the text."""
    lists = _lists()
    texts = {word.text for word in words}
    has_user = not texts.isdisjoint(lists.words["users"]) or any("@" in text[1:] for text in texts)
    has_service = any(word.cue in {"network", "login"} and word.text != "pass" for word in words)
    is_postal = not texts.isdisjoint(lists.words["postal"])
    for at, word in enumerate(words):
        if word.text == "pass" and word.cue == "login":
            if has_user or has_service or _text_at(words, at + 1) in {"is", "kya"}:
                word.cue = "network"
        elif word.cue == "login" and has_user:
            word.cue = "network"
        elif word.text == "pin" and word.cue == "pin" and _text_at(words, at - 1) + "_pin" not in lists.cues:
            if is_postal or _is(words, at + 1, "pinned"):
                word.cue = "public"
        elif word.cue == "password" and at and words[at - 1].text in {"is", "hai"} and at + 1 == len(words):
            # `password is password`
            word.cue = "" if at > 1 and words[at - 2].cue == "password" else word.cue


def _parts(token: str, start: int) -> Iterator[tuple[str, int]]:
    """The token without its punctuation, and in two if a cue is stuck to it: `otp-4821`."""
    if token.isalpha():
        yield token, start
        return
    text = token.lstrip(_EDGES + "!")
    start += len(token) - len(text)
    if token.startswith("/") and text.isalpha():
        text, start = "/" + text, start - 1
    text = text.rstrip(_EDGES)
    if text.rstrip("!?").isalpha():
        text = text.rstrip("!?")
    stuck = re.match(r"([a-z]{2,12})(?:[-/?_]+|\.{2,}|\.(?=\d)|(?<=otp|pin|cvv)(?=\d))(?=.)", text)
    if stuck and _read(stuck[1])[0] and not _read(text)[0]:
        yield stuck[1], start
        text, start = text[stuck.end() :], start + stuck.end()
    if text:
        yield text, start


@lru_cache(4096)
def _read_short(text: str) -> tuple[str, str]:
    lists = _lists()
    if _NUMBER.fullmatch(text):
        return "", "" if _QUANTITY.fullmatch(text) else "".join(_GROUP.findall(text))
    bare = "".join(c for c in text if unicodedata.category(c) != "Cf").lstrip("#").removesuffix("'s")
    cue = "password" if _PASSWORD.fullmatch(bare) else lists.cues.get(bare, "")
    digits = [lists.digits.get(part, "") for part in bare.split("-")]
    return cue, "".join(digits) if all(digits) else ""


def _read(text: str) -> tuple[str, str]:
    """The kind of cue that a word is, and the digits that it stands for."""
    return _read_short(text) if len(text) <= _LONGEST_WORD else ("", "")


def _oddness(text: str) -> _Odd:
    if len(text) > _LONGEST_WORD:
        return _Odd.EVERYDAY if _ADDRESS.match(text) else _Odd.CODE
    return _oddness_of_short(text)


@lru_cache(4096)
def _oddness_of_short(text: str) -> _Odd:
    lists = _lists()
    if text in lists.words["favourites"]:
        return _Odd.COMMON
    if text in lists.everyday or any(_read(text)) or _ADDRESS.match(text) or _QUANTITY.fullmatch(text):
        return _Odd.EVERYDAY
    if re.search(r"\d|\w[@#$%^&*!+]+\w", text):
        return _Odd.CODE if len(text) > 3 else _Odd.EVERYDAY
    if len(text) < 3 or is_stop_word(text) or not _PLAIN_WORD.search(text):
        return _Odd.EVERYDAY
    if len(parts := re.findall(r"[^-./'?_]+", text)) > 1:
        return max(*map(_oddness_of_short, parts), _Odd.RARE if "_" in text else _Odd.EVERYDAY)
    if not text.isascii():
        return _Odd.UNCOMMON
    found = lists.costs.get(re.sub(r"(.)\1{2,}", r"\1", text))
    cost = min(found[0]) if found else _RARE_COST
    return _Odd.RARE if cost >= _RARE_COST else _Odd.UNCOMMON if cost >= _UNCOMMON_COST else _Odd.COMMON


def _text_at(words: Sequence[_Word], at: int) -> str:
    return words[at].text if 0 <= at < len(words) else ""


def _is(words: Sequence[_Word], at: int, name: str) -> bool:
    return _text_at(words, at) in _lists().words[name]


def _by_shape(text: str, folded: str, words: Sequence[_Word]) -> Iterator[Span]:
    """Secrets that need no cue."""
    for first, last, digits in _numbers(words):
        spelt = sum(not word.text[-1].isdigit() for word in words[first : last + 1])
        if spelt > 2 and len(digits) >= 8 and len(set(digits)) > 2 and digits not in "0123456789":
            yield words[first].start, words[last].end
    if not _SUSPECT.search(folded):
        return
    yield from (match.span(match.lastindex or 0) for match in _IN_LINK.finditer(folded))
    yield from (match.span() for match in _SHAPES.finditer(folded))
    unlinked = re.sub(_LINK, lambda link: link[0] if "wa.me/" in link[0] else "\0" * len(link[0]), folded)
    speaks_of_upi = any(word.text in {"upi", "gpay", "phonepe", "paytm", "vpa"} for word in words)
    for match in _UPI.finditer(unlinked):
        if (
            speaks_of_upi
            or match[1] in _lists().words["upi"]
            or match[1].startswith("ok")
            or match[1].endswith("bank")
        ):
            yield match.span()
    yield from _long_numbers(_DATE.sub(lambda date: "\0" * len(date[0]), unlinked))
    for word in words:
        if len(word.text) >= 6 and not word.text.isalpha() and _looks_made_up(text[word.start : word.end]):
            yield word.start, word.end


def _looks_made_up(word: str) -> bool:
    """`Ravi@123`, `xK9#pq2`, or a long random key."""
    if not word.isascii() or _ADDRESS.match(word.lower()) or not re.search(r"\d", word):
        return False
    if len(word) >= 24 and re.fullmatch(r"[\w+-]+", word):
        return len(re.findall(r"\d[a-zA-Z]", word)) >= 3
    return len(word) <= 24 and bool(
        re.fullmatch(r"[A-Za-z]{3,}[@#$]\d{3,}[!@#$*]*", word)
        or (
            re.search(r"[A-Za-z\d][@#$%!][A-Za-z\d]", word)
            and re.search(r"[a-z]", word)
            and re.search(r"[A-Z]", word)
            and re.search(r"\d[@#$%!]?[A-Za-z]", word)
        )
    )


def _long_numbers(folded: str) -> Iterator[Span]:
    """Phone, Aadhaar, card and account numbers, however their digits are grouped."""
    for run in _DIGIT_RUN.finditer(folded):
        if len(run[0]) < 10 or _DECIMAL.fullmatch(run[0]) or _is_labelled(folded, run):
            continue
        groups = list(_GROUP.finditer(folded, run.start(), run.end()))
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
    lists = _lists()
    near = _LABEL.findall(folded, max(0, run.start() - 30), run.start())[::-1]
    after = _LABEL.findall(folded, run.end(), run.end() + 16)
    if near and near[0] in lists.words["units_before"]:
        return True
    named, following = (
        next((w for w in side if w not in lists.words["links"]), "") for side in (near, after)
    )
    if lists.cues.get(named) == "public":
        # A list of scores or prices.
        return near[0] == named and run[0].count(" ") > 1 and "+" not in run[0]
    return (lists.cues.get(named) == "reference" and "wala" not in near) or (following == "pnr" and not named)


def _private_groups(groups: Sequence[str], *, plus: bool, alone: bool) -> int:
    """How many of these groups of digits, from the first, make one private number."""
    for size in range(len(groups), 0, -1):
        digits = "".join(groups[:size])
        if not 10 <= len(digits) <= 19:
            continue
        sizes = [len(group) for group in groups[:size]]
        is_whole = alone and size == len(groups)
        if (
            size > 1
            and sizes != [5, 5]
            and not plus
            and all(re.fullmatch(r"[1-9]\d*00|19\d\d|20[0-3]\d|\d0", group) for group in groups[:size])
        ):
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


def _numbers(words: Sequence[_Word]) -> Iterator[tuple[int, int, str]]:
    """Each run of digits, written or spelt: its first word, its last word and the digits."""
    at = 0
    while at < len(words):
        last = at
        if words[at].digits:
            while last + 1 < len(words) and words[last + 1].digits and not words[last + 1].gap.strip(" -"):
                last += 1
            first = at
            # In `de do 4821` and `4821 ek baar`, the words are no part of the number.
            run = words[at : last + 1]
            if any(len(word.digits) > 2 for word in run) and sum(len(word.digits) == 1 for word in run) < 3:
                while len(words[first].digits) == 1 and not words[first].text.isdigit():
                    first += 1
                while len(words[last].digits) == 1 and not words[last].text.isdigit():
                    last -= 1
            yield first, last, "".join(word.digits for word in words[first : last + 1])
        at = last + 1


def _is_quantity(words: Sequence[_Word], first: int, last: int, *, in_slot: bool = False) -> bool:
    """Whether a number is an amount or a time, or is labelled so. `in_slot` if a cue is beside it."""
    links = _lists().words["links"]
    named = next((word for word in words[max(0, first - 3) : first][::-1] if word.text not in links), None)
    if named and named.cue in {"public", "reference"}:
        # People also say `pin code` of a card's four digits.
        return named.text != "code" or len(words[first].digits) != 4
    previous = _text_at(words, first - 1)
    if _is(words, first - 1, "units_before") or (
        words[first].gap == "," and previous.isdigit() and len(previous) < 3
    ):
        return True
    if last + 1 == len(words) or words[last + 1].gap not in {" ", "/- "} or len(words[first].text) > 5:
        return False
    return _is(words, last + 1, "units_after") or (not in_slot and _is(words, last + 1, "postpositions"))


def _by_cue(words: Sequence[_Word]) -> Iterator[Span]:
    """Secrets that a word of the text announces."""
    kinds = {word.cue for word in words} & _NEEDED.keys()
    numbers = list(_numbers(words)) if kinds else []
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
                if _text_at(words, end + 1) in {"ya", "or", "या"} and _oddness(_text_at(words, end + 2)):
                    yield words[end + 2].start, words[end + 2].end
                yield word.start, words[end].end


def _is_announced(
    words: Sequence[_Word], first: int, last: int, digits: str, kind: str, behind: int, ahead: int
) -> bool:
    """Whether a number is a secret, given the words between it and the cues on either side."""
    fewest, reach = _DIGITS[kind]
    away = min(behind, ahead + (kind == "login"))
    strong = kind in {"password", "pin"}
    if (
        len(digits) < fewest
        or away > reach
        or _is_quantity(words, first, last, in_slot=(strong or kind == "lock") and (not behind or ahead == 1))
    ):
        return False
    if len(digits) == 3 and (
        away > 3 or (not strong and not _is_closed(words, last) and not _is(words, last + 1, "postpositions"))
    ):
        return False
    if away > 1 and digits.endswith("000") and len(digits) in {5, 7}:
        return False
    if kind == "lock" and away:
        return len(digits) > 3 and not digits.endswith("00")
    return strong or kind == "lock" or not digits.endswith("000")


def _distances(words: Sequence[_Word], kind: str) -> list[tuple[int, int]]:
    """For each word, the steps back to a cue of this kind, and the words between that are not links."""
    links = _lists().words["links"]
    distances = []
    steps = others = 10 * _REACH
    for word in words:
        distances.append((steps, others))
        if word.cue == kind:
            steps, others = 1, 0
        else:
            steps += 1
            others += not (
                word.text in links or word.cue in {"network", "login"} or _ADDRESS.match(word.text)
            )
    return distances


def _value_from(
    words: Sequence[_Word], at: int, kind: str, behind: tuple[int, int], ahead: tuple[int, int]
) -> int | None:
    """The last word of the secret that starts at this word, if one does."""
    word = words[at]
    odd = _oddness(word.text)
    in_slot = behind[1] == 0
    assigned = in_slot and _ASSIGNS.search(word.gap) is not None
    if (
        kind == "password"
        and (in_slot or behind[0] <= 6)
        and (last := _phrase_end(words, at, assigned=assigned, in_slot=in_slot)) is not None
    ):
        return last
    if kind == "account":
        return at if in_slot and _DOCUMENT.fullmatch(word.text) else None
    if kind == "password" and behind[0] <= 2 and in_slot and (last := _literal_end(words, at)) is not None:
        return last
    if kind == "password" and in_slot and not is_stop_word(word.text) and not _is(words, at, "links"):
        # A passphrase may begin with a word that is also said about passwords.
        last = _run_end(words, at)
        if last - at > 1 and _is_closed(words, last):
            return last
    if not odd:
        return None
    last = _run_end(words, at) if kind in {"password", "network"} else at
    if odd < (_Odd.RARE if kind == "password" else _Odd.CODE) and _is_name(words, at, last):
        return None
    closed = _is_closed(words, last)
    after_colon, stated, beside, further, near = _NEEDED[kind]
    if assigned:
        needed = after_colon if closed or kind == "password" else beside
        if words[at - 1].text == "pass":
            needed = _Odd.COMMON
    elif in_slot:
        needed = stated if closed else beside
        if _BREAK.search(word.gap) and needed < _Odd.RARE:
            needed = _Odd.UNCOMMON if closed else _Odd.RARE
    elif ahead[1] <= last - at + (kind == "password") and _is(words, last + 1, "closers"):
        needed = max(stated, _Odd.UNCOMMON)
    elif closed and (
        _is(words, last + 1, "closers") or _is(words, at - 1, "openers") or _ASSIGNS.search(word.gap)
    ):
        needed = further
    else:
        needed = near if closed or behind[0] <= 4 else max(near, _Odd.CODE)
    if not closed and odd >= needed:
        return at
    return last if max(_oddness(each.text) for each in words[at : last + 1]) >= needed else None


def _phrase_end(words: Sequence[_Word], at: int, *, assigned: bool, in_slot: bool) -> int | None:
    """The end of a password that is set apart by quotes or a colon, and so may hold everyday words."""
    quoted = words[at].gap[-1:] in _QUOTES
    if not quoted and not (assigned and not _is(words, at, "links")):
        return None
    last = at
    while last + 1 < len(words) and last - at < _PHRASE:
        following = words[last + 1]
        if following.gap != " " or (not quoted and (following.cue or _is(words, last + 1, "closers"))):
            break
        if not quoted and _oddness(words[last].text) >= _Odd.RARE and not _oddness(following.text):
            break
        last += 1
    phrase = words[at : last + 1]
    return last if (quoted and in_slot) or any(_oddness(word.text) for word in phrase) else None


def _literal_end(words: Sequence[_Word], at: int) -> int | None:
    """The end of a password that passes for something else: `500k`, a date, `t i g e r`, a sentence."""
    text = words[at].text
    if len(text) > 3 and (_QUANTITY.fullmatch(text) or re.fullmatch(r"[@#]\w*\d\w*", text)):
        return at if _is_closed(words, at) else None
    if text == "password" and not words[at].cue:
        return at
    last = at
    while len(text) == 1 and len(_text_at(words, last + 1)) == 1 and last - at < _PHRASE:
        last += 1
    if last - at > 2:
        return last
    end = _sentence_end(words, at)
    introduced = words[at - 1].text in {"is", "hai"} and words[at].gap == " "
    return end if end and (introduced or _is(words, end + 1, "closers")) else None


def _sentence_end(words: Sequence[_Word], at: int) -> int | None:
    """The end of a passphrase with grammar in it, `sharma ji ka beta`. Talk seldom ends on such a word."""
    if not (_is(words, at, "first_person") or _Odd.COMMON <= _oddness(words[at].text) <= _Odd.UNCOMMON):
        return None
    last = next((end for end in range(at, min(at + 6, len(words))) if _is_closed(words, end)), at)
    return last if last - at > 1 and _oddness(words[last].text) else None


def _run_end(words: Sequence[_Word], at: int) -> int:
    """The last of the words from here that are not everyday ones."""
    last = at
    while last + 1 < len(words) and last - at < _PHRASE and words[last + 1].gap == " ":
        following = words[last + 1]
        if not (_oddness(following.text) or following.text.isdigit()):
            break
        last += 1
    return last


def _is_closed(words: Sequence[_Word], last: int) -> bool:
    """Whether the clause ends here, or goes on as it does after a value."""
    return (
        last + 1 == len(words) or bool(_BREAK.search(words[last + 1].gap)) or _is(words, last + 1, "closers")
    )


def _is_name(words: Sequence[_Word], first: int, last: int) -> bool:
    """Whether grammar makes these words a person, a place or a thing: `ravi se`, `ask ravi`."""
    return (_is(words, last + 1, "postpositions") and words[last + 1].gap == " ") or (
        _is(words, first - 1, "prepositions") and words[first].gap == " "
    )


def _asked_for(words: Sequence[_Word]) -> Iterator[tuple[str, bool]]:
    """The kinds of secret that a text speaks of, and whether it leaves one to be told."""
    cues = {word.cue for word in words}
    if cues.isdisjoint(_NEEDED):
        return
    lists = _lists().words
    is_open = next(_by_cue(words), None) is None
    asks = any(word.text in lists["asking"] for word in words)
    # `wifi kya hai` asks for a secret, and `netflix pe kya dekhu` does not.
    bare = all(word.cue or word.text in lists["links"] or word.text in lists["asking"] for word in words)
    for kind in cues & _NEEDED.keys():
        if kind in {"password", "pin"} or (kind == "network" and any(word.text == "pass" for word in words)):
            yield kind, is_open
        elif not cues.isdisjoint({"public", "reference"}):
            continue
        elif bare or (asks and (kind in {"lock", "account"} or any(word.text == "login" for word in words))):
            yield kind, is_open
        elif asks and kind == "network":
            yield kind, False


def _answers(words: Sequence[_Word], kind: str, *, expected: bool, is_open: bool) -> Iterator[Span]:
    """What in a text may be the secret that was asked for. `expected` if it is the very next thing said."""
    short = len(words) <= _ANSWER
    for first, last, digits in _numbers(words):
        fewest = _DIGITS[kind][0] if expected else max(4, _DIGITS[kind][0])
        stated = _is_closed(words, last) or (short and not digits.endswith("00"))
        if len(digits) >= fewest and stated and not _is_quantity(words, first, last):
            yield words[first].start, words[last].end
    if expected and kind == "password" and [word.text for word in words] == ["password"]:
        yield words[0].start, words[0].end
    is_phrase = len(words) > 2 and _sentence_end(words, 0) == len(words) - 1 and not _is(words, 1, "hedges")
    if expected and kind in {"password", "network"} and is_phrase and not any(word.cue for word in words):
        yield words[0].start, words[-1].end
    at = 0
    while at < len(words):
        last = at
        if _oddness(words[at].text):
            last = _run_end(words, at)
            odd = max(_oddness(word.text) for word in words[at : last + 1])
            opened = at == 0 or _is(words, at - 1, "openers") or words[at].gap != " "
            opened = (
                opened
                or _text_at(words, at - 1) in _lists().framing
                or bool(_ADDRESS.match(words[at - 1].text))
            )
            stated = opened and _is_closed(words, last)
            if kind == "account":
                needed = _Odd.CODE if _DOCUMENT.fullmatch(words[at].text) else _Odd.NEVER
            elif kind in {"pin", "lock"}:
                needed = _Odd.CODE if stated and is_open else _Odd.NEVER
            elif _is_name(words, at, last) or not short:
                needed = _Odd.RARE if stated and is_open and kind == "password" else _Odd.CODE
            elif not is_open:
                needed = _Odd.RARE if stated and kind == "password" else _Odd.CODE
            elif stated:
                others = (*words[:at], *words[last + 1 :])
                alone = all(word.text in _lists().framing for word in others)
                needed = (
                    _Odd.COMMON if expected and alone else _Odd.UNCOMMON if expected or alone else _Odd.RARE
                )
            else:
                needed = _Odd.RARE if expected else _Odd.CODE
            if odd >= needed:
                yield words[at].start, words[last].end
        at = last + 1
