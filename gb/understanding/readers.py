"""Chooses the reader for a field by its type."""

from dataclasses import replace
from functools import reduce
from typing import Any

from gb.core.requests import Field
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, tokenise
from gb.understanding.heard import Heard
from gb.values.items import read_items
from gb.values.numbers import Amount, find_amounts, meaning_of, read_amounts
from gb.values.people import People
from gb.values.times.reading import read_answer, read_when
from gb.values.times.when import When

_YES = frozenset(
    [
        "haan",
        "ha",
        "han",
        "haa",
        "hn",
        "hanji",
        "yes",
        "y",
        "yeah",
        "yep",
        "yup",
        "ok",
        "okay",
        "sure",
        "pakka",
        "bilkul",
        "हाँ",
        "हां",
    ]
)
_NO = frozenset(["nahi", "nhi", "nahin", "nai", "na", "no", "n", "nope", "नहीं"])
#: Words that may stand beside a bare answer, apart from the stop words: `total 900 diye`.
_FILLER = frozenset(
    [
        "total",
        "kul",
        "diye",
        "diya",
        "di",
        "paid",
        "pay",
        "baant",
        "baanto",
        "baat",
        "split",
        "equally",
        "barabar",
        "it's",
    ]
)
_MOST_ANSWER_WORDS = 30


def read_field(heard: Heard, field: Field, texts: list[str]) -> Any:
    """The field's value, from the stretches of the sentence that have its role. None if they give none."""
    values: list[Any]
    if field.type is People:
        values = [people for text in texts if (people := heard.roster.read(text, heard.names))]
        if values and not field.many:
            return reduce(People.joined, values)
    elif field.type is When:
        return read_when(" ".join(texts), heard.said_at) or None
    elif field.type is Amount:
        values = [amount for text in texts for amount in read_amounts(text)]
    elif field.type is int:
        numbers = (divmod(amount.hundredths, 100) for text in texts for amount in read_amounts(text))
        values = [whole for whole, fraction in numbers if not fraction]
    elif field.type is bool:
        return True
    elif field.many:
        values = [item for text in texts for item in read_items(text, heard.roster.engine.terms.roman)]
    else:
        return " ".join(dict.fromkeys(text.strip() for text in texts)) or None
    if field.many:
        return tuple(values) or None
    return values[0] if len(set(values)) == 1 else None


def _is_filler(word: str) -> bool:
    return word in _FILLER or is_stop_word(word)


def says_yes_or_no(text: str) -> bool | None:
    """Whether a few words say yes, or no; None if neither."""
    words = [token.word for token in tokenise(text)]
    if words[:1] and len(words) <= 4 and (words[0] in _YES or words[0] in _NO):
        return words[0] in _YES
    return None


def read_bare(heard: Heard, field: Field, text: str) -> Any:
    """The field's value, if the text is that and nothing else: `kal subah`, `Ravi aur Neha`, `620 rs`."""
    tokens = [token for token in tokenise(text) if token.kind is not Kind.EMOJI]
    if field.type is str:
        return read_field(heard, field, [text])
    if len(tokens) > _MOST_ANSWER_WORDS:
        return None
    if field.type is When:
        return read_answer(text, heard.said_at)
    if field.type is bool:
        return says_yes_or_no(text)
    if field.type is People:
        people = heard.roster.read(text, heard.names, strict=True)
        unclear = tuple(word for word in people.unclear if not _is_filler(word))
        if any(len(heard.roster.named(word)) < 2 for word in unclear) or "?" in text:
            return None
        people = replace(people, unclear=unclear)
        return ((people,) if field.many else people) if people else None
    found = find_amounts(text)
    others = (t.word for t in tokens if not any(each.start <= t.start < each.end for each in found))
    if heard.roster.names_in(text) or not all(_is_filler(word) or meaning_of(word)[0] for word in others):
        return None
    # In `620 kar do`, the verb is no number.
    digits = [each for each in found if text[each.start : each.end].lower() not in ("do", "ek")] or found
    return read_field(
        heard, field, [text if len(digits) == len(found) else text[digits[0].start : digits[0].end]]
    )
