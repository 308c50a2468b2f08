"""Splits a text into words, and reads each as a cue, as digits, or as more or less odd."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import TypeAlias

import marisa_trie

from gb.language.letters import visible
from gb.language.stopwords import is_stop_word
from gb.language.stretching import unstretch
from gb.shipped import DATA, read_toml

Span: TypeAlias = tuple[int, int]


class Odd(IntEnum):
    """How unlike ordinary chat a word is."""

    EVERYDAY = 0
    COMMON = 1
    UNCOMMON = 2
    RARE = 3
    CODE = 4
    NEVER = 5


_LONGEST_WORD = 40
# Costs in the spelling table, in tenths of a nat: `chat_rules` is below the first, `mango` between the two.
_UNCOMMON_COST, _RARE_COST = 95, 135

#: The many spellings of the word: `pasward`, `p@ssw0rd`, `wifi_pwd`.
_PASSWORD = re.compile(
    r"(?:[a-z]+_?)?p+[a@]*[s$]+[vw]+[aeo0ur]{1,4}[dt]+[sz]?|pas+(?:owrd|word?|ord)|[a-z]+_(?:pass|pwd)"
)
#: `https://example.com/a` or `www.example.com`.
LINK = re.compile(r"(?:https?://|www\.)\S+")
#: A link, or a word with the signs that a password may hold: `p@ss.w0rd!`. The tokeniser would cut that up.
_TOKEN = re.compile(rf"{LINK.pattern}|(?:[^\s,;:=\"“”«»`()\[\]<>|।]+|(?<=\w)\(\w+\)(?=\w))+")
_EDGES = ".?'‘’*_~-–—…/"
#: What a word starts with if it is a link, a handle or an e-mail address: `www.`, `@ravi`, `cafe.in`.
ADDRESS = re.compile(
    r"https?://|www\.|[@/#]\w+(?:@\w+)?$|[\w.+-]+@[\w-]+\.[a-z.]+$|[\w.-]+\.(?:com|in|org|net|me)\b"
)
#: `asha.k@example.com`, also with its signs spelt out: `asha.k [at] example dot com`.
EMAIL = re.compile(
    r"""(?<![\w.+-])[\w.+-]{1,64}+
    (?:@[a-z\d-]{1,63}+(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2,24}
    |(?:\ ?@\ ?|\ ?[(\[]at[)\]]\ ?|\ at\ the\ rate\ |\ at\ (?=\w{1,63}\ dot\ ))
        [a-z][a-z\d-]{2,62}+(?:\.|\ ?[(\[]dot[)\]]\ ?|\ dot\ )(?:com|in|org|net))\b""",
    re.VERBOSE,
)
#: An amount, a time, a date or a short label: `500k`, `5pm`, `₹20`, `12/03`, `q3`.
QUANTITY = re.compile(
    r"""[₹$]?\d+(?:\.\d+)?(?:k|l|cr|rs|st|nd|rd|th|s|x|g|p|[ap]m|[kmg]b|[km]bps|ghz|kg|km|m|mins?|secs?|hrs?|baje|%)
    |(?:₹|\$|rs\.?|inr)[\d.-]+k?|\d\d?[/.-]\d\d?(?:[/.-]\d\d(?:\d\d)?)?|\d{4}-\d\d-\d\d|[a-z]{1,3}\d""",
    re.VERBOSE,
)
#: Digits as on a keypad: `+91`, `48-21`, `*4821#`.
_NUMBER = re.compile(r"[+#*]?\d[\d.-]*#?")
#: Each half of `98765-43210`.
GROUP = re.compile(r"\d+")
#: Roman or Devanagari letters: `tiger`, `गुलाब`.
PLAIN_WORD = re.compile(r"[a-z\u0900-\u0963]+")
#: A word and the punctuation that sticks it to a value: the `otp-` of `otp-4821`.
_STUCK = re.compile(r"([a-z]{2,12})(?:[-/?_]+|\.{2,}|\.(?=\d)|(?<=otp|pin|cvv)(?=\d))(?=.)")
#: A digit, or a sign inside a word: `tiger1`, `tig@r`.
_CODE_SIGN = re.compile(r"\d|\w[@#$%^&*!+]+\w")
_JOINERS_TO_SPACES = str.maketrans("-./'?_", " " * 6)


@dataclass(slots=True)
class Word:
    """A word of a folded text, with its place."""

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
        lists = read_toml("language/secrets.toml")
        self.cues: dict[str, str] = {w: kind for kind, ws in lists["cues"].items() for w in ws.split()}
        self.digits: dict[str, str] = {w: digit for digit, ws in lists["digits"].items() for w in ws.split()}
        self.words: dict[str, frozenset[str]] = {k: frozenset(ws.split()) for k, ws in lists["words"].items()}
        verbs = {verb + end for verb in self.words["verbs"] for end in ("", *self.words["endings"])}
        self.costs = marisa_trie.BytesTrie().mmap(str(DATA / "spelling" / "frequencies.marisa"))
        self.framing = self.words["links"] | self.words["closers"] | self.words["hedges"]
        # `mango` and `banana` are also forms of Hindi verbs.
        verbs = {v for v in verbs if not (found := self.costs.get(v)) or found[0][0] > _RARE_COST - 5}
        self.everyday = verbs.union(*(self.words[k] for k in ("talk", "links", "closers", "postpositions")))


lists = cache(_Lists)


def fold(text: str) -> str:
    """Convert to lower case, plain letters and ASCII digits, with every character in its place."""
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


def split(folded: str) -> list[Word]:
    words: list[Word] = []
    last = 0
    for match in _TOKEN.finditer(folded):
        for text, start in _parts(match[0], match.start()):
            word = Word(text, start, start + len(text), folded[last:start])
            word.cue, word.digits = _read(text)
            if words:
                previous = words[-1]
                if cue := lists().cues.get(f"{previous.text}_{text}"):
                    word.cue = cue
                    previous.cue = previous.cue and cue
                elif len(word.digits) == 1 and previous.text in lists().words["double"]:
                    previous.digits = word.digits
                elif len(word.digits) == 1 and previous.text in lists().words["triple"]:
                    previous.digits = word.digits * 2
                elif len(word.digits) == 1 and len(previous.digits) == 2 and previous.text.endswith("ty"):
                    previous.digits = previous.digits[0]
            words.append(word)
            last = word.end
    if any(word.cue for word in words):
        _settle_cues(words)
    return words


def _settle_cues(words: Sequence[Word]) -> None:
    """Settle each cue that has two meanings, such as `pass` or `pin`, by the rest of the text."""
    texts = {word.text for word in words}
    has_user = not texts.isdisjoint(lists().words["users"]) or any("@" in text[1:] for text in texts)
    has_service = any(word.cue in {"network", "login"} and word.text != "pass" for word in words)
    is_postal = not texts.isdisjoint(lists().words["postal"])
    for at, word in enumerate(words):
        if word.text == "pass" and word.cue == "login":
            if has_user or has_service or text_at(words, at + 1) in {"is", "kya"}:
                word.cue = "network"
        elif word.cue == "login" and has_user:
            word.cue = "network"
        elif word.text == "pin" and word.cue == "pin" and text_at(words, at - 1) + "_pin" not in lists().cues:
            if is_postal or is_in(words, at + 1, "pinned"):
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
    stuck = _STUCK.match(text)
    if stuck and _read(stuck[1])[0] and not _read(text)[0]:
        yield stuck[1], start
        text, start = text[stuck.end() :], start + stuck.end()
    if text:
        yield text, start


@lru_cache(4096)
def _read_short(text: str) -> tuple[str, str]:
    if _NUMBER.fullmatch(text):
        return "", "" if QUANTITY.fullmatch(text) else "".join(GROUP.findall(text))
    bare = visible(text).lstrip("#").removesuffix("'s")
    cue = "password" if _PASSWORD.fullmatch(bare) else lists().cues.get(bare, "")
    digits = [lists().digits.get(part, "") for part in bare.split("-")]
    return cue, "".join(digits) if all(digits) else ""


def _read(text: str) -> tuple[str, str]:
    """The kind of cue that a word is, and the digits that it stands for."""
    return _read_short(text) if len(text) <= _LONGEST_WORD else ("", "")


def oddness(text: str) -> Odd:
    if len(text) > _LONGEST_WORD:
        return Odd.EVERYDAY if ADDRESS.match(text) else Odd.CODE
    return _oddness_of_short(text)


@lru_cache(4096)
def _oddness_of_short(text: str) -> Odd:
    if text in lists().words["favourites"]:
        return Odd.COMMON
    if text in lists().everyday or any(_read(text)) or ADDRESS.match(text) or QUANTITY.fullmatch(text):
        return Odd.EVERYDAY
    if _CODE_SIGN.search(text):
        return Odd.CODE if len(text) > 3 else Odd.EVERYDAY
    if len(text) < 3 or is_stop_word(text) or not PLAIN_WORD.search(text):
        return Odd.EVERYDAY
    if len(parts := text.translate(_JOINERS_TO_SPACES).split()) > 1:
        return max(*map(_oddness_of_short, parts), Odd.RARE if "_" in text else Odd.EVERYDAY)
    if not text.isascii():
        return Odd.UNCOMMON
    found = lists().costs.get(unstretch(text, 1))
    cost = min(found[0]) if found else _RARE_COST
    return Odd.RARE if cost >= _RARE_COST else Odd.UNCOMMON if cost >= _UNCOMMON_COST else Odd.COMMON


def text_at(words: Sequence[Word], at: int) -> str:
    return words[at].text if 0 <= at < len(words) else ""


def is_in(words: Sequence[Word], at: int, name: str) -> bool:
    return text_at(words, at) in lists().words[name]
