"""Turns a sentence about money into a row of one-letter symbols, for `payments` to match.

`maine dinner ke 2400 diye, sab mein baant` becomes `Pn.kAG,Pi/`.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from gb.language.stopwords import is_stop_word
from gb.talk.understanding.amounts import find_amounts

#: These stand in for a member's key.
EVERYONE, UNKNOWN = -1, -2

_PERSONS = {
    "n": "m(?:ai|ei?|a|)n?ne|मैंने|मैने",
    "o": "mujh?e|mujh?ko|mer(?:e|)ko|mko|mjhe|मुझे|मुझको",
    "s": "mujh?se|mere?se|मुझसे",
    "k": "mer[aie]|mra|my|mine|मेर[ाीे]",
    "": "i|i['’](?:ve|d)|myself|mujh|मैं",
}
_OWN = "apn[aei]|khud|अपन[ाीे]|खुद"
_OTHER = "(?:us|wo|vo|woh|he|she|him|her|his|(?:him|her)self|उस)"
_OTHERS = "(?:un|unh[eo]|in|them|they|their|tu|ter[aei]|tum|you|उन)"
_ALL = "sa+bh?i?|sb|everyone|everybody|all|group|सब|सभी"
_GLUED = {"ko": "o", "ne": "n", "se": "s", "ka": "k", "ke": "k", "ki": "k", "me": "i", "mein": "i"}
_GLUED |= {"को": "o", "ने": "n", "का": "k", "के": "k", "की": "k", "में": "i"}
_ENDINGS = "|".join(_GLUED)
_COUNTS = "dono|t[ie]+no?n?|cha+ro?n?|pa+n?cho?n?|chhe|two|three|four|five|six|both"
_COUNT_OF = {"do": 2, "bo": 2, "tw": 2, "te": 3, "ti": 3, "th": 3, "fo": 4, "pa": 5, "fi": 5, "si": 6}
#: The first that fits. Hindi's markers, which follow a person, are small letters, and English's capitals.
_SYMBOLS = {
    "&": "aur|or|and|nd|n|plus|&|[+]|और",
    ",": "[,;.।\n]",
    "n": "ne|ने",
    "o": "ko|को",
    "s": "se|से",
    "k": "k[aie]?|['’]s|[:=]|क[ाीे]",
    "w": "sa+th|sth|sang|साथ",
    "i": "mein|mei|m|b(?:ee|i)ch|में|बीच",
    "x": "chh?o[dr]h?(?:ke|kar|kr)?|ala+[vw]a|bina|siva|छोड़\\w*|अलावा",
    "u": "pe|pa?r|u+par|पर|पे",
    "W": "with|w/",
    "F": "for|behalf",
    "B": "between|among(?:st)?|btw?n|b/w|across",
    "X": "but|except|excluding|exclude|without|minus|skip",
    "T": "to",
    "R": "from",
    "Y": "by",
    "G": "d+i+y?[aei]|dy[ae]|de?di(?:y?[ae])?|bhej[aei]|bha?r[aei]|lautay?[aei]|chukay?[aei]|lag(?:ay)?[ae]"
    "|ki?y[ae]|khar[ie]+d[aei]|mang[vw]?ay[aei]|kar[vw]?ay[aei]|da+l[ae]"
    "|(?:dal[vw]|bhar[vw]|ud|khil|pil|l)ay?[aei]|kaa?t[aei]"
    "|दि(?:ए|ये|या)|भेज[ाे]|भर[ाे]|लौटा\\w+|कि(?:ए|या)",
    "g": "paid|payed|sent|gave|lent|loaned|returned|repaid|spent|bought|booked|covered|transferr?ed"
    "|g?pay['’]?e?d|settled|ordered|fronted|cleared|upi['’]?e?d",
    "t": "li?y[aei]|lie|li|लि(?:ए|ये|या)",
    "b": "borrowed|took|got|received|recieved|collected",
    "m": "mil[aei]?|aa?y[ae]|aa|aaga?y[ae]|मिल[ाे]?",
    "d": "den[ae]|देन[ाे]",
    "l": "len[ae]|लेन[ाे]",
    "O": "owes?",
    "U": "udha+ri?|उधार",
    "/": "splitt?(?:ed|ing)?|baa?nt\\w*|baat(?:o|na|de|do)?|divided?|contri|equally|बाँट\\w*|बांट\\w*",
    "e": "each|per|har|apiece|pp|हर",
    "z": "baa?ki|rest|remaining|बाकी",
    "h": "half|aa?dh[aei]|double|twice|आध[ाे]",
    "%": "%|percent|[$€£*×]|dollars?|usd|euros?|aed|refund(?:ed)?|cashback|discount|off|extra|change",
    "!": "na?h?i+n?|nahin|nh|not|never|didn['’]?t|hasn['’]?t|haven['’]?t|wasn['’]?t|don['’]?t|mat|नहीं",
    ">": "\\w*(?:u+n?g[ai]|eg[ai]|enge)|will|i['’]ll|gonna|should|would|if|agar|maybe|shayad"
    "|suppose|can|could|bolo?|keh|kaho|tell|ask|remind|yaad|needs?|chahiye|मांग\\w*|maa?ng(?:[aei]|)|दूंगा|देगा|अगर",
    "?": "kya|kitn[aei]|kis\\w*|kaun|kab|did|who|when|how|what|क्या|कितन[ाे]",
    "q": "taraf|side|card|account|jeb|pocket|तरफ़?",
    "v": "wapa+s|vapa+s|back|वापस",
    "c": "log|logo?n?|janon?|ways?|people|ppl|persons?|head|band[eo]n?|hisso?n?|लोगों",
    "H": "ha?u?mne|we|हमने",
    # They say nothing of who paid whom.
    "": "total|share|hissa|likh\\w*|note|add|kar|kr|karo|kro|hisaa?b|bill|ka?r?do|ka?r?de|de|do|le|lo|us|hum|"
    "pay|bhar|bhej|lauta|chuka|transfer|gpay|upi|paytm|phonepe|cash|kharch[ae]?|rs|barabar|mil(?:ke|kar)",
}
_PATTERNS = [(symbol, regex.compile(words)) for symbol, words in _SYMBOLS.items()]
_PIECE = regex.compile(
    r"[bw]/w?(?!\w)|['’]s\b|[\p{L}\p{M}]+(?:['’](?!s\b)\p{L}+)?|\d+(?:[:/.-]\d+)*|\n|[^\w\s]"
)
#: After one of these, `me` and `main` are the speaker, and not the Hindi "in".
_BEFORE_ME = frozenset("&,gbOWFBXTRY")
_MOST_COUNTED = 30


class Word(NamedTuple):
    """A symbol, with where it was typed. `P` has a member's key, `A` paise, and `C` a number of people."""

    symbol: str
    start: int
    end: int
    value: int = 0


