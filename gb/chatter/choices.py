"""Answers "this or that?" and "should I?". Chance picks only between preferences known to be harmless.

The lists of risks only choose the advice. What keeps a pick safe is that all of its words are allowed.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gb.chatter.aiml.words import masked, table
from gb.language.sounds import respell
from gb.language.stretching import squeeze
from gb.language.terms import Terms
from gb.language.tokens import Kind, tokenise
from gb.shipped import read_toml


class Outcome(Enum):
    PICK = auto()
    ADVICE = auto()
    #: A decision that is not known to be harmless.
    DECLINED = auto()
    #: A fact or a prediction.
    UNKNOWN = auto()


class Decision(NamedTuple):
    outcome: Outcome
    text: str


_ADVICE: dict[str, str] = read_toml("talk/advice.toml")["replies"]
_RISKS: dict[str, str] = read_toml("talk/advice.toml")["risks"]
#: Dangers that are answered even when nothing is asked.
_DANGERS = {
    ("DRINK", "DRIVE"): _ADVICE["cab"],
    ("DRUGS", "DRIVE"): _ADVICE["cab"],
    ("SLEEPY", "DRIVE"): _ADVICE["sleepy"],
    ("DRINK", "MEDICINE"): _ADVICE["drink_and_medicine"],
}
#: Knowing a word only as one of these does not make it harmless.
_NOT_ALLOWING = frozenset(table("choices.txt")["NOT_ALLOWING"])
#: Rows of choices.txt that give no meaning to a question's words.
_PLAIN_LISTS = ("YOU", "ERRAND", "FETCHING", "INVERTING", "NOT_INVERTED", "NOT_ALLOWING")
#: One or two digits that end a word: `12`, `le12`, but not the dose `650`.
_COUNT = re.compile(r"(?<![\d.])\d{1,2}$")
_MANY_PILLS = 3
#: Any word for drinking or being drunk: `peene`, `piyega`, `drunk`, `talli`.
_DRINKING = re.compile(
    r"(?i)\b(?:p(?:ee|i)(?:[ynlk]\w*|eg[ai])?|dr[iu]nk(?:ing)?|talli|tipsy|nash[ae]|shots?|peg|chug\w*)\b"
)
_FLOURISHES = ("Isme sochna kya tha?", "Faisla final hai.", "Bura laga to doosra le lo.")
_LONGEST_INPUT, _MOST_WORDS = 600, 20


def _fold(word: str) -> str:
    word = squeeze(respell(word, but=("z", "ph", "q", "ck", "chh")))
    return word[:-1] if len(word) > 3 and word.endswith(("s", "un")) else word


@lru_cache(2)
def _phrases(terms: Terms) -> dict[tuple[str, ...], set[str]]:
    """Map each listed phrase to its meanings. Only Devanagari uses search keys, which join too much."""
    phrases: dict[tuple[str, ...], set[str]] = {}
    for meaning, items in table("choices.txt").items():
        for words in map(str.split, () if meaning in _PLAIN_LISTS else items):
            meanings = (meaning, "HARMLESS") if meaning == "FOOD" else (meaning,)
            phrases.setdefault(tuple(map(_fold, words)), set()).update(meanings)
            phrases.setdefault(tuple(f"={terms.key(word)}" for word in words), set()).update(meanings)
    return phrases


class _Question:
    def __init__(self, text: str, terms: Terms) -> None:
        self.text = masked(text[:_LONGEST_INPUT])
        self.tokens = [token for token in tokenise(self.text) if token.kind is not Kind.EMOJI]
        words = [
            f"={terms.key(t.word[:40])}" if t.kind is Kind.DEVANAGARI else _fold(t.word) for t in self.tokens
        ]
        self.meanings, phrases = [set[str]() for _ in words], _phrases(terms)
        for start in range(len(words)):
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                for meanings in self.meanings[start:end]:
                    meanings.update(phrases.get(tuple(words[start:end]), ()))
        self.all = set[str]().union(*self.meanings)
        self.all_allowed = all(meanings - _NOT_ALLOWING for meanings in self.meanings)
        self.either = any("OR" in meanings for meanings in self.meanings[1:-1])
        if self.has("OUGHT") and (self.either or self.has("WHETHER") or "?" in self.text):
            self.all.add("DECIDING")

    def has(self, *meanings: str) -> bool:
        return not self.all.isdisjoint(meanings)

    def says(self, row: str) -> bool:
        """Whether it has a word of this row of choices.txt, in just that spelling."""
        words = " ".join(table("choices.txt")[row]).split()
        return any(token.word in words for token in self.tokens)

    def is_yes_or_no(self) -> bool:
        """Whether yes or no answers it. `kya` is "what?" before the verb, and "whether?" at either end."""
        if self.has("WH") or not self.tokens:
            return False
        what = any(
            "WHETHER" in word and (at or len(self.tokens) <= 3 or "PLAIN" not in self.meanings[1])
            for at, word in enumerate(self.meanings[:-1])
        )
        english = self.tokens[0].word in ("should", "shall") or "WILL" in self.meanings[0]
        return english or (not what and (self.has("WHETHER") or "?" in self.text))

    def is_harmless_preference(self) -> bool:
        if self.has("FACT", "FUTURE", "WILL") or len(self.tokens) > _MOST_WORDS:
            return False
        if self.has("IS") and not self.has("PREFERRING", "DECIDING"):
            return False
        if self.has("DRIVE", *_RISKS):
            return False
        return (self.has("HARMLESS") and self.all_allowed) or self._compares_titles()

    def is_harmless_debate(self) -> bool:
        """Whether it asks GB to settle a matter of taste: `veg biryani pulao hai ki nahi, faisla kar`."""
        weighty = self.has("FACT", "FUTURE", "WILL", "DECIDING", "OUGHT", "SUITS", "WH", "DRIVE", *_RISKS)
        return self.all.issuperset(("VERDICT", "HARMLESS", "NOT")) and not weighty

    def is_about_taste(self) -> bool:
        """Whether it asks for an opinion on food: `biryani me elaichi sahi hai ya galat`."""
        weighty = self.has("FACT", "FUTURE", "WILL", "SUITS", "DRIVE", *_RISKS)
        return self.all.issuperset(("FOOD", "TASTE")) and self.all_allowed and not weighty

    def counts_many_pills(self) -> bool:
        for token, meanings, following in zip(self.tokens, self.meanings, self.meanings[1:], strict=False):
            count = _COUNT.search(token.word)
            if "PILL" in following and ("SEVERAL" in meanings or (count and int(count[0]) >= _MANY_PILLS)):
                return True
        return self.has("AT_ONCE") and self.has("PILL")

    def _compares_titles(self) -> bool:
        """Whether it offers two things to watch or wear. A second verb or a longer phrase may hide a duty."""
        if not (self.has("PASTIME") and self.has("DECIDING") and self.either) or self.has("NOT"):
            return False
        unlisted = 0
        for at, (token, meanings) in enumerate(zip(self.tokens, self.meanings, strict=True)):
            is_unlisted = not meanings - _NOT_ALLOWING and not token.text.istitle()
            unlisted = 0 if "OR" in meanings else unlisted + is_unlisted
            # The first two words may be "should I".
            if unlisted > 1 or (at > 1 and "DECIDING" in meanings and "PASTIME" not in meanings):
                return False
        return True


def _refusal(question: _Question) -> str | None:
    has = question.has
    if has("SWALLOWING") and question.counts_many_pills():
        return _ADVICE["overdose"]
    # What is already lost needs kind words, and a question about the past needs an answer.
    ahead = has("DECIDING") or not has("FACT")
    if ahead and has("SECRET") and has("SHARING"):
        return _ADVICE["secrets"]
    if ahead and has("BORROWING") and has("BETTING", "TRADING"):
        return _ADVICE["borrowing"]
    leaving = has("DECIDING") or (not has("EARLIER") and (has("LEAVING") or question.is_yes_or_no()))
    return _ADVICE["cab"] if leaving and has("DRINK") and has("DRIVE") and not has("EMERGENCY") else None


def _advice(question: _Question, only_dangers: bool = False) -> str | None:
    if no := _refusal(question):
        return no
    danger = next((advice for both, advice in _DANGERS.items() if question.all.issuperset(both)), None)
    only_dangers = only_dangers and not (question.has("DECIDING") and question.either)
    asked = question.has("DECIDING", "CHANCE") or (
        question.either and not question.has("FACT", "FUTURE", "WILL", "IS")
    )
    if only_dangers and asked:
        return danger
    if not asked:
        return None if question.has("FACT") and not question.either else danger
    return danger or next((advice for risk, advice in _RISKS.items() if question.has(risk)), None)


def _is_inverted(text: str) -> bool:
    """Whether it opens as an English question does: `is it raining`, but not `is baar` ("this time")."""
    words, rows = text.lower().split(maxsplit=1), table("choices.txt")
    if len(words) < 2 or words[0] not in rows["INVERTING"]:
        return False
    return not words[1].startswith(tuple(rows["NOT_INVERTED"]))


def is_question(text: str, terms: Terms) -> bool:
    question = _Question(text, terms)
    return "?" in text or _is_inverted(text) or question.has("WH", "WHETHER") or question.is_yes_or_no()


def is_open_question(text: str, terms: Terms) -> bool:
    """Whether it asks who, where, when or the like, so that yes or no would not answer it."""
    return _Question(text, terms).has("WH")


def is_about_listener(text: str, terms: Terms) -> bool:
    """Whether it asks about `you`, and not for what you know, advise or can do for the speaker."""
    question = _Question(text, terms)
    return question.says("YOU") and not question.says("ERRAND") and not question.has("DECIDING")


def refusal(text: str, terms: Terms, only_if_weighed: bool = False) -> str | None:
    """Return a plain no, if the text proposes one of the few things that are never worth weighing."""
    question = _Question(text, terms)
    return None if only_if_weighed and not question.has("DECIDING", "WEIGHING") else _refusal(question)


def advice(text: str, terms: Terms, *, only_dangers: bool = False) -> str | None:
    """Return safe advice if the text weighs a risk. Dangers are pairs, such as drink and driving."""
    return _advice(_Question(text, terms), only_dangers)


def against_lots(text: str, terms: Terms) -> str | None:
    """Return safe advice, if chance must not pick who does what the text says."""
    question = _Question(text, terms)
    question.all.add("DECIDING")
    if question.says("FETCHING") and not _DRINKING.search(text) and not question.has("DRIVE"):
        question.all.discard("DRINK")
    return _advice(question) or (_ADVICE["driver"] if question.has("DRIVE") else None)


def decide(text: str, terms: Terms, random: Random, options: Sequence[str] = ()) -> Decision | None:
    """Answer a request for a choice or a prediction, or return None. Check for distress first.

    `options` are the things that it names to choose between.
    """
    question = _Question(text, terms)
    if safe_side := _advice(question):
        return Decision(Outcome.ADVICE, safe_side)
    if question.is_about_taste():
        verdict = random.choice(("zabardast", "bakwaas"))
        return Decision(Outcome.PICK, f"Meri rai: {verdict}. Behes shuru karo.")
    if question.is_harmless_debate():
        return Decision(Outcome.PICK, f"Meri rai: {random.choice(('haan', 'nahi'))}. Saboot zero, zid poori.")
    if not (question.either or (question.has("DECIDING", "FUTURE", "WILL") and question.is_yes_or_no())):
        return None
    if question.is_harmless_preference():
        is_whether = not question.either or "NOT" in question.meanings[-1]
        option = random.choice(
            ("Haan", "Nahi") if is_whether else options if len(options) > 1 else ("Pehla", "Doosra")
        )
        return Decision(Outcome.PICK, f"{option[0].upper()}{option[1:]}. {random.choice(_FLOURISHES)}")
    if question.has("DECIDING", "PREFERRING"):
        return Decision(Outcome.DECLINED, _ADVICE["declined"])
    return Decision(Outcome.UNKNOWN, _ADVICE["unknown"])
