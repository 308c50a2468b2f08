"""How cheerful a message is: a linear model over hashed words, word pairs and runs of letters.

`bc ye Nepali movie acchi nahi` is read as `_ ye _ movie acchi nahi`. The blank stands for casual swearing
and for any religion, caste, country or party. It has no features, so those words cannot move the score.
`acchi` is in the list of feelings and stands beside a negation, which is a feature too.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gb.language.sounds import respell, search_sound
from gb.language.stretching import HAHA, squeeze, unstretch
from gb.language.terms import Terms
from gb.language.tokens import Kind, Token
from gb.shipped import DATA, read_toml

Label = Literal["negative", "neutral", "positive"]
LABELS: tuple[Label, ...] = ("negative", "neutral", "positive")
FOLDER = DATA / "mood"
#: Features are hashed into this many rows of weights.
ROWS = 2**18
_MOST_WORDS, _LONGEST = 200, 40
_LETTERS_WEIGHT = 0.35
_SKIPPED = frozenset({Kind.LINK, Kind.EMAIL, Kind.HANDLE, Kind.CODE})
_ENDINGS = ("", "s", "i", "is", "n", "ns", "an", "ans", "ian", "ians", "o", "on", "iyo", "iyon", "ism")
# A sound key this long is no ordinary word's by chance, as `shi` is both `shia` and `sahi`.
_SURE_SOUND = 5
#: What a flag starts with: a regional indicator letter, or the black flag.
_FLAG_STARTS = (*map(chr, range(ord("🇦"), ord("🇿") + 1)), "🏴")
_WITHOUT_EMOJI_STYLE = str.maketrans("", "", "\ufe0f🏻🏼🏽🏾🏿")


class Mood(NamedTuple):
    """The likeliest label, and the chance of positive less that of negative."""

    label: Label
    score: float


class _Word(NamedTuple):
    key: str
    #: "+" or "-" for a feeling, "!" for a negation.
    role: str = ""
    #: The rows of its runs of letters, packed to keep the cache small.
    letters: bytes = b""


_BLANK = _Word("")


@cache
def word_lists() -> dict[str, list[str]]:
    return {name: words.split() for name, words in read_toml("mood/words.toml").items()}


def _row(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) % ROWS


class Features:
    """Turns a message into rows of the model and their values."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        lists = word_lists()
        groups = [self._plain(name) for name in lists["groups"] if "_" not in name]
        forms = {name + end for name in groups for end in (_ENDINGS if len(name) > 3 else ("", "s"))}
        self._roles = {
            self._plain(word): role
            for role, name in (("+", "positive"), ("-", "negative"), ("!", "negations"))
            for word in lists[name]
        }
        self._blanks = {*map(squeeze, forms), *map(self._plain, lists["swearing"])} - self._roles.keys()
        self._sounds = {key for key in map(search_sound, forms) if len(key) >= _SURE_SOUND}
        # Any of these anywhere in a word, as in a compound or a hashtag.
        self._stems = re.compile("|".join(map(self._plain, lists["group_stems"])))
        self._phrases: dict[str, list[list[str]]] = {}
        for phrase in lists["groups"]:
            if "_" in phrase:
                parts = list(map(self._plain, phrase.split("_")))
                self._phrases.setdefault(parts[0], []).append(parts)
        self._read = lru_cache(2_000)(self._word)

    def _plain(self, word: str) -> str:
        word = word.lstrip("#").removesuffix("'s")
        if not word.isascii():
            word = self._terms.roman(word.translate(_WITHOUT_EMOJI_STYLE))
        return squeeze(respell(unstretch(word, 2)))

    def _word(self, typed: str) -> tuple[str, _Word]:
        plain = "haha" if HAHA.fullmatch(typed) else self._plain(typed)
        role = self._roles.get(plain, "")
        if not role and (
            plain in self._blanks
            or search_sound(plain) in self._sounds
            or self._stems.search(plain)
            or typed.startswith(_FLAG_STARTS)
        ):
            return plain, _BLANK
        edged = f"<{plain}>"
        runs = [_row(f"c {edged[at : at + n]}") for n in (3, 4, 5) for at in range(len(edged) - n + 1)]
        key = self._terms.key(plain) or plain
        return plain, _Word(key, role, np.array(runs, np.int32).tobytes())

    def _words(self, tokens: Sequence[Token]) -> list[_Word]:
        """Read the tokens, leaving out the blanks, which so count for neither length nor distance."""
        read = [self._read(t.word[:_LONGEST]) for t in tokens[:_MOST_WORDS] if t.kind not in _SKIPPED]
        words = [word for _, word in read]
        for at, (plain, _) in enumerate(read):
            for phrase in self._phrases.get(plain, ()):
                if [part for part, _ in read[at : at + len(phrase)]] == phrase:
                    words[at : at + len(phrase)] = [_BLANK] * len(phrase)
        return [word for word in words if word.key]

    def of(self, text: str, tokens: Sequence[Token]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """Return a message's rows and their values. Both are empty if it has no word to judge by."""
        if not (words := self._words(tokens)):
            return np.zeros(0, np.int32), np.zeros(0, np.float32)
        keys, roles = [word.key for word in words], [word.role for word in words]
        names = [*keys, *map(" ".join, pairwise(["^", *keys, "$"]))]
        for at, role in enumerate(roles):
            if role in ("+", "-"):
                # Hindi negates after the word, and English before it.
                names += [f"feeling {role} {'!' in roles[max(0, at - 2) : at + 3]}"] * 2
        names += [f"mark {mark}" for mark in ("!", "?", "...", ":)", ":(", ":D") if mark in text]
        names.append(f"length {len(words).bit_length()}")
        letters = np.frombuffer(b"".join([word.letters for word in words]), np.int32)
        rows = np.concatenate((np.array(list(map(_row, names)), np.int32), letters))
        values = np.full(len(rows), (len(words) + 2) ** -0.5, np.float32)
        values[len(names) :] *= _LETTERS_WEIGHT
        values[len(names) - 1] = 1
        return rows, values


_features = lru_cache(2)(Features)


@cache
def _weights() -> NDArray[np.float16]:
    weights: NDArray[np.float16] = np.load(FOLDER / "weights.npy")
    return weights


def mood_of(text: str, tokens: Sequence[Token], terms: Terms) -> Mood:
    rows, values = _features(terms).of(text, tokens)
    if not len(rows):
        return Mood("neutral", 0.0)
    odds = np.exp(values @ _weights().take(rows, axis=0).astype(np.float64)).tolist()
    score = round((odds[2] - odds[0]) / sum(odds), 3)
    return Mood(LABELS[odds.index(max(odds))], score)