def _pronoun(word: str, earlier: Sequence[Word], speaker: int) -> list[tuple[str, int]]:
    """`uske` is the one other member named so far, and `apne` whoever paid."""
    others = {each.value for each in earlier if each.symbol == "P"} - {speaker, EVERYONE}
    if regex.fullmatch(_OWN, word):
        payers = [a.value for a, b in pairwise(earlier) if a.symbol + b.symbol == "Pn"]
        return [("P", payers[-1] if payers else speaker), ("k", 0)]
    if word in ("us", "in") or not (found := regex.fullmatch(f"(?:({_OTHER})|{_OTHERS})({_ENDINGS})?", word)):
        return []
    person = others.pop() if found[1] and len(others) == 1 else UNKNOWN
    return [("P", person), *([(_GLUED[found[2]], 0)] if found[2] else [])]


def _read(word: str, earlier: Sequence[Word], speaker: int) -> list[tuple[str, int]]:
    before = earlier[-1].symbol if earlier else ""
    if pronoun := _pronoun(word, earlier, speaker):
        return pronoun
    for marker, spellings in _PERSONS.items():
        if regex.fullmatch(spellings, word):
            return [("P", speaker), *((marker, 0),) * bool(marker)]
    if word in ("me", "mai", "main"):
        return [("P", speaker)] if not before or before in _BEFORE_ME else [("i", 0)]
    if found := regex.fullmatch(f"(?:{_ALL})({_ENDINGS})?", word):
        return [("P", EVERYONE), *([(_GLUED[found[1]], 0)] if found[1] else [])]
    if regex.fullmatch(_COUNTS, word):
        return [("C", 6 if word == "chhe" else _COUNT_OF.get(word[:2], 4))]
    if word[0].isdecimal():
        # `60:40` and `1/3` are shares that GB does not work out.
        parts = [int(part) for part in regex.split("[:/-]", word) if part.isdecimal() and len(part) < 7]
        if len(parts) == 2 and parts[0] == parts[1] > _MOST_COUNTED:
            return [("h", 0)] if parts[0] == 50 else [("A", 100 * parts[0]), ("e", 0)]
        return [("%" if len(parts) > 1 and (sum(parts) == 100 or max(parts) < 5) else ".", 0)]
    if (symbol := next((s for s, pattern in _PATTERNS if pattern.fullmatch(word)), None)) is not None:
        # `ke liye` is "for", and not "took".
        return [("f" if symbol == "t" and before == "k" and word[-1] in "eएे" else symbol, 0)] * bool(symbol)
    return [(".", 0)] if word[0].isalpha() and not is_stop_word(word) else []


def symbols(text: str, people: Sequence[tuple[int, int, int]], speaker: int) -> list[Word]:
    """`people` are the members that are named: start, end and key. `.` is any other word that matters."""
    known = [Word("P", *person) for person in people]
    for start, end, paise, marked in find_amounts(text):
        if any(first <= start < last for first, last, _ in people):
            continue
        # A small bare number may count people or pizzas.
        small = not marked and paise <= 100 * _MOST_COUNTED and paise % 100 == 0
        if regex.search(r"(?<![\w/])[-−]$", text[:start]):
            known.append(Word("%", start - 1, start))
        known.append(Word("C", start, end, paise // 100) if small else Word("A", start, end, paise))
    words: list[Word] = []
    at = 0
    for word in [*sorted(known, key=lambda word: word.start), Word("", len(text), len(text))]:
        for piece in _PIECE.finditer(text, at, max(at, word.start)):
            read = _read(piece[0].lower(), words, speaker)
            words += [Word(symbol, *piece.span(), value) for symbol, value in read]
        words.append(word)
        at = word.end
    return words[:-1]
