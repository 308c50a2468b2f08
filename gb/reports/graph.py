"""Who quoted whom: names in pills, placed by force, with an arrow from each quoter in their own colour."""

from collections.abc import Sequence
from itertools import cycle
from math import sqrt

import numpy as np
from matplotlib.patches import ArrowStyle, FancyArrowPatch, Patch

from gb.reports.canvas import Canvas, empty_picture, fits, text_width
from gb.reports.figures import Graph, Picture, count_arrows
from gb.reports.labels import label_names
from gb.reports.layout import BEND, Points, along, place
from gb.reports.style import BACKGROUND, MARGIN, MUTED, PALETTE, PANEL, TOP, WIDTH

MOST_PEOPLE = 12
MOST_ARROWS = 20
_MOST_NUMBERS = 12
_PILL = 64
_FOOT = 140

Arrows = dict[tuple[str, str], int]


def choose_arrows(edges: Sequence[tuple[str, str, int]]) -> Arrows:
    """The heaviest arrows that a phone has room for, heaviest first."""
    totals = count_arrows(edges)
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
    if not arrows:
        return empty_picture(figure)
    names = list(dict.fromkeys(name for pair in arrows for name in pair))
    height = min(1000, 280 + 100 * len(names)) if len(names) > 2 else 200
    canvas = Canvas(figure, TOP + height + _FOOT)
    size, room = (42, 320) if len(names) <= 5 else (34, 230)
    labels, note = label_names(names, fits(room, size, bold=True))
    sizes = np.array([(max(text_width(label, size, bold=True) + 44, 90), _PILL) for label in labels])
    weights = {(names.index(a), names.index(b)): count for (a, b), count in arrows.items()}
    centres = place(sizes, weights, WIDTH - 2 * MARGIN, height - 20) + np.array([MARGIN, TOP + 20])
    colours = [colour for _, colour in zip(names, cycle(PALETTE))]
    pills = []
    for label, (x, y), (width, _), colour in zip(labels, centres, sizes, colours, strict=True):
        pills.append(canvas.box(x - width / 2, y - _PILL / 2, width, _PILL, PANEL))
        # Only outlined, since an emoji would be lost on a bright fill.
        pills[-1].set(edgecolor=colour, linewidth=4)
        canvas.write(x, y, label, size, colour, bold=True, ha="center")
    heaviest = max(4, *weights.values())
    for (a, b), count in reversed(weights.items()):
        _arrow(canvas, centres[[a, b]], (pills[a], pills[b]), count / heaviest, colours[a])
    # The room around a pill is for arrowheads.
    taken = list(zip(centres, sizes + 40, strict=True))
    for (a, b), count in list(weights.items())[:_MOST_NUMBERS]:
        _number(canvas, centres[a], centres[b], f"{count:,}", colours[a], taken)
    canvas.write(MARGIN, canvas.height - 62, _legend(figure, arrows), 32, MUTED)
    return canvas.picture(note)


def _arrow(canvas: Canvas, ends: Points, pills: tuple[Patch, Patch], share: float, colour: str) -> None:
    """A bent arrow from the edge of one pill to the edge of another, bolder for a greater `share`."""
    width = 2.5 + 11 * share
    shape = ArrowStyle.Simple(head_length=20 + width, head_width=16 + 1.6 * width, tail_width=width)
    arrow = FancyArrowPatch(*ends, arrowstyle=shape, patchA=pills[0], patchB=pills[1], shrinkA=4, shrinkB=8)
    arrow.set_connectionstyle("arc3", rad=BEND)
    # Behind any other pill that it passes.
    arrow.set(color=colour, alpha=0.5 + 0.5 * sqrt(share), transform=canvas.pixels, zorder=0)
    canvas.figure.add_artist(arrow)


def _number(
    canvas: Canvas, start: Points, end: Points, text: str, colour: str, taken: list[tuple[Points, Points]]
) -> None:
    """Writes on the arrow, as near its middle as there is room, and adds the spot to `taken`."""
    size = np.array([text_width(text, 32, bold=True) + 20, 40])
    for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26):
        spot = along(start, end, share)
        if not any((abs(spot - centre) < (size + other) / 2).all() for centre, other in taken):
            x, y = spot
            canvas.box(x - size[0] / 2, y - size[1] / 2, size[0], size[1], BACKGROUND)
            canvas.write(x, y, text, 32, colour, bold=True, ha="center")
            taken.append((spot, size))
            return


def _legend(figure: Graph, arrows: Arrows) -> str:
    hidden = count_arrows(figure.edges).total() - sum(arrows.values())
    legend = "A → B: A ne B ko quote kiya"
    return f"{legend}  ·  {hidden:,} aur quote nahi samaye" if hidden else legend
