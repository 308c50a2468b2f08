"""Evidence that a Roman word is Marathi, Gujarati, Punjabi, Bengali, Tamil, Telugu or Kannada.

The evidence of a message's words is added up. In `party kuthe aahe`, the last two are everyday Marathi and
count for much, and `party` counts for little, as all these languages borrow English nouns. In
`party kahan hai` the Hindi words count against. A word in no table is judged by its letters.
tools/build_indian.py makes the table.
"""

from functools import cache, lru_cache

from gb.language.stretching import unstretch
from gb.language.weights import FOLDER, Weights, letter_runs

TABLE = FOLDER / "indian.marisa", FOLDER / "indian.bin"
#: A message with this much evidence is in another Indian language.
ENOUGH = 4.25
# Letters alone may be those of a name or a typo, so one such word is never enough.
_MOST_BY_LETTERS, _LEAST_BY_LETTERS = 3.0, -1.5
_LONGEST_WORD = 32


@lru_cache(maxsize=2048)
def other_language_odds(word: str) -> float:
    """Log odds that a lower-case word is of another Indian language, not Hindi, English or their typo."""
    listed = _listed(word)
    return _by_letters(word) if listed is None else listed


def evidence(word: str) -> float:
    """What a lower-case word adds to its message's total."""
    listed = _listed(word)
    if listed is not None:
        return listed
    return max(min(_by_letters(word) - 1, _MOST_BY_LETTERS), _LEAST_BY_LETTERS)


def _listed(word: str) -> float | None:
    table = _table()
    if (found := table.get(word)) is not None:
        return found
    known = (table.get(unstretch(word, most)) for most in (2, 1))
    return min((weight for weight in known if weight is not None), default=None)


def _by_letters(word: str) -> float:
    return _table().total(letter_runs(unstretch(word[:_LONGEST_WORD], 2), longest=4))


@cache
def _table() -> Weights:
    return Weights(*TABLE)
