"""Reads numbers and amounts, in digits or words: `2.5k`, `dedh sau`, `₹2 lakh 50 hazar`, `40%`, `500 each`.

Each number is multiplied by the scale after it, and falling scales add up. The words are listed in
data/values/numbers.toml, which the reader of times and the calculator use too.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

import regex

from gb.language.sounds import PLAIN_SIGNS, respell
from gb.language.stretching import squeeze
from gb.shipped import read_toml

T = TypeVar("T")
_LONGEST = 2000
#: One number (`1,50,000`, `1 200`, `2.5`), one word or one sign. Links, handles and times stay whole.
_PIECE = regex.compile(
    r"https?://\S+|@\w+|/-|\d+(?:[:/-]\d+)+|\d+(?:,\d{2})*(?:,\d{3})+(?!\d)(?:\.\d+)?"
    r"|\d{1,2}(?: \d{3})+(?![\d:/-])|\d+(?:\.\d+)*|[\p{L}\p{M}]+|\S"
)
#: `1,200.50`, but no phone number.
_DIGITS = regex.compile(r"(?!\d{10})\d[\d, ]{0,14}(?:\.\d{1,6})?")
#: `2:1:1`, `60-40` and `500-500`.
_SERIES = regex.compile(r"\d{1,7}(?:[:/-]\d{1,7})+")


def fold(word: str) -> str:
    """One spelling for the variants of a number or time word: `paanch` and `panch`."""
    return squeeze(respell(unicodedata.normalize("NFD", word), but=("q", "ck", "chh")).translate(PLAIN_SIGNS))


def by_spelling(meanings: Sequence[tuple[str, T]]) -> tuple[dict[str, T], dict[str, T]]:
    """Index words by exact and by folded spelling. One that ends in `!` matches only as written."""
    exact = {word.rstrip("!"): meaning for word, meaning in meanings}
    return exact, {fold(word): meaning for word, meaning in meanings if not word.endswith("!")}


_LISTS = read_toml("values/numbers.toml")
_ROWS = {(table, meaning): words for table, rows in _LISTS.items() for meaning, words in rows.items()}
_EXACT, _FOLDED = by_spelling([(word, row) for row, words in _ROWS.items() for word in words.split()])


@lru_cache(2_000)
def meaning_of(word: str) -> tuple[str, str]:
    """The table of numbers.toml that has this lower-case word, and its row there. Empty if none has."""
    return _EXACT.get(word) or _FOLDED.get(fold(word)) or ("", "")


def word_value(word: str) -> Fraction | None:
    """The value of one lower-case word or run of digits: `gyarah`, `dedh`, `12`."""
    if _DIGITS.fullmatch(word):
        return Fraction("".join(str(int(c)) if c.isdecimal() else c for c in word if c not in ", "))
    table, meaning = meaning_of(word)
    return Fraction(meaning) if table == "number" else None


@dataclass(frozen=True)
class Amount:
    """A number, with what it counts."""

    #: For money, the paise.
    hundredths: int
    #: "₹", "%", "x" for a weight (`double`, `2:1`), "/" for a fraction, another currency, or empty.
    unit: str = ""
    #: "each" if it is for each person or thing, and "extra" if it comes on top of an equal share.
    basis: Literal["", "each", "extra"] = ""
    #: The denominator of a fraction.
    out_of: int = 1

    @property
    def part(self) -> Fraction | None:
        """How much of a whole it is, if it is a percentage or a fraction."""
        whole = {"%": 100, "/": self.out_of}.get(self.unit)
        return Fraction(self.hundredths, 100 * whole) if whole else None

    @property
    def is_money(self) -> bool:
        return self.unit in ("", "₹")


class FoundAmount(NamedTuple):
    """An amount and where it was typed, with its unit."""

    start: int
    end: int
    amount: Amount


class _Reader:
    """A text cut into numbers, words and signs. A place is an index among those."""

    def __init__(self, text: str) -> None:
        self.pieces = list(_PIECE.finditer(text[:_LONGEST]))
        self.words = [piece[0].lower() for piece in self.pieces]

    def look(self, at: int, table: str) -> str:
        """What the word at this place means in one table; empty if nothing."""
        found, meaning = meaning_of(self.words[at]) if 0 <= at < len(self.words) else ("", "")
        return meaning if found == table else ""

    def touches(self, at: int) -> bool:
        """Whether no space comes before this place."""
        return 0 < at < len(self.pieces) and self.pieces[at - 1].end() == self.pieces[at].start()

    def scale(self, at: int) -> int:
        # Apart from its number, `k` is the Hindi `ke`.
        scale = self.look(at, "scale")
        return int(scale) if scale and (len(self.words[at]) > 1 or self.touches(at)) else 0

    def number(self, at: int) -> tuple[Fraction, int] | None:
        """The value that starts here, before any scale, and the place after it."""
        if at >= len(self.words):
            return None
        if shift := self.look(at, "shift"):
            value, after = (not self.look(at + 1, "shift") and self.number(at + 1)) or (Fraction(1), at + 1)
            return max(value + Fraction(shift), Fraction(0)), after
        if (plain := word_value(self.words[at])) is None:
            return (Fraction(1), at) if self.scale(at) and len(self.words[at]) > 2 else None
        units = Fraction(self.look(at + 1, "number") or 0) if self.words[at].endswith("ty") else Fraction(0)
        return (plain + units, at + 2) if 0 < units < 10 else (plain, at + 1)

    def value(self, at: int) -> tuple[Fraction, int] | None:
        total, last_scale, start = Fraction(0), 0, at
        while number := self.number(at + (last_scale > 0 and self.words[at : at + 1] == ["and"])):
            value, after = number
            scale = self.scale(after)
            # The `do` of `5 sau de do` is a verb.
            if last_scale and (value * (scale or 1) >= last_scale or (not scale and value < 10)):
                break
            total, at, last_scale = total + value * (scale or 1), after + bool(scale), scale
            if not scale:
                break
        return (total, at) if at > start else None

    def amounts(self) -> Iterator[FoundAmount]:
        at = 0
        while at < len(self.words):
            unit = self.look(at, "unit")
            start = at + bool(unit) + (bool(unit) and self.words[at + 1 : at + 2] == ["."])
            span = self.pieces[at].span()
            if _SERIES.fullmatch(self.words[at]):
                yield from (FoundAmount(*span, amount) for amount in _series(self.words[at]))
            elif portion := self.look(at, "portion"):
                yield FoundAmount(*span, _portion(Fraction(portion)))
            elif (times := word_value(self.words[at])) and (portion := self.look(at + 1, "portion")):
                at += 1
                yield FoundAmount(span[0], self.pieces[at].end(), _portion(times * Fraction(portion)))
            elif unit not in ("%", "x") and (read := self.value(start)):
                value, after = read
                opens_next = self.touches(after + 1) and self.words[after + 1][0].isdecimal()
                if not unit and not opens_next and (unit := self.look(after, "unit")):
                    after += 1
                in_code = self.touches(at) and self.words[at - 1].isalnum()
                runs_on = self.touches(after) and self.words[after].isalnum() and self.words[after] != "pp"
                if not (in_code or runs_on):
                    amount = Amount(int(value * 100 + Fraction(1, 2)), unit)
                    yield FoundAmount(span[0], self.pieces[after - 1].end(), amount)
                at = after - 1
            at += 1


def _portion(size: Fraction) -> Amount:
    """Read a size under 1 (`do tihai`) as a part of the whole, and any other (`double`) as a weight."""
    if size < 1:
        return Amount(100 * size.numerator, "/", out_of=size.denominator)
    return Amount(int(100 * size), "x")


def _series(digits: str) -> list[Amount]:
    """Read `1/3` as a fraction, `500-500` as 500 each, and `2:1:1` as weights."""
    numbers = [int(part) for part in digits.replace(":", "-").replace("/", "-").split("-")]
    if "/" in digits and len(numbers) == 2 and numbers[0] < numbers[1] <= 10:
        return [_portion(Fraction(*numbers))]
    if len(set(numbers)) == 1 and sum(numbers) != 100 and numbers[0] > 10:
        return [Amount(100 * numbers[0], basis="each")]
    return [Amount(100 * number, "x") for number in numbers]


def find_amounts(text: str) -> list[FoundAmount]:
    """Every number in a text, in order, but for phone numbers and parts of codes."""
    return list(_Reader(text).amounts())


def read_amounts(text: str) -> list[Amount]:
    """Read words that all give an amount, or several. `500 500` is 500 each."""
    reader = _Reader(text)
    amounts = [found.amount for found in reader.amounts()]
    basis = next(filter(None, (reader.look(at, "basis") for at in range(len(reader.words)))), "")
    if basis == "each" and len(amounts) > 1:
        amounts = [amount for amount in amounts if amount != Amount(100)]  # `har ek 500`
    if len(amounts) > 1 and len(set(amounts)) == 1 and amounts[0].is_money and "," not in text:
        amounts, basis = amounts[:1], "each"
    return [replace(a, basis="each" if basis == "each" else "extra") if basis else a for a in amounts]


def rupees(paise: int) -> str:
    """Show an amount of money: ₹1,50,000 or ₹33.34."""
    whole, cents = divmod(abs(paise), 100)
    digits = str(whole)
    head = [digits[max(0, at - 2) : at] for at in range(len(digits) - 3, 0, -2)]
    grouped = ",".join([*reversed(head), digits[-3:]])
    return f"{'-' * (paise < 0)}₹{grouped}" + (f".{cents:02}" if cents else "")
