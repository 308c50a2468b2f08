"""One small generator for each kind of word that a typo may stand for."""

from collections.abc import Container
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gb.language.sounds import consonants, english_sound
from gb.language.spelling.index import Index, far_keys, near_keys
from gb.language.stretching import unstretch


def _within(word: str, words: list[str], edits: int) -> dict[str, int]:
    hits = process.extract(word, words, scorer=OSA.distance, score_cutoff=edits, limit=None)
    return {other: distance for other, distance, _ in hits}


def _reach(word: str) -> int:
    """Two edits, or more for a long word that starts about right."""
    return 2 if len(word) < 7 else 3 if len(word) < 10 else 4


def close(word: str, index: Index) -> dict[str, int]:
    """Every common word one edit away and some that are farther, with their distances."""
    return _within(word, index.find(near_keys(word)), _reach(word))


def farther(word: str, index: Index, least: int) -> dict[str, int]:
    """The others in reach, if their count is `least` or more."""
    return _within(word, index.find(far_keys(word), least), _reach(word))


def sound_alike(word: str, index: Index) -> list[str]:
    sound = english_sound(word)
    found = _within(word, index.find([f"en {sound}"]), len(word) // 2 + 2)
    return [other for other in found if english_sound(other) == sound]


def same_consonants(word: str, index: Index) -> list[str]:
    key = consonants(word)
    # The first letter is kept, so it rules out most collisions cheaply.
    return [
        other for other in index.find([f"short {key}"]) if other[0] == word[0] and consonants(other) == key
    ]


def unstretched(word: str, known: Container[str]) -> list[str]:
    forms = unstretch(word, 1), unstretch(word, 2)
    return [form for form in forms if form != word and form in known]


def one_edit(word: str, known: Container[str]) -> list[str]:
    """Any word one edit away. Slow, but it reaches those too rare for the index."""
    edits = []
    for at in range(len(word) + 1):
        head, tail, rest = word[:at], word[at:], word[at + 1 :]
        edits += [head + rest, head + rest[:1] + tail[:1] + rest[1:]]
        for end in (tail, rest):
            # One join and one split build all 26 far faster than a loop does.
            edits += f"{head}{f'{end} {head}'.join(ascii_lowercase)}{end}".split(" ")
    return [edit for edit in edits if edit in known]
