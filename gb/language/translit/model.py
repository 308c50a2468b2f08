"""Spells one word: a beam search over (sound, letters) pairs, then a second look at the whole spellings.

For पानी, the sound ा may be `a` or `aa`, and ी `i` or `ee`. The search keeps the likeliest paths, and how
often people write `pani` and `paani` settles their order.
"""

import json
import math
from functools import lru_cache
from operator import itemgetter

from gb.language.translit.ngrams import END, SCALE, START, Ngrams, NgramTable
from gb.language.translit.script import normalise, sounds_of
from gb.shipped import DATA, read_lines

FOLDER = DATA / "translit"
PAIR_ORDER = 6
LETTER_ORDER = 5
#: Pair number n is the character FIRST_PAIR + n in the joint model.
FIRST_PAIR = 0x100

_BEAM = 18
#: Paths that fall this far behind the best are dropped.
_MARGIN = 8 * SCALE

# What each piece of evidence counts for, beside the joint model's log probability.
_LETTERS = 0.15
_HINGLISH = 0.4
_ENGLISH = 0.35
_ATTESTED = 1.0


class TranslitModel:
    def __init__(self) -> None:
        self._joint = Ngrams(FOLDER / "joint")
        self._letters = Ngrams(FOLDER / "letters")
        self._counts = NgramTable(FOLDER / "counts")
        self._options: dict[str, list[tuple[str, str]]] = {}
        for number, (sound, letters) in enumerate(json.loads((FOLDER / "pairs.json").read_bytes())):
            self._options.setdefault(sound, []).append((chr(FIRST_PAIR + number), letters))
        rows = map(str.split, read_lines("translit/everyday.txt"))
        self._everyday = {normalise(word): rest for word, *rest in rows}
        self._arcs = lru_cache(maxsize=3072)(self._find_arcs)
        self._letter_cost = lru_cache(maxsize=2048)(self._letters.cost)

    def spell(self, word: str) -> list[tuple[float, str]]:
        """The spellings of a normalised word with their log scores, best first."""
        scores = {found: score + self._evidence(word, found) for found, score in self._search(word).items()}
        for spelling in reversed(self._everyday.get(word, ())):
            scores[spelling] = max(scores.values()) + 1
        return sorted(((score, spelling) for spelling, score in scores.items()), reverse=True)

    def _search(self, word: str) -> dict[str, float]:
        beam = [(0, START, "")]
        for sound in sounds_of(word):
            if sound not in self._options:
                continue
            grown = []
            limit = math.inf
            for cost, state, spelling in beam:
                for step, following, letters in self._arcs(state, sound):
                    total = cost + step
                    if total > limit:
                        break
                    if total + _MARGIN < limit:
                        limit = total + _MARGIN
                    grown.append((total, following, spelling + letters))
            grown.sort(key=itemgetter(0))
            beam = grown[:_BEAM]
        # Several paths can give one spelling, and their chances add up.
        costs = [(cost + self._joint.cost(state, END), spelling) for cost, state, spelling in beam]
        chances: dict[str, float] = {}
        best = min(costs)[0]
        for cost, spelling in costs:
            if spelling:
                chances[spelling] = chances.get(spelling, 0.0) + math.exp((best - cost) / SCALE)
        return {spelling: math.log(chance) for spelling, chance in chances.items()}

    def _find_arcs(self, state: str, sound: str) -> list[tuple[int, str, str]]:
        """Each way to write `sound` next, cheapest first: its cost, the state after it, and its letters."""
        find, steps = self._joint.keys.get, self._joint.steps
        if not state:
            return sorted((steps[2 * find(pair)], pair, letters) for pair, letters in self._options[sound])
        # The shorter history has done most of the work, and is usually cached.
        back_off = steps[2 * find(state) + 1]
        arcs = []
        for cost, following, letters in self._arcs(state[1:], sound):
            longer = state + following[-1]
            if (index := find(longer)) is None:
                arcs.append((cost + back_off, following, letters))
            else:
                arcs.append((steps[2 * index], longer[1 - PAIR_ORDER :], letters))
        arcs.sort()
        limit = arcs[0][0] + _MARGIN
        return [arc for arc in arcs if arc[0] <= limit]

    def _evidence(self, word: str, spelling: str) -> float:
        marked = START + spelling + END
        cost, figure = self._letter_cost, self._counts.figure
        letters = sum(
            [cost(marked[max(at - LETTER_ORDER + 1, 0) : at], marked[at]) for at in range(1, len(marked))]
        )
        counted = _HINGLISH * figure(spelling) + _ENGLISH * figure(spelling.upper())
        # Nearly every short string is some common word, so its count says little about this one.
        counted *= min(len(spelling) / 4, 1)
        return counted + _ATTESTED * figure(f"{word} {spelling}") - _LETTERS * letters / SCALE
