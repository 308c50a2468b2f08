"""Who quoted whom: names in pills, placed by force, with an arrow from each quoter in their own colour."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from math import sqrt

import numpy as np

from gb.reports import fonts
from gb.reports.figures import Graph, Picture
from gb.reports.labels import label_names
from gb.reports.layout import Points, along, place
from gb.reports.sheet import MARGIN, MUTED, PALETTE, PAPER, TOP, WIDTH, Sheet

MOST_PEOPLE = 12
MOST_ARROWS = 20
_MOST_NUMBERS = 12
_PILL = 64
_FOOT = 140

Arrows = dict[tuple[str, str], int]


def choose_arrows(edges: Sequence[tuple[str, str, int]]) -> Arrows:
    """The heaviest arrows that a phone has room for, heaviest first. Quoting oneself is not one."""
    totals: Counter[tuple[str, str]] = Counter()
    for quoter, quoted, count in edges:
        if quoter != quoted and count > 0:
            totals[quoter, quoted] += count
    ranked = sorted(totals, key=lambda pair: (-totals[pair], pair))
    # First the arrows that bring somebody in, so that a quiet friend is not crowded out.
    people: set[str] = set()
    first = []
    for pair in ranked:
        if len(people) < len(people.union(pair)) <= MOST_PEOPLE:
            people.update(pair)
            first.append(pair)
    others = [pair for pair in ranked if people.issuperset(pair) and pair not in first]
    chosen = set((first + others)[:MOST_ARROWS])
    return {pair: totals[pair] for pair in ranked if pair in chosen}


def draw_graph(figure: Graph) -> Picture:
    arrows = choose_arrows(figure.edges)
    names = list(dict.fromkeys(name for pair in arrows for name in pair))
    height = min(1000, 280 + 100 * len(names)) if len(names) > 2 else 200
    sheet = Sheet(figure.title, figure.subtitle, TOP + height + _FOOT)
    if not arrows:
        sheet.say_empty()
        return Picture(sheet.png(), "")
    size, room = (42, 320) if len(names) <= 5 else (36, 200)
    labels, note = label_names(names, fonts.chart_characters(), sheet.fits(room, size, bold=True))
    sizes = np.array([(max(sheet.width(label, size, bold=True) + 44, 90), _PILL) for label in labels])
    weights = {(names.index(a), names.index(b)): count for (a, b), count in arrows.items()}
    centres = place(sizes, weights, WIDTH - 2 * MARGIN, height - 20) + np.array([MARGIN, TOP + 20])
    colours = [colour for _, colour in zip(names, cycle(PALETTE))]
    heaviest = max(weights.values())
    for (a, b), count in reversed(weights.items()):
        _arrow(sheet, centres[[a, b]], sizes[[a, b]], count / max(heaviest, 4), colours[a])
    for label, (x, y), (width, _), colour in zip(labels, centres, sizes, colours, strict=True):
        sheet.box(x - width / 2, y - _PILL / 2, width, _PILL, colour)
        sheet.write(x, y, label, size, PAPER, bold=True, align="center")
    # The room around a pill is for arrowheads.
    taken = list(zip(centres, sizes + 40, strict=True))
    for (a, b), count in list(weights.items())[:_MOST_NUMBERS]:
        _number(sheet, centres[a], centres[b], f"{count:,}", colours[a], taken)
    sheet.write(MARGIN, sheet.height - 62, _legend(figure, arrows), 32, MUTED)
    return Picture(sheet.png(), note)


def _arrow(sheet: Sheet, ends: Points, sizes: Points, share: float, colour: str) -> None:
    """A bent arrow from the edge of one pill to the edge of another, bolder for a greater `share`."""
    path = along(ends[0], ends[1], np.linspace(0, 1, 300)[:, None])
    # A pill is all that lies within half its height of a level line through its middle.
    off_line = (abs(path[:, None] - ends) - (sizes - _PILL) / 2).clip(0)
    path = path[(np.linalg.norm(off_line, axis=-1) > _PILL / 2 + np.array([4, 8])).all(axis=1)]
    if len(path) < 3:
        return
    thickness = 2.5 + 11 * share
    tip = path[-1]
    shaft = path[: max(np.count_nonzero(np.linalg.norm(path - tip, axis=1) > 20 + thickness), 2)]
    across = np.gradient(shaft, axis=0)[:, ::-1] * np.array([-1, 1])
    across /= 2 * np.linalg.norm(across, axis=1, keepdims=True)
    edge, barb = across * thickness, across[-1] * (16 + 1.6 * thickness)
    outline = [*(shaft + edge), shaft[-1] + barb, tip, shaft[-1] - barb, *(shaft - edge)[::-1]]
    sheet.shape([(x, y) for x, y in outline], colour, 0.5 + 0.5 * sqrt(share))


def _number(
    sheet: Sheet, start: Points, end: Points, text: str, colour: str, taken: list[tuple[Points, Points]]
) -> None:
    """Writes on the arrow, as near its middle as there is room, and adds the spot to `taken`."""
    size = np.array([sheet.width(text, 32, bold=True) + 20, 40])
    for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26):
        spot = along(start, end, share)
        if not any((abs(spot - centre) < (size + other) / 2).all() for centre, other in taken):
            x, y = spot
            sheet.box(x - size[0] / 2, y - size[1] / 2, size[0], size[1], PAPER)
            sheet.write(x, y, text, 32, colour, bold=True, align="center")
            taken.append((spot, size))
            return


def _legend(figure: Graph, arrows: Arrows) -> str:
    hidden = sum(count for a, b, count in figure.edges if a != b and count > 0) - sum(arrows.values())
    legend = "A → B: A ne B ko quote kiya"
    return f"{legend}  ·  {hidden:,} aur quote nahi samaye" if hidden else legend
