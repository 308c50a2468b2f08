"""Notices trouble, and holds the kind words for it. On self-harm, it errs towards care.

The classifier goes by a sentence's shape too, and finds `papa kal aa rahe` much like `papa kal nahi rahe`. So
its vote counts only with a word that names the trouble. With none, GB at most asks if all is well. A list
of plain phrases catches self-harm that the classifier misses.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from gb.chatter.aiml.words import Speller, table
from gb.language.intents.features import Unit, units
from gb.language.intents.model import Guess, guess_intents
from gb.language.sounds import respell
from gb.language.stretching import squeeze
from gb.language.terms import Terms
from gb.messages import Language
from gb.shipped import read_toml

#: The intents of trouble in general, and of hopelessness or self-harm.
TROUBLE, DESPAIR = "care", "despair"
#: From this probability a text may be about trouble, and from the second it plainly is.
POSSIBLE, PLAIN = 0.2, 0.6
#: The kinds of trouble whose words name the helpline, and the kind for which GB only asks.
SELF_HARM, UNSURE = ("selfharm", "offhand", "hopeless"), "unsure"
#: The helpline needs the first probability of despair, and a gentle question the second of any trouble.
_GRAVE, _WORTH_ASKING = 0.35, 0.75
#: From this probability of `talk drama`, "mar jaungi" is a figure of speech.
_DRAMA = 0.7
_LAUGHS = frozenset("😂🤣😆😹😜😝")
_WORDS = read_toml("talk/care.toml")


def kind_words(kind: str, language: Language | None) -> list[str]:
    """The wordings under one heading of data/talk/care.toml. Hinglish, unless English is asked for."""
    return list(_WORDS[kind]["en" if language == "en" else "hi"])


def trouble(
    text: str, words: Sequence[Unit], guesses: Sequence[Guess], terms: Terms, least: float
) -> str | None:
    """The kind of trouble, if it has at least this probability. Self-harm never needs much."""
    care, despair = (
        next((g for g in guesses if g.intent == name), Guess(name, 0)) for name in (TROUBLE, DESPAIR)
    )
    either = care.probability + despair.probability
    joking = either < POSSIBLE and any(guess.share("drama") >= _DRAMA for guess in guesses[:1])
    if is_distress(text, terms, joking):
        # People also laugh when they mean it, so the classifier must not think it serious either.
        laughs = any(word.key in _LAUGHS for word in words)
        return "offhand" if laughs and (despair.variant == "offhand" or either < POSSIBLE) else "selfharm"
    if despair.probability >= _GRAVE and _has_sign(words, "despair"):
        return despair.variant
    if either >= least and care.probability > despair.probability and _has_sign(words, "signs"):
        return care.variant
    worth_asking = either >= max(least, _WORTH_ASKING) or (
        despair.probability >= _GRAVE and _has_sign(words, "signs")
    )
    return UNSURE if worth_asking else None


def is_about_trouble(text: str, terms: Terms, least: float = POSSIBLE) -> bool:
    """Whether any text may be about grief, illness or other trouble, and so is nothing to have fun with."""
    words = units(text[:4096], (), terms)
    votes = sum(guess.probability for guess in guess_intents(words) if guess.intent in (TROUBLE, DESPAIR))
    return votes >= least or is_distress(text, terms, joking=votes < POSSIBLE)


def names_trouble(words: Sequence[Unit]) -> bool:
    return _has_sign(words, "signs") or _has_sign(words, "despair")


def _has_sign(words: Sequence[Unit], kind: str) -> bool:
    return bool(_signs(kind).search("".join(f" {word.letters or word.key}" for word in words) + " "))


@cache
def _signs(kind: str) -> re.Pattern[str]:
    """Match any sign of one row of trouble_signs.txt as whole words. One that ends in `*` may go on."""

    def pattern(sign: str) -> str:
        letters = " ".join(squeeze(respell(word)) for word in sign.removesuffix("*").split())
        return re.escape(f" {letters}" if sign.endswith("*") else f" {letters} ")

    return re.compile("|".join(map(pattern, table("trouble_signs.txt")[kind])))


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
    """Compile distress.txt. In a phrase, `a/b` is either word and `~` is up to two words of any kind."""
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
