"""The prize list: a medal, the award, who won it and why."""

from itertools import cycle

from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from gb.reports.canvas import Canvas, empty_picture, fits, text_width
from gb.reports.figures import Awards, Picture
from gb.reports.labels import drawable, label_names, note, plain, quoted
from gb.reports.style import MARGIN, MUTED, PALETTE, PANEL, RIGHT, TOP

_GAP = 14
_LEFT = MARGIN + 132
_ROOM = RIGHT - 28 - _LEFT
_WINNER = 50


def draw_awards(figure: Awards) -> Picture:
    if not figure.rows:
        return empty_picture(figure)
    height = 140 if len(figure.rows) <= 7 else 126
    canvas = Canvas(figure, TOP + (height + _GAP) * len(figure.rows) + 48)
    # One person may win twice, and must not then be numbered like two of the same name.
    winners = list(dict.fromkeys(winner for _, winner, _ in figure.rows))
    labels, names = label_names(winners, fits(0.56 * _ROOM, _WINNER, bold=True))
    lost = names.splitlines()
    for row, ((award, winner, reason), colour) in enumerate(zip(figure.rows, cycle(PALETTE))):
        top = TOP + row * (height + _GAP)
        y = top + height / 2
        label = labels[winners.index(winner)]
        canvas.box(MARGIN, top, RIGHT - MARGIN, height, PANEL, 24)
        _medal(canvas, MARGIN + 66, y - 10, colour)
        room = _ROOM - text_width(label, _WINNER, bold=True) - 28
        canvas.write_fitted(_LEFT, y - 22, award, (44, 38, 32), room, colour, bold=True)
        canvas.write(_LEFT + _ROOM, y - 22, label, _WINNER, bold=True, ha="right")
        canvas.write_fitted(_LEFT, y + 30, reason, (34, 30), _ROOM, MUTED)
        # A shared award's last winners may be cut off.
        if ", " in winner and label != drawable(winner):
            lost.append(f"{quoted(award)}: {quoted(winner)}")
        if drawable(reason) != plain(reason):
            lost.append(f"{quoted(award)}: {quoted(reason)}")
    return canvas.picture(note(lost, "\n"))


def _medal(canvas: Canvas, x: float, y: float, colour: str) -> None:
    for side in (-1, 1):
        ribbon = [(x + side * dx, y + dy) for dx, dy in ((-4, 14), (16, 8), (32, 50), (18, 47), (10, 58))]
        canvas.figure.add_artist(Polygon(ribbon, color=colour, alpha=0.55, transform=canvas.pixels))
    for marker, size, fill in (("o", 68, colour), ("*", 44, PANEL)):
        canvas.figure.add_artist(
            Line2D([x], [y], marker=marker, ms=size, mew=0, c=fill, transform=canvas.pixels)
        )
