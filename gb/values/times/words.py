"""A text as a row of symbols, one a word, so that one pattern serves every spelling and script."""

import re
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gb.shipped import read_lines
from gb.values.numbers import by_spelling, fold, meaning_of

#: One word of a time: `kal`, `6:30`, `p.m.`, `'27`, `1,5` before `ghanta`, or a phrase such as `o clock`.
_WORD = re.compile(
    r"""https?://\S+ | @\w*[a-z]\w* | [ap](?:\s?\.\s?|\s)m\b\.? | \d+(?:,\d{3})+ | \d{10,}
    | (?<![\w'’])['’][2-4]\d\b(?!['’]) | \b[0-3],5(?=\s?(?:gh|h|घ))
    | \b(?:aa?s[\s-]paa?s | o\sclock | aa?ne\swaa?le | early\smorning | din\sme(?:in)?\sek\sbaa?r)\b
    | \d{1,9}(?:(?:\s:\s|[:./-])\d{1,4}){0,2}
    | (?:[^\W\d_]|[\u0900-\u0963\u200c\u200d])+(?:['’][a-z]+)? | [@&]""",
    re.VERBOSE | re.IGNORECASE,
)
#: Symbols whose long spellings are far from any other word, so that a slip is safe to mend: `d2`, `m9`.
_MENDED = re.compile(r"d\d|m\d+|\+1|dila|afternoon")
_MENDED_LENGTH = 7
_CLOCK_LETTERS = {"a": "am", "p": "pm", "b": "baje"}
_FRACTIONS = {"0.25": "sawa", "0.5": "sadhe", "-0.25": "paune", "1/2": "half", "1/4": "quarter"}
_SHORT_WORDS = {"h": "is", "m": "me", "s": "?", "d": "?"}


@cache
def _sections() -> dict[str, dict[str, list[str]]]:
    """Under each heading of time_words.txt, the spellings of each symbol."""
    sections: dict[str, dict[str, list[str]]] = {}
    for line in read_lines("values/time_words.txt"):
        if line.startswith("["):
            section = sections[line.strip("[]")] = {}
        else:
            symbol, *spellings = line.split()
            section[symbol] = spellings
    return sections


def is_filler(symbol: str) -> bool:
    """Whether a word may stand in a time without changing it: `ko`, `at`, `please`."""
    return symbol in _sections()["filler"]


def is_foreign(symbol: str) -> bool:
    """Whether a word is neither filler nor part of any time that GB can read."""
    return symbol == "?" or symbol in _sections()["foreign"]


@cache
def _lexicon() -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """Symbols by exact spelling, by folded spelling, and by the spellings that may be mistyped."""
    rows = (row for section in _sections().values() for row in section.items())
    exact, folded = by_spelling([(word, symbol) for symbol, spellings in rows for word in spellings])
    long = {word: s for word, s in exact.items() if len(word) >= _MENDED_LENGTH and _MENDED.fullmatch(s)}
    return exact, folded, long


def _number_symbol(word: str) -> str:
    table, meaning = meaning_of(word)
    if table == "number":
        return f"={meaning}"
    return "hundred" if table == "scale" and len(word) > 2 else _FRACTIONS.get(meaning, "")


def symbol_of(word: str) -> str:
    """The symbol for one lower-case word; `?` if it has none."""
    if word.isdecimal() and len(word) > 9:
        return "?"  # a phone number
    if word[0] in "'’":
        return f"#20{word[1:]}"
    if word[0].isdecimal():
        word = f"{word[0]}.5" if word[1:] == ",5" else word
        return "#" + "".join(str(int(c)) if c.isdecimal() else c for c in word if not c.isspace())
    exact, folded, long = _lexicon()
    word = "".join(word.replace("-", "").split())
    if symbol := exact.get(word) or _number_symbol(word) or folded.get(fold(word)):
        return symbol
    near = len(word) >= _MENDED_LENGTH and process.extractOne(
        word, list(long), scorer=OSA.distance, score_cutoff=1
    )
    return long[near[0]] if near else "?"


def row(symbols: list[str]) -> str:
    return "".join(f"{symbol} " for symbol in symbols)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compile a pattern of symbols, such as `m\\d+ ` for any month. It matches only from a symbol's start."""
    return re.compile(rf"(?<!\S)(?:{pattern})")


class TimeWords:
    """A text's words as symbols. Patterns see each with a space after it, and `?` if it is unknown.

    Digits are `#12` or `#6:30`, and number words `=12`. The rest are named in data/values/time_words.txt.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [match.span() for match in _WORD.finditer(text)]
        self.symbols = [symbol_of(text[start:end].lower()) for start, end in self.spans]
        for at, (start, end) in enumerate(self.spans):
            word = text[start:end].lower()
            if end - start == 1:
                self._settle_letter(at, word, glued=text[start - 1 : start].isdecimal())
            elif word == "date" and self._follows(at, r"#\d\d? |th "):
                self.symbols[at] = "date"  # "5 date ko", and not "date pe jana"
        # "Hr mhine" is every month, and "2 hr" two hours.
        for places in self.find_all(
            r"hour (?:(?:[#=]\S+ )?(?:minute|hour|day|week|month|year) |d\d |daily )"
        ):
            is_counted = self._follows(places[0], r"[#=]\S+ |a |half |do ")
            if self.typed(places[:1]).lower() == "hr" and not is_counted:
                self.symbols[places[0]] = "every"
        # "Ghante bhar me" is in one hour.
        for places in self.find_all(r"(?<!\d )(?:minute|hour|week|month) \? (?=me |after )"):
            if self.typed(places[1:]).lower() in ("bhar", "bhr", "भर"):
                self.symbols[places.start : places.stop] = ["=1", self.symbols[places.start]]

    def _follows(self, at: int, pattern: str) -> bool:
        """Whether the one or two symbols before this place match a pattern."""
        return bool(compiled(f"(?:{pattern})$").search(row(self.symbols[max(at - 2, 0) : at])))

    def _settle_letter(self, at: int, letter: str, glued: bool) -> None:
        """Read a lone letter by its context: the `m` of `20 m` is minutes, and that of `20 min m` "mein"."""
        if glued and letter in _CLOCK_LETTERS and self._follows(at, r"(?:at|[+d]\d|daily) #\S+ "):
            self.symbols[at] = _CLOCK_LETTERS[letter]
        elif letter in _SHORT_WORDS and not self._follows(at, r"[#=][\d.]+ "):
            self.symbols[at] = _SHORT_WORDS[letter]

    def find(self, pattern: str) -> re.Match[str] | None:
        return compiled(pattern).search(row(self.symbols))

    def find_all(self, pattern: str) -> list[range]:
        """The places of each match."""
        return [self.places(match) for match in compiled(pattern).finditer(row(self.symbols))]

    def places(self, match: re.Match[str]) -> range:
        return range(*(match.string.count(" ", 0, at) for at in match.span()))

    def typed(self, places: range) -> str:
        return self.text[self.spans[places[0]][0] : self.spans[places[-1]][1]]
