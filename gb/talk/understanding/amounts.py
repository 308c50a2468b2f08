"""The amount slot: finds sums of money, and other plain numbers, in a sentence.

In `₹2 lakh 50 hazar`, each number is multiplied by the scale after it, and falling scales add up to 2,50,000.
"""

from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

import regex

from gb.talk.reminders.words import TimeWords

_LONGEST = 2000
_SCALES = {
    word: scale
    for scale, words in {
        100: "sau hundred सौ",
        1000: "k hazar hazaar hajar hajaar hzr hazr thousand grand हज़ार हजार",
        10**5: "l lakh lakhs laakh lac lacs लाख",
        10**6: "million",
        10**7: "cr crore crores karod karor करोड़",
    }.items()
    for word in words.split()
}
_CURRENCY = regex.compile(r"₹|/-|rs\.?|inr|rupees?|ru?pa?i?y[ae]e?|rupay|bucks|रु\.?|रुप(?:ये|ए|या)|रूपये")
_SHIFTS = {"sawa": Decimal("0.25"), "sadhe": Decimal("0.5"), "paune": Decimal("-0.25")}
#: A number before one of these is a time or a date.
_NOT_MONEY = regex.compile(r"baje|am|pm|th|date|minute|day|week|month|year|m\d+")
_PIECE = regex.compile(
    r"https?://\S+|@\w+|/-|\d+(?:[:/-]\d+)+|\d+(?:,\d{2})*(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*"
    r"|rs\.|रु\.|[\p{L}\p{M}]+|\S",
    regex.IGNORECASE,
)
_NUMBER = regex.compile(r"\d[\d,]{0,14}(?:\.\d{1,6})?")


class Amount(NamedTuple):
    """An amount and where it was typed, with its currency sign."""

    start: int
    end: int
    paise: int
    #: It has a currency or a scale (`₹60`, `2k`). A bare number may be a count: `6 me split`.
    marked: bool


class _Reader:
    """Reads amounts off a text's words, numbers and signs."""

    def __init__(self, text: str) -> None:
        self.pieces = list(_PIECE.finditer(text[:_LONGEST]))

    def word(self, at: int) -> str:
        return self.pieces[at][0].lower() if 0 <= at < len(self.pieces) else ""

    def symbol(self, at: int) -> str:
        return "".join(TimeWords(self.word(at)).symbols[:1])

    def touches_next(self, at: int) -> bool:
        return 0 <= at < len(self.pieces) - 1 and self.pieces[at].end() == self.pieces[at + 1].start()

    def is_currency(self, at: int) -> bool:
        return bool(_CURRENCY.fullmatch(self.word(at)))

    def scale(self, at: int) -> int:
        # Apart from its number, `k` is the Hindi `ke`.
        return _SCALES.get(self.word(at), 0) if len(self.word(at)) > 1 or self.touches_next(at - 1) else 0

    def number(self, at: int) -> tuple[Decimal, int] | None:
        """Its value, and the place after it."""
        word, symbol = self.word(at), self.symbol(at)
        if _NUMBER.fullmatch(word):
            return None if word.isdecimal() and len(word) > 9 else (Decimal(word.replace(",", "")), at + 1)
        if symbol in _SHIFTS:
            follows = self.symbol(at + 1) not in _SHIFTS and self.number(at + 1)
            value, after = follows or (Decimal(1), at + 1)
            return max(value + _SHIFTS[symbol], Decimal(0)), after
        if symbol == "do" or symbol.startswith("="):
            # In `de do 500 rs`, the verb is no number: one in words needs its own scale or currency.
            return Decimal(2 if symbol == "do" else symbol[1:]), at + 1
        return (Decimal(1), at) if word in ("sau", "hazar", "hazaar", "सौ", "हज़ार", "हजार") else None

    def amount(self, first: int) -> tuple[Amount, int] | None:
        at = start = first + self.is_currency(first)
        total, last_scale = Decimal(0), 0
        while number := self.number(at):
            value, after = number
            scale = self.scale(after)
            if last_scale and not (0 < scale < last_scale or (not scale and self.is_currency(after))):
                break
            if last_scale and value * (scale or 1) >= last_scale:
                break
            total, at, last_scale = total + value * (scale or 1), after + bool(scale), scale or 1
            if not scale:
                break
        if at == start:
            return None
        opens_next = self.word(at) in ("₹", "rs", "rs.") and self.touches_next(at) and self.number(at + 1)
        at += bool(closed := self.is_currency(at) and not opens_next)
        marked = closed or start > first or last_scale > 1
        in_code = (self.touches_next(first - 1) and self.word(first - 1).isalnum()) or (
            self.touches_next(at - 1) and self.word(at).isalnum()
        )
        is_other = self.word(at) in ("%", "percent") or _NOT_MONEY.fullmatch(self.symbol(at))
        if in_code or (not marked and (is_other or not self.word(start)[0].isdecimal())):
            return None
        paise = int((total * 100).to_integral_value(ROUND_HALF_UP))
        return Amount(self.pieces[first].start(), self.pieces[at - 1].end(), paise, marked), at


def find_amounts(text: str) -> list[Amount]:
    """In order. Never a time, a date, a percentage, a phone number or part of a code."""
    reader, found, at = _Reader(text), [], 0
    while at < len(reader.pieces):
        if read := reader.amount(at):
            found.append(read[0])
        at = read[1] if read else at + 1
    return found
