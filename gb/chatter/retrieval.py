"""How well a reply fits a conversation: a blend whose weights `tools/build_retrieval.py` learns."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from gb.language.sounds import without_later_vowels
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.shipped import DATA

MODEL = DATA / "talk" / "retrieval.json"
#: How many turns before the prompt are read.
TURNS = 3
_READ = 300
_NEARLY = 0.75

#: Of length 1.
Vector: TypeAlias = dict[str, float]


class Pieces(NamedTuple):
    """A text cut three ways."""

    #: The same for all spellings of a word.
    terms: list[str]
    #: As spelt.
    words: list[str]
    #: Runs of three characters, which catch a shared stem and a shared manner of writing.
    runs: list[str]


class Turn(NamedTuple):
    text: str
    terms: list[str]
    #: TF-IDF, one for each kind of piece.
    vectors: list[Vector]


def cut(text: str, terms: Terms) -> Pieces:
    tokens, padded = tokenise(text[:_READ]), f" {text[:_READ]} "
    runs = [padded[at : at + 3] for at in range(len(padded) - 2)]
    return Pieces(terms.of(tokens), [token.word for token in tokens], runs)


def _unit(vector: Mapping[str, float]) -> Vector:
    length = math.hypot(*vector.values())
    return {piece: weight / length for piece, weight in vector.items()}


def _cosine(a: Vector, b: Vector) -> float:
    return math.fsum([a[piece] * b[piece] for piece in a.keys() & b.keys()])


def _blend(vectors: Iterable[Vector]) -> Vector:
    total: Vector = {}
    for vector in vectors:
        for piece, weight in vector.items():
            total[piece] = max(weight, total.get(piece, 0.0))
    return _unit(total)


def likeness(a: Turn, b: Turn) -> float:
    """From 0 to 1: whether two texts say the same, however they spell it."""
    ours, theirs = a.vectors[0], b.vectors[0]
    # Words that differ only in their later vowels are mostly one word: `chalega` and `chalegi`.
    left = [
        {without_later_vowels(term): weight for term, weight in one.items() if term not in other and term[2:]}
        for one, other in ((ours, theirs), (theirs, ours))
    ]
    return min(1.0, _cosine(ours, theirs) + _NEARLY * _cosine(*left))


def _manner(text: str) -> tuple[bool, ...]:
    return text[:1].isupper(), text.islower(), text.isupper(), text.endswith((".", "!", "?")), "," in text


def _cues(turn: Turn) -> list[str]:
    """What kind of move a turn is: how it opens, and whether it asks."""
    return [turn.terms[0] if turn.terms else "", "?" if "?" in turn.text else "."]


class Conversation:
    """A prompt and the turns before it, newest first, against which replies are compared."""

    def __init__(self, prompt: Turn, earlier: Sequence[Turn]) -> None:
        self.turns = [prompt, *earlier[:TURNS]]
        self._whole = [_blend(kind) for kind in zip(*(turn.vectors for turn in self.turns), strict=True)]
        self._manners = list(zip(*(_manner(turn.text) for turn in self.turns), strict=True))
        self._length = sum(math.log1p(len(turn.terms)) for turn in self.turns) / len(self.turns)

    def features(self, reply: Turn) -> dict[str, float]:
        found: dict[str, float] = {}
        for kind, name in enumerate(Pieces._fields):
            vector, whole = reply.vectors[kind], self._whole[kind]
            for back, turn in enumerate(self.turns):
                found[f"{name} {back}"] = _cosine(turn.vectors[kind], vector)
            found[f"{name} all"] = cosine = _cosine(whole, vector)
            found[f"{name} root"] = math.sqrt(cosine)
            found[f"{name} covered"] = math.fsum([vector[p] ** 2 for p in vector.keys() & whole.keys()])
        for number, (theirs, own) in enumerate(zip(self._manners, _manner(reply.text), strict=True)):
            found[f"manner {number}"] = theirs.count(own) / len(theirs)
        length = math.log1p(len(reply.terms))
        found["length"] = length / 3
        found["length gap"] = abs(length - self._length) / 3
        found["prompt length gap"] = abs(length - math.log1p(len(self.turns[0].terms))) / 3
        for said in _cues(self.turns[0]):
            for answered in _cues(reply):
                found[f"cue {said} {answered}"] = 0.3
        return found


class Reranker(NamedTuple):
    #: For each kind of piece, its inverse document frequency. Under "" is that of any piece not listed.
    rarities: list[dict[str, float]]
    weights: dict[str, float]

    def read(self, text: str, terms: Terms) -> Turn:
        pieces, vectors = cut(text, terms), []
        for kind, rarity in zip(pieces, self.rarities, strict=True):
            rarest = rarity[""]
            vectors.append(_unit({p: rarity.get(p, rarest) * n**0.5 for p, n in Counter(kind).items()}))
        return Turn(text[:_READ], pieces.terms, vectors)

    def fit(self, conversation: Conversation, reply: Turn) -> float:
        """Score a reply from 0 to 1, with 0.5 midway between the usual true reply and the usual stray one."""
        weights = self.weights
        score = sum(weights.get(name, 0.0) * value for name, value in conversation.features(reply).items())
        return 1 / (1 + math.exp(weights["middle"] - score))


@cache
def shipped_reranker() -> Reranker:
    return Reranker(**json.loads(MODEL.read_text(encoding="utf-8")))
