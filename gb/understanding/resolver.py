"""Fills a request's fields from a sentence, and notices anything said that the request would lose."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from gb.core.requests import Caution, Field, Missing, Request, Wording, fields_of
from gb.core.wording import shorten
from gb.language.intents.features import MEMBER
from gb.understanding import tagger
from gb.understanding.heard import Heard
from gb.understanding.tagger import IGNORE, NO_ROLE, Span
from gb.values.circles import CircleKey
from gb.values.numbers import Amount
from gb.values.people import People
from gb.values.times.periods import Period, find_period
from gb.values.times.when import When

R = TypeVar("R", bound=Request, covariant=True)

#: The classes of word that must have a role, and the types of field that could have been meant by each.
_MUST_HAVE_A_ROLE: dict[str, tuple[type, ...]] = {
    MEMBER: (People,),
    "number": (Amount, When),
    **dict.fromkeys(("weekday", "month", "near day"), (When,)),
}
#: Under this probability, the role of a member or an amount is only a guess.
_SURE_OF_ROLE = 0.65
#: A text of so many words takes in the rest of its clause, unless the tagger is this sure that it ends.
_LONG_TEXT, _SURE_OF_ENDING = 3, 0.9
_QUESTIONS = {
    People: "Kaun-kaun hain, sabke naam batao.",
    Amount: "Kul kitne rupaye likhun?",
    When: "Poora time batao.",
}


class Reading(NamedTuple, Generic[R]):
    """A request, and what GB must ask before carrying it out, if anything."""

    request: R
    doubt: Missing | None


def spans_of(heard: Heard, intent: str) -> list[Span]:
    return tagger.tag(intent, heard.text, heard.words, heard.guess_of(intent).variant)


def subject_of(heard: Heard) -> str:
    """The words that have the role `subject` under the likeliest intent."""
    spans = spans_of(heard, heard.guess.intent)
    return " ".join(heard.text[span.start : span.end] for span in spans if span.role == "subject")


def _value(heard: Heard, intent: str, field: Field, spans: Sequence[Span]) -> Any:
    if field.type is Literal:
        return next((name for name, _ in heard.guess_of(intent).variants if name in field.variants), None)
    if field.type is Wording:
        return heard.text
    if field.type is CircleKey:
        return next((mentioned.circle.key for mentioned in heard.reader.roster.circles_in(heard.text)), None)
    if field.type is Period:
        # A subject names no period: `kal pakka kaun bolta hai`.
        rest = " ".join(heard.text[span.start : span.end] for span in spans if span.role != "subject")
        return (period := find_period(rest if spans else heard.text)) and period.name
    if field.type is People and not field.many and field.name not in tagger.roles_of(intent):
        return heard.reader.roster.find(heard.text, heard.names)
    own = [span for span in spans if span.role == field.name]
    texts = [f"{span.qualifier} {heard.text[span.start : span.end]}".lstrip() for span in own]
    return heard.reader.read(field, texts) if texts else None


def _unexplained(heard: Heard, kind: type[Request], spans: Sequence[Span]) -> tuple[Field, str] | None:
    """Find a member, number or time with no sure role. Return the field that it may be for, and the word."""
    fields = [field for field in fields_of(kind).values() if field.name in tagger.roles_of(kind.intent)]
    if any(field.type is Amount for field in fields):
        # The day of a payment changes nobody's balance.
        fields = [field for field in fields if field.type is not When]
    decisive = {IGNORE, *(field.name for field in fields if field.type in (People, Amount))}
    for word, word_class in zip(heard.words, tagger.word_classes(heard.text, heard.words), strict=True):
        span = next(span for span in spans if span.start <= word.start < span.end)
        typed = heard.text[word.start : word.end]
        # A number in words is too often another word: `kar do`.
        is_value = word_class != "number" or typed[0].isdecimal()
        is_shaky = span.certainty < _SURE_OF_ROLE and span.role in decisive
        if is_value and (span.role == NO_ROLE or is_shaky):
            types = _MUST_HAVE_A_ROLE.get(word_class, ())
            if field := next((field for each in types for field in fields if field.type is each), None):
                return field, typed
    return None


def _with_whole_texts(heard: Heard, kind: type[Request], spans: Sequence[Span]) -> list[Span]:
    """Lengthen any text that may have been cut short. A few words too many cost less than lost ones."""
    texts = {field.name for field in fields_of(kind).values() if field.type is str and not field.many}
    whole = list(spans[:1])
    for span in spans[1:]:
        last = whole[-1]
        is_long_text = last.role in texts and len(heard.text[last.start : last.end].split()) >= _LONG_TEXT
        may_go_on = span.role == NO_ROLE and span.certainty < _SURE_OF_ENDING
        if is_long_text and may_go_on and heard.text[last.end : span.start].isspace():
            whole[-1] = last._replace(end=span.end)
        else:
            whole.append(span)
    return whole


def resolve(heard: Heard, kind: type[R], spans: Sequence[Span] | None = None) -> Reading[R]:
    """Read the sentence as this kind of request. `spans` are its roles, if not the tagger's."""
    spans = spans_of(heard, kind.intent) if spans is None else spans
    if kind.caution is Caution.OVERWRITES:
        spans = [span for span in spans if span.certainty >= _SURE_OF_ROLE]
    elif kind.caution is Caution.COSTLY:
        spans = _with_whole_texts(heard, kind, spans)
    values = {name: _value(heard, kind.intent, field, spans) for name, field in fields_of(kind).items()}
    values = {name: value for name, value in values.items() if value}
    if kind.caution is Caution.COSTLY and spans and (found := _unexplained(heard, kind, spans)):
        field, typed = found
        values.pop(field.name, None)
        question = f"“{shorten(typed, 30)}” yahan kis liye hai, samjha nahi. {_QUESTIONS[field.type]}"
        return Reading(kind(**values), Missing(field.name, question))
    return Reading(kind(**values), None)
