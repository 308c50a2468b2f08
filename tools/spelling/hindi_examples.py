"""Hinglish lines with one Hindi word respelt or mistyped, to teach the decision which is which.

`dusare` for `dusre` is a spelling, by an edit that Dakshina's writers make. `duste` is a slip of the thumb.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from benchmarks.spelling import Rows
from gb.language.spelling.model import SpellingModel
from gb.language.tokens import Token, tokenise
from tools.corpora import CORPORA, lines
from tools.spelling.counts import WORD, count_folder
from tools.spelling.edits import edit_chances, neighbours

_CHAT = ("phinc", "sentimix", "cmu_dog", "uli", "ruhsold")
_LINES, _EXAMPLES = 14_000, 5_000
#: Rarer edits are mostly the lexicon's own typos.
_USUAL_EDIT = 0.011
#: Per billion words.
_COMMON = 3_000


def _variation() -> dict[str, dict[str, float]]:
    """For each run of letters in a Hindi word, the chance of each other way to write it."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted((CORPORA / "translit").glob("*.tsv")):
        for native, roman, writers in (line.split("\t") for line in lines(path)):
            if WORD.fullmatch(roman):
                spellings[native][roman] += int(writers)
    pairs = [
        (spelling, usual)
        for counts in spellings.values()
        for spelling in counts
        for usual, _ in counts.most_common(2)
        if 0 < OSA.distance(spelling, usual) <= 3
    ]
    variation: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (usual, written), chance in sorted(edit_chances(pairs).items()):
        if chance > _USUAL_EDIT:
            variation[usual][written] = chance
    return variation


def _with(line: str, token: Token, word: str) -> dict[str, str | int]:
    return {"text": line[: token.start] + word + line[token.end :], "at": token.start, "typed": word}


class HindiExamples:
    """Makes the rows, the same each time."""

    def __init__(self, counts: Counter[str], model: SpellingModel) -> None:
        self._counts, self._model = counts, model
        self._chance = random.Random(0)
        chat = [line for name in _CHAT for line in lines(CORPORA / "hinglish" / f"{name}.txt")]
        self._lines = [
            (line, [token for token in tokenise(line) if token.word.isascii() and token.word.isalpha()])
            for line in self._chance.sample(chat, _LINES)
        ]

    def written_once(self) -> Rows:
        """Words that only one line of the corpora holds. Nearly all are names, or someone's own spelling."""
        seen = count_folder("hinglish").words
        return [
            _with(line, token, token.text)
            for line, tokens in self._lines
            for token in tokens
            if seen[token.word] == 1 and token.word not in self._counts
        ]

    def variants(self) -> Rows:
        """Spellings that are not in the vocabulary, and must be left alone."""
        variation, made = _variation(), []
        for line, token in self._common_hindi_words():
            word = f"^{token.word}$"
            chances = {
                spelling: chance
                for start in range(len(word))
                for end in range(start + 2, min(start + 3, len(word)) + 1)
                for written, chance in variation.get(word[start:end], {}).items()
                if (spelling := (word[:start] + written + word[end:]).strip("^$")) not in self._counts
            }
            if chances:
                made.append(_with(line, token, self._pick(chances)))
        return made

    def slips(self) -> Rows:
        """A neighbouring key hit instead or as well, two letters swapped, or one missed."""
        made = []
        for line, token in self._common_hindi_words():
            word = token.word
            at, inner = self._chance.randrange(len(word)), self._chance.randrange(1, len(word) - 1)
            before, key, after, near = word[:at], word[at], word[at + 1 :], self._pick(neighbours(word[at]))
            chances = {
                before + near + after: 0.45,
                word[:inner] + word[inner + 1] + word[inner] + word[inner + 2 :]: 0.27,
                before + near + key + after: 0.07,
                before + key + near + after: 0.07,
                before + after: 0.14,
            }
            made.append(_with(line, token, self._pick(chances)) | {"fix": word})
        return made

    def _common_hindi_words(self) -> Iterator[tuple[str, Token]]:
        for line, tokens in self._chance.sample(self._lines, _EXAMPLES):
            common = [t for t in tokens if len(t.word) > 3 and self._counts[t.word] > _COMMON]
            if hindi := [token for token in common if self._model.is_hindi(token.word)]:
                yield line, self._chance.choice(hindi)

    def _pick(self, chances: dict[str, float]) -> str:
        return self._chance.choices(list(chances), list(chances.values()))[0]
