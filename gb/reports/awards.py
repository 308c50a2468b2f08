"""The prize list: a medal, the award, who won it and why."""

from itertools import cycle
from math import cos, pi, sin

from gb.reports import fonts
from gb.reports.figures import Awards, Picture
from gb.reports.labels import drawable, label_names, note, plain, quoted
from gb.reports.sheet import MARGIN, MUTED, PALETTE, PANEL, RIGHT, TOP, Sheet, blend

_GAP = 14
_LEFT = MARGIN + 132
_ROOM = RIGHT - 28 - _LEFT
_WINNER = 50


def draw_awards(figure: Awards) -> Picture:
    height = 140 if len(figure.rows) <= 7 else 126
    sheet = Sheet(figure.title, figure.subtitle, TOP + (height + _GAP) * max(len(figure.rows), 1) + 48)
    if not figure.rows:
        sheet.say_empty()
    characters = fonts.chart_characters()
    # One person may win twice, and must not then be numbered like two of the same name.
    winners = list(dict.fromkeys(winner for _, winner, _ in figure.rows))
    labels, names = label_names(winners, characters, sheet.fits(0.56 * _ROOM, _WINNER, bold=True))
    lost = names.splitlines()
    for row, ((award, winner, reason), colour) in enumerate(zip(figure.rows, cycle(PALETTE))):
        top = TOP + row * (height + _GAP)
        y = top + height / 2
        label = labels[winners.index(winner)]
        sheet.box(MARGIN, top, RIGHT - MARGIN, height, PANEL, 24)
        _medal(sheet, MARGIN + 66, y - 10, colour)
        room = _ROOM - sheet.width(label, _WINNER, bold=True) - 28
        sheet.squeeze(_LEFT, y - 22, award, (44, 38, 32), room, colour, bold=True)
        sheet.write(_LEFT + _ROOM, y - 22, label, _WINNER, bold=True, align="right")
        sheet.squeeze(_LEFT, y + 30, reason, (34, 30), _ROOM, MUTED)
        # A shared award's last winners may be cut off.
        if label.endswith("…") and f"{label} = " not in names:
            lost.append(f"{quoted(award)}: {quoted(winner)}")
        if drawable(reason, characters) != plain(reason):
            lost.append(f"{quoted(award)}: {quoted(reason)}")
    return Picture(sheet.png(), note(lost, "\n"))


def _medal(sheet: Sheet, x: float, y: float, colour: str) -> None:
    for side in (-1, 1):
        ribbon = ((-4, 14), (16, 8), (32, 50), (18, 47), (10, 58))
        sheet.shape([(x + side * dx, y + dy) for dx, dy in ribbon], blend(PANEL, colour, 0.55))
    sheet.dot(x, y, 34, colour)
    corners = [(22 if corner % 2 == 0 else 9.5, corner * pi / 5) for corner in range(10)]
    sheet.shape([(x + reach * sin(angle), y - reach * cos(angle)) for reach, angle in corners], PANEL)
