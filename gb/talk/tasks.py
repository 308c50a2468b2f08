"""Intents and slots: turns a plain-language request into the command that it stands for."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gb.talk import facts
from gb.talk.meanings import GRAMMAR, Meanings, Wording

_VIEWS = (
    "cloud",
    "emoji",
    "sites",
    "links",
    "corrections",
    "quotes",
    "words",
    "activity",
    "trend",
    "mix",
    "messages",
)
_UNITS = {"DAY": "d", "WEEK": "w", "MONTH": "m", "YEAR": "y"}
_TIME = (*_UNITS, "TODAY", "YESTERDAY", "LAST")
#: A question with one of these in it is none for an encyclopedia.
_PERSONAL = {"MY", "YOU", "THIS", "ME", "SMALL", "WHY", "WHAT", "WHO", "NOT", "TODAY", "YESTERDAY", "MOST"}
# Only a note can be long. Past this, a text is talk that happens to hold a task's words.
_LONGEST = 16
_OPERATIONS = (
    {"+": operator.add, "-": operator.sub}
    | dict.fromkeys("*x×", operator.mul)
    | dict.fromkeys("/÷", operator.truediv)
)
# One operation on two small numbers, with no other number or sign in the text.
_SUM = re.compile(r"^[^\d(-]*(\d{1,6}(?:\.\d{1,4})?) ?([-+*x×/÷]) ?(\d{1,6}(?:\.\d{1,4})?)[^\d%]*$")


class Task(NamedTuple):
    intent: str
    confidence: float
    #: The command's arguments, or what is asked about.
    args: str = ""
    #: A note's value, or whose statistic is wanted.
    value: str = ""


def _period(w: Wording) -> str:
    for meaning, unit in _UNITS.items():
        if (at := w.find(meaning)) is not None:
            count = w.tokens[at - 1].word if at else ""
            return (count if count.isdecimal() else "1") + unit
    return "aaj" if w.has("TODAY") else "kal" if w.has("YESTERDAY") else ""


def _owner(w: Wording) -> str:
    """`Ravi` in "Ravi ka", "Ravi's" and "about Ravi"."""
    if w.has("MY"):
        return "me"
    if (at := w.find("OF")) is not None:
        return w.slice(0, at, *GRAMMAR, *_TIME, "THIS", "ME")
    if (at := w.find("ABOUT")) is not None:
        return w.slice(at + 1, len(w), *GRAMMAR)
    return next(
        (t.text[:-2] for t, m in zip(w.tokens, w.meanings, strict=True) if t.word.endswith("'s") and not m),
        "",
    )


def _object(w: Wording, verb: int, *trim: str) -> str:
    """What a verb acts on: it comes first in Hindi, and last in English."""
    trim = (*GRAMMAR, *trim)
    return w.slice(verb + 1, len(w), *trim) or w.slice(0, verb, *trim)


def _swearing(w: Wording) -> Iterator[Task]:
    if w.has("UNSUPPORTED") and w.has("GAALI", "SWEAR", *_VIEWS) and w.has("MOST", "WHO", "HOWMANY"):
        yield Task("unsupported", 0.96)
    elif w.has("LEADERBOARD") or (w.has("GAALI", "SWEAR") and w.has("MOST", "WHO", "HOWMANY")):
        yield Task("leaderboard", 0.95, _period(w))
    elif w.has("GAALI") and w.has("STATS"):
        yield Task("stats", 0.95, f"gaali {_period(w)}", _owner(w))
    elif w.has("NOT", "WHY", "WHAT", "WAS"):
        return
    elif (verb := w.find("ROAST")) is not None and not w.has("ME", "MY") and (target := _object(w, verb)):
        yield Task("insult", 0.92, target)
    elif (verb := w.find("SWEAR")) is not None and w.skip(0, "FILLER", "YOU") >= verb:
        yield Task("insult", 0.92, _object(w, verb))
    elif w.has("SWEAR", "GAALI") and w.has("GIVE", "SHOW", "AUX", "KO"):
        skipped = (*GRAMMAR, "GAALI", "SWEAR", "GIVE")
        ko, to = w.find("KO"), w.find("TO")
        target = w.slice(0, ko, *skipped) if ko else w.slice(to, len(w), *skipped) if to else ""
        pronoun = [t.word for at, t in enumerate(w.tokens) if w.at(at, "THIS", "ME")]
        yield Task("insult", 0.95, target or "".join(pronoun[:1]))


def _statistics(w: Wording) -> Iterator[Task]:
    view = next((view for view in _VIEWS if w.has(view)), None)
    asks = w.has("MOST", "STATS") or (w.has("HOWMANY") and view != "mix")
    if w.has("WRAPPED"):
        yield Task("wrapped", 0.93)
    elif view and (
        asks or view in ("cloud", "trend") or (view in ("activity", "quotes") and w.has("WHO", "ASK", "SHOW"))
    ):
        view = "messages" if view == "activity" and w.has("WHO") else view
        yield Task("stats", 0.93, f"{view} {_period(w)}", _owner(w))
    elif (
        w.has("STATS", "CARD")
        and not w.content("STATS", "CARD", "MY", "ME", "THIS", *_TIME)[2:]
        and not w.has("ATTRIBUTE")
    ):
        if owner := _owner(w):
            yield Task("me", 0.93, _period(w), owner)
        elif w.has("STATS"):
            yield Task("stats", 0.93, _period(w))


def _others(w: Wording) -> Iterator[Task]:
    if (at := w.find("INCIDENT")) is not None and not w.has("NOT"):
        if w.at(at + 1, "ADD") or w.at(at - 1, "ADD"):
            end = w.tokens[w.skip(at + 1, "ADD", "AUX") - 1].end
            yield Task("incident", 0.95, "add " + w.text[end:].lstrip(" ,:"))
        elif w.has("SHOW", "RECALL") or len(w) <= 3:
            yield Task("incident", 0.93, _owner(w))
    if (at := w.find("SEARCH")) is not None and (query := _object(w, at, "ME")):
        yield Task("search", 0.85, query)
    if (at := w.find("LEARN")) is not None and not w.has("WHAT", "WHY", "WAS", "NOT", "ME", "YOU"):
        term = _object(w, at, "ABOUT")
        if term and (w.has("ABOUT") or len(term.split()) <= 2):
            yield Task("learn", 0.82, term)
    if w.has("ROMAN") and len(w.content("ROMAN", "THIS", "SAVE")) == 0:
        yield Task("roman", 0.93)
    if (
        w.has("CORRECT", "corrections")
        and w.has("NOT")
        and not w.content("CORRECT", "corrections", "NOT", "ME", "MY", "YOU")
    ):
        yield Task("chup", 0.93, "on")
    if w.has("WHAT") and w.has("CAN") and w.has("DO") and not w.has("ME") and len(w) <= 7:
        yield Task("help", 0.93)
    if w.has("FORGET") and ((w.has("MY") and w.has("DATA")) or (w.has("ME") and len(w) <= 3)):
        yield Task("forgetme", 0.96)
    if (w.has("NOTES") and not w.content("NOTES", "MY", "THIS", "YOU")) or (
        w.has("WHAT") and w.has("YAAD", "REMEMBER") and not w.content("YOU", "REMEMBER")
    ):
        yield Task("notes", 0.93)
    for intent in ("help", "settings", "privacy", "undo"):
        if w.has(intent.upper()) and not w.content(intent.upper(), "ME"):
            yield Task(intent, 0.93)


def _questions(w: Wording) -> Iterator[Task]:
    """The same words may ask for a note or for Wikipedia. Whoever has the notes decides."""
    if w.has("FORGET") and not w.has("NOT", "WHY", "FORGOT"):
        if named := w.content("FORGET", "THIS", "NOTES", "SAVE"):
            yield Task("forget", 0.94, " ".join(token.text for token in named))
        return
    about = " ".join(
        token.text for token in w.content("ME", "WHO", "HOWMANY", "REMEMBER", "YOU", "FORGET", "FORGOT")
    )
    asks = (
        w.has("FORGOT", "WHAT", "ASK", "WHO", "HOWMANY", "SHOW", "RECALL", "YAAD", "REMEMBER")
        or "?" in w.text
    )
    if about and not (w.has("YOU") and not w.has("REMEMBER", "YAAD", "CAN")):
        yield Task("recall", 0.94 if asks else 0.8, about)
        if asks and w.has("ATTRIBUTE") and len(about.split()) > 1:
            yield Task("unknown note", 0.7)
            return
    word = w.find("WHAT", "WHO")
    defines = w.has("MEANING") or (
        word is not None and (w.at(word + 1, "IS", "WAS") or "'" in w.tokens[word].word)
    )
    if defines or (w.has("ABOUT") and w.has("SHOW", "WHAT")):
        term = w.slice(0, len(w), *GRAMMAR, "WHO", "ABOUT", "MEANING", "ME")
        inside = [m for t, m in zip(w.tokens, w.meanings, strict=True) if t.text in term.split()]
        # "who is coming tonight"
        doing = w.has("WHO") and re.match(r"[a-z]+ing\b", term)
        if (
            term
            and not doing
            and len(term.split()) <= 4
            and not any(_PERSONAL & meanings for meanings in inside)
        ):
            # Wikipedia knows "capital of India", not "India ka capital".
            yield Task("define", 0.75, re.sub(r"(.+) k[aie] (.+)", r"\2 of \1", term))


def _arithmetic(w: Wording) -> Iterator[Task]:
    if (match := _SUM.match(w.text)) and not any(
        t.word.isalpha() and t.word != "x" for t in w.content("HOWMANY")
    ):
        left, sign, right = match.groups()
        if sign not in "/÷" or float(right):
            result = _OPERATIONS[sign](float(left), float(right))
            yield Task("sum", 0.9, f"{left} {sign} {right} = {result:.12g}")


_READERS: tuple[Callable[[Wording], Iterator[Task]], ...] = (
    _arithmetic,
    _swearing,
    _statistics,
    _others,
    _questions,
)


def read(text: str, meanings: Meanings) -> list[Task]:
    """Every task that the text may ask for."""
    wording = Wording(text, meanings)
    if (body := facts.body(wording)) is not None:
        # Surer than a reminder, since a note may well hold a time.
        return [Task("remember", 0.97, *facts.split(body, meanings))]
    return [task for reader in _READERS for task in reader(wording)] if 0 < len(wording) <= _LONGEST else []
