"""The kind of edit between what was typed and a fix. Fingers swap letters; writers drop vowels."""

from typing import NamedTuple

from rapidfuzz.distance import OSA, Levenshtein

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, at + row / 2) for row, keys in enumerate(_ROWS) for at, key in enumerate(keys)}
_VOWELS = "aeiouy"


class Slip(NamedTuple):
    """How many of the edits are of each kind, and where the first is."""

    edits: float
    swap: float
    #: A neighbouring key was hit, instead or as well.
    neighbour: float
    other_vowel: float
    other_consonant: float
    dropped_vowel: float
    dropped_consonant: float
    added_vowel: float
    added_consonant: float
    doubled_end: float
    #: An h, n or y more or less, which Hindi spellings differ by.
    optional: float
    from_start: float
    from_end: float


def _adjacent(a: str, b: str) -> bool:
    (row, at), (other_row, other_at) = _KEYS.get(a, (9, 0)), _KEYS.get(b, (-9, 0))
    return a != b and abs(row - other_row) <= 1 and abs(at - other_at) <= 1


def slip(typed: str, fix: str) -> Slip:
    edits, steps = OSA.distance(typed, fix), Levenshtein.editops(fix, typed)
    kinds = dict.fromkeys(Slip._fields, 0.0)
    swap = sorted(typed) == sorted(fix)
    for step in () if swap else steps:
        meant, hit = fix[step.src_pos : step.src_pos + 1], typed[step.dest_pos : step.dest_pos + 1]
        if step.tag == "replace":
            kinds["other_vowel" if meant in _VOWELS and hit in _VOWELS else "other_consonant"] += 1
            kinds["neighbour"] += _adjacent(meant, hit)
            continue
        letter, way = (meant, "dropped") if step.tag == "delete" else (hit, "added")
        kinds[f"{way}_{'vowel' if letter in _VOWELS else 'consonant'}"] += 1
        kinds["optional"] += letter in "hny"
        if way == "added":
            beside = typed[max(0, step.dest_pos - 1) : step.dest_pos + 2]
            kinds["neighbour"] += any(_adjacent(hit, other) for other in beside)
    first = next((step.dest_pos for step in steps), 0)
    doubled_end = len(typed) > len(fix) and typed[-1] == typed[-2] and fix[-2:] != typed[-2:]
    place = {"from_start": first, "from_end": len(typed) - first}
    return Slip(**kinds | place | {"edits": edits, "swap": swap, "doubled_end": doubled_end})
