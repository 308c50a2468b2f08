"""Reads a request's field from words, with the reader for the field's type."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import reduce
from typing import Any, NamedTuple

from gb.core.requests import Field
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, Token, tokenise
from gb.values.items import read_items
from gb.values.names import Name
from gb.values.numbers import Amount, FoundAmount, find_amounts, meaning_of, read_amounts
from gb.values.people import People, Roster
from gb.values.times.reading import read_answer, read_when
from gb.values.times.when import When

_YES = frozenset("haan ha han haa hn hanji yes y yeah yep yup ok okay sure pakka bilkul हाँ हां".split())
_NO = frozenset("nahi nhi nahin nai na no n nope नहीं".split())
#: Words that may stand beside a bare answer, apart from the stop words: `total 900 diye`.
_FILLER = frozenset("total kul diye diya di paid pay baant baanto baat split equally barabar it's".split())
#: Stop words that are no filler, since they turn an answer into its opposite, or into a question.
_DENYING = frozenset("nahi nhi nahin nai mat not wasnt wasn't didnt didn't isnt isn't नहीं मत".split())
_ASKING = frozenset("kaun kon kiska kiske kiski kisko kisne kitna kitne kitni kyu kyun who whose why".split())
_MOST_ANSWER_WORDS = 30


def _is_filler(word: str) -> bool:
    return word in _FILLER or is_stop_word(word)


def _asks_or_denies(tokens: Sequence[Token], values: Sequence[Name | FoundAmount]) -> bool:
    """Whether the words ask something, or deny a value in them. `Neha nahi thi` does; `nahi, Neha` not."""
    after_a_value = (token for token in tokens if values and token.start >= values[0].end)
    return any(token.word in _ASKING for token in tokens) or any(t.word in _DENYING for t in after_a_value)


def says_yes_or_no(text: str) -> bool | None:
    """Return True if a few words say yes, False if they say no, and None otherwise."""
    words = [token.word for token in tokenise(text)]
    if words[:1] and len(words) <= 4 and (words[0] in _YES or words[0] in _NO):
        return words[0] in _YES
    return None


class FieldReader(NamedTuple):
    """Reads values as one speaker means them at one moment."""

    roster: Roster
    said_at: datetime
    #: The names in the sentence, which its pronouns may refer to.
    names: Sequence[Name] = ()

    def read(self, field: Field, texts: list[str]) -> Any:
        """Return the field's value from the stretches of a sentence that have its role, or None."""
        values: list[Any]
        if field.type is People:
            values = [people for text in texts if (people := self.roster.read(text, self.names))]
            if values and not field.many:
                return reduce(People.joined, values)
        elif field.type is When:
            return read_when(" ".join(texts), self.said_at) or None
        elif field.type is Amount:
            values = [amount for text in texts for amount in read_amounts(text)]
        elif field.type is int:
            numbers = (divmod(amount.hundredths, 100) for text in texts for amount in read_amounts(text))
            values = [whole for whole, fraction in numbers if not fraction]
        elif field.type is bool:
            return True
        elif field.many:
            values = [item for text in texts for item in read_items(text, self.roster.engine.terms.roman)]
        else:
            return " ".join(dict.fromkeys(text.strip() for text in texts)) or None
        if field.many:
            return tuple(values) or None
        return values[0] if len(set(values)) == 1 else None

    def read_bare(self, field: Field, text: str) -> Any:
        """Return the field's value if the text is that alone: `kal subah`, `Ravi aur Neha`, `620 rs`."""
        if field.type is str:
            return self.read(field, [text])
        tokens = [token for token in tokenise(text) if token.kind is not Kind.EMOJI]
        if len(tokens) > _MOST_ANSWER_WORDS:
            return None
        if field.type is When:
            return read_answer(text, self.said_at)
        if field.type is bool:
            return says_yes_or_no(text)
        if field.type is People:
            people = self.roster.read(text, self.names, strict=True)
            unclear = tuple(word for word in people.unclear if not _is_filler(word))
            if any(len(self.roster.named(word)) < 2 for word in unclear) or "?" in text:
                return None
            if not people.without and _asks_or_denies(tokens, self.roster.names_in(text)):
                return None
            people = replace(people, unclear=unclear)
            return ((people,) if field.many else people) if people else None
        if _asks_or_denies(tokens, found := find_amounts(text)):
            return None
        others = (t.word for t in tokens if not any(each.start <= t.start < each.end for each in found))
        if self.roster.names_in(text) or not all(_is_filler(word) or meaning_of(word)[0] for word in others):
            return None
        # In `620 kar do`, the verb is no number.
        digits = [each for each in found if text[each.start : each.end].lower() not in ("do", "ek")]
        if 0 < len(digits) < len(found):
            text = text[digits[0].start : digits[0].end]
        return self.read(field, [text])
