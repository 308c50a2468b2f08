"""How each member divides between two things, as split bars under the whole group's."""

from gb.reports.canvas import Canvas, Rounded, empty_picture, fits
from gb.reports.figures import Picture, Shares, percents
from gb.reports.labels import label_names
from gb.reports.style import ACCENT, MARGIN, MUTED, PANEL, RIGHT, TEAL, TOP, WIDTH

MOST_MEMBERS = 8
_ROW = 100
_GROUP = 270
_FONT_SIZE = 42
_FULL = RIGHT - MARGIN


def draw_shares(figure: Shares) -> Picture:
    if not figure.rows or not sum(figure.rows[0][1:]):
        return empty_picture(figure)
    group, *members = figure.rows
    members = sorted((row for row in members if row[1] + row[2]), key=lambda row: -row[1] - row[2])
    shown = sorted(members[:MOST_MEMBERS], key=lambda row: -row[1] / (row[1] + row[2]))
    hidden = len(members) - len(shown)
    canvas = Canvas(figure, TOP + _GROUP + _ROW * len(shown) + (90 if hidden else 36))
    _group(canvas, figure.legend, *group)
    labels, note = label_names([row[0] for row in shown], fits(680, _FONT_SIZE))
    for row, (label, (_, first, second)) in enumerate(zip(labels, shown, strict=True)):
        y = TOP + _GROUP + row * _ROW + 24
        left, right = percents(first, second)
        canvas.write(MARGIN, y, label, _FONT_SIZE)
        canvas.write(RIGHT - 120, y, f"{left}%", 40, ACCENT, bold=True, ha="right")
        canvas.write(RIGHT, y, f"{right}%", 40, TEAL, bold=True, ha="right")
    if shown:
        _bars(canvas, MARGIN, TOP + _GROUP + 54, 22, [percents(*row[1:])[0] for row in shown])
    if hidden:
        canvas.write(MARGIN, canvas.height - 62, f"Kam bolne wale {hidden:,} aur nahi samaye", 32, MUTED)
    return canvas.picture(note)


def _group(canvas: Canvas, legend: tuple[str, str], name: str, first: int, second: int) -> None:
    left, right = percents(first, second)
    start, end = MARGIN + 32, RIGHT - 32
    canvas.box(MARGIN, TOP, _FULL, _GROUP - 40, PANEL, 24)
    canvas.write_fitted(start, TOP + 46, name, (38,), end - start, MUTED)
    canvas.write_fitted(start, TOP + 114, f"{left}% {legend[0]}", (62, 50, 40), 420, ACCENT, bold=True)
    canvas.write_fitted(
        end, TOP + 114, f"{right}% {legend[1]}", (62, 50, 40), 420, TEAL, bold=True, ha="right"
    )
    _bars(canvas, start, TOP + 160, 38, [left])


def _bars(canvas: Canvas, left: int, top: int, thickness: int, firsts: list[int]) -> None:
    """A bar for each percentage in `firsts`, split there by a thin gap."""
    axes = canvas.axes(left, top, WIDTH - left, _ROW * (len(firsts) - 1) + thickness, xlim=(0, 100))
    rows = [-row * _ROW for row in range(len(firsts))]
    for edge, colour in ((0, ACCENT), (100, TEAL)):
        lengths = [(first - edge) + (0 < first < 100) * (0.2 if edge else -0.2) for first in firsts]
        axes.barh(rows, lengths, thickness, edge, color=colour, path_effects=[Rounded()])
