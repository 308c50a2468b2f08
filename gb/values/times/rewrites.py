"""Brings the many ways of saying one thing to one, so that the grammar needs fewer rules.

The tables map a pattern of symbols to its replacement, and are applied in order. `o15` is the 15th.
"""

import re

from gb.values.times.lengths import UNIT
from gb.values.times.words import TimeWords, compiled, row

PART = r"(?:morning|afternoon|evening|night) "
#: What follows the number of a clock: `6 baje`, `6 pm`.
OCLOCK = r"(?:baje|am|pm) "
#: The `30` of `7 30`. `10 11 baje` is a rough hour, and has none.
MINUTES = r"(?!.1[0-2] baje )(?:#[0-5]\d|=[1-5]\d) "
_SMALL = r"[#=](\d\d?) "
_NO_HOUR = rf"(?!{OCLOCK}|bajkar |bajne |past |{UNIT})"
_CLOCK_FOLLOWS = rf"(?=.*(?:{OCLOCK}|:\d\d |at [#=]))"
_NO_CLOCK_BEFORE = r"(?<![=#]\d )(?<![=#]\d\d )(?<!ning )(?<!noon )(?<!night )(?<!sawa )(?<!sadhe |paune )"
_ANY_CLOCK = rf"([#=][\d:]+ (?:{OCLOCK})*)"
_DOTTED = rf"#(\d\d?)[.-](0?[1-9]|1[0-2]) {_NO_HOUR}"
#: `mondays`, `weekends`, `evenings`
_PLURAL = re.compile(r"(?i).*(?:[^k]day|weekend|ning|night)s")

