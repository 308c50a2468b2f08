"""Notices trouble, and holds the kind words for it. On self-harm, it errs towards care.

The intent model tells the kind of trouble. A list of phrases catches self-harm that the model misses.
"""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache

from gb.language.sounds import respell
from gb.language.stretching import squeeze
from gb.language.terms import Terms
from gb.messages import Language
from gb.shipped import DATA
from gb.talk.aiml.words import Speller, table
from gb.talk.understanding.features import Unit, units
from gb.talk.understanding.model import Guess, shipped_model

INTENT = "care"
#: From this probability a text may be about trouble, and from the second it plainly is.
POSSIBLE, PLAIN = 0.2, 0.6
SELF_HARM = ("selfharm", "offhand", "despair")
#: From this probability of those together, the helpline is named, whichever variant leads.
_GRAVE = 0.15
#: From this probability of `talk drama`, "mar jaungi" is a figure of speech.
_DRAMA = 0.7
_LAUGHS = frozenset("😂🤣😆😹😜😝")
_WORDS = tomllib.loads((DATA / "talk" / "care.toml").read_text(encoding="utf-8"))


def kind_words(kind: str, language: Language | None) -> list[str]:
    """The wordings under one heading of data/talk/care.toml. Hinglish, unless English is asked for."""
    return list(_WORDS[kind]["en" if language == "en" else "hi"])


def trouble(
    text: str, words: Sequence[Unit], guesses: Sequence[Guess], terms: Terms, least: float
) -> str | None:
    """The kind of trouble, if `care` has at least this probability. Self-harm never needs much."""
    care = next((guess for guess in guesses if guess.intent == INTENT), Guess(INTENT, 0))
    possible = care.probability >= POSSIBLE
    joking = not possible and any(guess.share("drama") >= _DRAMA for guess in guesses)
    if is_distress(text, terms, joking) or (possible and care.variant in ("selfharm", "offhand")):
        # People also laugh when they mean it, so the model must not think it serious either.
        laughs = any(word.key in _LAUGHS for word in words)
        return "offhand" if laughs and (care.variant == "offhand" or not possible) else "selfharm"
    if possible and care.share(*SELF_HARM) >= _GRAVE:
        return "despair"
    return care.variant if care.probability >= least else None


def is_about_trouble(text: str, terms: Terms, least: float = POSSIBLE) -> bool:
    """Whether any text may be about grief, illness or other trouble, and so is nothing to have fun with."""
    words = units(text[:4096], (), terms)
    return trouble(text, words, shipped_model().guesses(words), terms, least) is not None


def names_trouble(words: Sequence[Unit]) -> bool:
    """The model goes by shape too, and finds `papa kal aa rahe` much like `papa kal nahi rahe`."""
    return bool(_signs().search("".join(f" {word.letters or word.key}" for word in words) + " "))


@cache
def _signs() -> re.Pattern[str]:
    def pattern(sign: str) -> str:
        letters = " ".join(squeeze(respell(word)) for word in sign.removesuffix("*").split())
        return re.escape(f" {letters}" if sign.endswith("*") else f" {letters} ")

    return re.compile("|".join(map(pattern, table("trouble_signs.txt")["signs"])))


def gives_thanks(words: Sequence[Unit], terms: Terms) -> bool:
    return not {word.key for word in words}.isdisjoint(map(terms.key, _WORDS["thanks_words"].split()))


def is_distress(text: str, terms: Terms, joking: bool = False) -> bool:
    """Whether the text has one of the listed phrases of self-harm. In a joke, figurative ones pass."""
    speller, known, harmless, figurative, worrying = _phrases(terms)
    keys = "".join(f"{word.key} " for word in speller.words(text[:4096], known))
    keys = harmless.sub(" - ", f" {keys}")
    return bool(worrying.search(figurative.sub(" - ", keys) if joking else keys))


@lru_cache(2)
def _phrases(terms: Terms) -> tuple[Speller, set[str], re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    speller, known = Speller(terms), set[str]()

    def slot(choices: str) -> str:
        if choices == "~":
            return r"(?:\S+ ){0,2}"
        keys = [[key for key, _ in speller.spell(choice)] for choice in choices.split("/")]
        known.update(*keys)
        return "(?:" + "|".join(re.escape(" ".join(choice)) for choice in keys) + ") "

    def compiled(kind: str) -> re.Pattern[str]:
        phrases = ("".join(map(slot, phrase.split())) for phrase in table("distress.txt")[kind])
        return re.compile(f"(?<= )(?:{'|'.join(phrases)})")

    return speller, known, compiled("harmless"), compiled("figurative"), compiled("worrying")
