"""Finds members' names in a sentence.

Many names are also words, and the commoner the word, the more the sentence must show that it is a name:
`khushi kahan hai` and `Will ko bolo` name someone, while `bahut khushi hui` and `will it rain` do not.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gb.language.engine import Engine
from gb.language.names import Fit, Match, NameIndex
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, Token, tokenise
from gb.store.chats import Chat
from gb.store.members import Member, Members

_PRONOUNS = frozenset({"me", "mujhe", "mujhko", "myself", "mereko", "mera", "meri"})
_MOST_WORDS = 60
_LONGEST_NAME = 4
#: Uses in a billion words, from which a name may be a word, and from which it mostly is one.
_ALSO_A_WORD, _MOSTLY_A_WORD = 10_000, 200_000
_NOT_NAMES = (Kind.LINK, Kind.EMAIL, Kind.CODE, Kind.HASHTAG)
#: Typed with no space after a name: `ravis`, `raviko`.
_GLUED = ("s", "ko", "ne", "ji", "bhai")
_PARTICLES = {"ne": "ne", "ko": "ko", "ने": "ne", "को": "ko"}
_AFTER_A_NOUN = frozenset({"ka", "ki", "ke", "k", "se", "का", "की", "के", "से", "vs"})
_BEFORE_A_PERSON = frozenset({"roast", "remind", "ask", "tell", "about", "mimic", "vs", "did", "does"})
_BEFORE_A_WORD = frozenset(
    {"a", "an", "the", "so", "very", "too", "i", "my", "bahut", "bohot", "badi", "koi"}
)
_AFTER_A_WORD = frozenset({"hui", "hua", "hogi", "hoti", "mili", "birthday", "diwali", "holi"})


class Name(NamedTuple):
    """A name as it was typed, and who may be meant."""

    start: int
    end: int
    typed: str
    #: Several if it is ambiguous.
    members: list[Member]
    #: "ne" if they did it, and "ko" if it was done to them, by the word that follows.
    particle: str = ""


def find_names(
    chat: Chat, engine: Engine, text: str, picked: Mapping[str, Member], *, sure: bool = False
) -> list[Name]:
    """The names in order, without GB's. `picked` are those that the sender's app marked.

    With `sure`, the text is known to name people, so a name counts even if it is also a word.
    """
    members = Members(chat)
    index, tokens = members.index(), tokenise(text)[:_MOST_WORDS]
    names: list[Name] = []
    done = 0
    for at, token in enumerate(tokens):
        if token.start < done or token.kind in _NOT_NAMES:
            continue
        ends = {each.end for each in tokens[at:]} if picked else ()
        whole = (name for name in picked if token.start + len(name) in ends)
        if typed := next((name for name in whole if text.startswith(name, token.start)), ""):
            people = [picked[typed]]
        elif found := _phrase(index, engine, text, tokens, at) or _word(
            index, engine, text, tokens, at, sure
        ):
            typed, people = found[0], members.matching(found[1])
        else:
            continue
        done = token.start + len(typed)
        if people := [member for member in people if not member.is_gb]:
            following = "".join(text[done : done + 8].lower().split()[:1])
            names.append(Name(token.start, done, typed, people, _PARTICLES.get(following, "")))
    return names


def _without_possessive(typed: str) -> str:
    return typed[:-2] if typed[-2:].lower() in ("'s", "’s") else typed


def _phrase(
    index: NameIndex, engine: Engine, text: str, tokens: Sequence[Token], at: int
) -> tuple[str, Match] | None:
    """The longest name of several words that starts here."""
    first = tokens[at]
    if first.word not in index.words and not index.find(first.word, engine):
        return None
    for last in reversed(tokens[at + 1 : at + _LONGEST_NAME]):
        # `Amit (2)` and `Priya Si.` end after their last token.
        longer = text[first.start : last.end + 1]
        closes = text.startswith((")", "."), last.end) and index.labelled(longer)
        typed = _without_possessive(longer if closes else text[first.start : last.end])
        # The k of `rahul k stats` is no initial.
        if not (typed.endswith(" k") or "\n" in typed) and (match := index.find(typed, engine)):
            return typed, match
    return None


def _word(
    index: NameIndex, engine: Engine, text: str, tokens: Sequence[Token], at: int, sure: bool
) -> tuple[str, Match] | None:
    """The name of one word that stands here, without any ending that is glued to it."""
    token = tokens[at]
    typed = _without_possessive(token.text)
    if len(typed) < 2 or typed.lower() in _PRONOUNS or typed.isdecimal() or token.kind is Kind.EMOJI:
        return None
    if match := index.find(typed, engine):
        is_meant = (sure and not is_stop_word(token.word)) or _is_meant(match.fit, engine, text, tokens, at)
        return (typed, match) if is_meant else None
    if token.word.endswith(_GLUED) and token.word not in engine.vocabulary:
        bare = next(typed[: -len(ending)] for ending in _GLUED if token.word.endswith(ending))
        if len(bare) > 2 and not is_stop_word(bare) and (match := index.exact(bare)):
            return bare, match
    return None


def _is_meant(fit: Fit, engine: Engine, text: str, tokens: Sequence[Token], at: int) -> bool:
    """Whether a word that is someone's name is used as one."""
    token = tokens[at]
    word = _without_possessive(token.word)
    uses, grammar = engine.vocabulary.counts[engine.terms.roman(word)], is_stop_word(word)
    if token.kind is Kind.HANDLE or (uses < _ALSO_A_WORD and not grammar):
        return True
    if grammar and fit is Fit.LATER_WORD:
        return False
    before = tokens[at - 1].word if at else ""
    after = tokens[at + 1].word if at + 1 < len(tokens) else ""
    opens = not at or any(mark in text[tokens[at - 1].end : token.start] for mark in ".?!\n")
    if (token.text.istitle() and not opens) or word != token.word or after in _PARTICLES:
        return True
    if before in _BEFORE_A_WORD or after in _AFTER_A_WORD or (grammar and fit is Fit.CLIPPING):
        return False
    if grammar or uses >= _MOSTLY_A_WORD or fit is Fit.LATER_WORD:
        return after in _AFTER_A_NOUN or before in _BEFORE_A_PERSON
    return True