_NUMBERS = {
    # `do` as two: `do baje`
    rf"do (?=baje |bajkar |bajne |=3 |m\d|date |ko |pe |{UNIT})": "=2 ",
    # `do` as an hour: `sawa do`
    rf"(sawa |sadhe |paune |[+d]\d |{PART})do ": r"\1=2 ",
    # `sat` as seven: `sat baje`
    rf"(sawa |sadhe |paune )maybe5 |maybe5 (?=baje |{UNIT})": r"\1=7 ",
    # `second` after a month: `may second`
    r"((?:m\d+|the) (?:=20 )?)second ": r"\1o2 ",
    # `second` before a month: `second of may`
    r"second (?=of |m\d|d\d|day |week )": "o2 ",
    # Tens and units: `twenty five`
    r"=([2-5])0 ([=o])([1-9]) (?!baje )": r"\2\1\3 ",
    # A half in digits: `1/2 ghanta`
    rf"#1/2 (?={UNIT})": "half ",
    # An ordinal: `15 tareekh`
    r"[#=o](\d\d?) (?:th date |th |date )": r"o\1 ",
}
_CLOCKS = {
    # The T of an ISO stamp: `2027-01-05T17:30`
    r"(#\d{4}-\S+ )\? (?=#\d\d:)": r"\1",
    # Seconds: `17:30:15`
    r"(#\d\d?:\d\d):[0-5]\d ": r"\1 ",
    # No colon: `730 baje`
    rf"#(\d\d?)([0-5]\d) (?={OCLOCK})": r"#\1:\2 ",
    # No colon, after `at`: `at 2130`
    rf"at #([0-2]?\d)([0-5]\d) (?:hour |(?!{UNIT}))": r"#\1:\2 ",
    # Military hours: `1730 hrs`
    r"(?<!in )(?<!then )(?<!every )#([0-2]\d)([0-5]\d) hour (?!after |from )": r"#\1:\2 ",
    # A range with a dash: `5-6 baje`
    rf"#(\d\d?)-(\d\d?) (?={OCLOCK})": r"#\1 through #\2 ",
    # An English range: `between 5 and 6`
    rf"(?:between|from) {_ANY_CLOCK}(?:and|to|until) ": r"\1through ",
    # A Hindi range: `5 se 6 baje ke beech`
    rf"{_ANY_CLOCK}(?:se|and) {_ANY_CLOCK}(?:ka )?(?:between|until) ": r"\1through \2",
    # The end of the day: `end of day`
    r"end of (?:the )?day ": "eod ",
    # Midnight: `aadhi raat`
    r"half night ": "midnight ",
    # Daytime: `din me 2 baje`
    r"(?<![#=]\d )(?<!\d\d )(?<!every )day (?:me|ka) (?=[#=]|sawa|sadhe|paune)": "afternoon ",
    # Late in a part of the day: `late night`
    rf"later (?={PART}|tonight )": "",
    # Minutes with no unit: `in 10`
    r"^(in [#=]\d?[05] )$|(hour #[1-5]\d )$": r"\1\2minute ",
}
_DAYS = {
    # `mon` and `sat`: `sat 5pm`
    r"maybe([05]) ": r"d\1 ",
    # `sun`, where it is not Hindi for listen: `next sun`
    rf"((?:every|next|this|on|and|to|d\d) )maybe6 |maybe6 (?=ko |at |{PART}|#\S+ (?:[ap]m |m\d))": r"\1d6 ",
    # The day after: `day after tomorrow`
    r"(?<![\da] )day then (?:\+1 |(?![do]\d|the ))": "+2 ",
    # The day before: `the day before`
    r"the (day|week) before ": r"a \1 before ",
    # A needless `din`: `somvar ke din`
    r"(?:ka|wala) day ": "",
    # A dotted date after `on`: `on 15.10`
    rf"on (?:the )?{_DOTTED}": r"#\1/\2 ",
    # A dotted date before a clock: `15.10 ko 6 baje`
    rf"{_DOTTED}{_CLOCK_FOLLOWS}": r"#\1/\2 ",
    # A dotted date whose month is no round minute: `15.08`
    rf"(?<!at )#(\d\d?)\.(0[1-46-9]|1[12]) {_NO_HOUR}": r"#\1/\2 ",
    # A number after `on`, `the` or `month`: `on the 20`
    rf"(on |the |month (?:ka )?){_SMALL}{_NO_HOUR}(?!{MINUTES}{OCLOCK})": r"\1o\2 ",
    # A number before `ko`, or before `at` and a clock: `15 ko`
    rf"{_NO_CLOCK_BEFORE}{_SMALL}(?=ko |at [#=])": r"o\1 ",
    # A number beside a weekday, before a clock: `sunday 10 17:00`
    rf"(?:(d\d ){_SMALL}(?!{MINUTES})(?=[#=]|{PART})|^{_SMALL}(d\d )){_CLOCK_FOLLOWS}": r"\1\4the o\2\3 ",
    # This week or month, beside a day that says it all: `is hafte shanivar`
    r"this (?:week|month|year) (?=.*[dom]\d)|([dom]\d+ (?:of )?)this (?:week|month|year) ": r"\1",
}
_REPEATS = {
    # Daily: `har roz`
    r"(?:every )?daily ": "every day ",
    # Other adverbs: `weekly`
    r"(hour|week|month|year)ly ": r"every \1 ",
    # Once in a unit: `once a week`
    rf"once (?:in )?(?:a |every )(?=[#=]|{UNIT})": "every ",
    # Every other one: `alternate days`
    r"(?:every )?alternate (?:every )?": "every other ",
    # Skipping one: `ek din chhod ke`
    rf"(?:every (?:day )?)?(?:[#=]1 )+({UNIT})(?:leave kar? |skipping )": r"every other \1",
    # Every other unit: `har dusre din`
    rf"every other (?={UNIT})": "every =2 ",
    # Every nth unit: `every third day`
    rf"every o(\d+) (?={UNIT})": r"every =\1 ",
}


def simplified(words: TimeWords) -> str:
    """The words' symbols after the rewrites, each with a space after it."""
    typed = (words.text[start:end] for start, end in words.spans)
    symbols = row(
        [f"every {s}" if _PLURAL.fullmatch(word) else s for word, s in zip(typed, words.symbols, strict=True)]
    )
    for pattern, replacement in (_NUMBERS | _CLOCKS | _DAYS | _REPEATS).items():
        symbols = compiled(pattern).sub(replacement, symbols)
    return symbols
