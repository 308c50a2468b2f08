"""How each member divides between two things, as split bars under the whole group's."""

from gb.reports import fonts
from gb.reports.figures import Picture, Shares
from gb.reports.labels import label_names
from gb.reports.sheet import ACCENT, MARGIN, MUTED, PANEL, RIGHT, TEAL, TOP, Sheet

MOST_MEMBERS = 8
_ROW = 100
_GROUP = 270
_TEXT = 42
_FULL = RIGHT - MARGIN


def percents(first: int, second: int) -> tuple[int, int]:
    """Two whole numbers that make 100. Only nothing is 0."""
    share = min(max(round(100 * first / (first + second)), first > 0), 100 - (second > 0))
    return int(share), 100 - share


def draw_shares(figure: Shares) -> Picture:
    if not figure.rows or not sum(figure.rows[0][1:]):
        sheet = Sheet(figure.title, figure.subtitle, TOP + 150)
        sheet.say_empty()
        return Picture(sheet.png(), "")
    group, *members = figure.rows
    members = sorted((row for row in members if row[1] + row[2]), key=lambda row: -row[1] - row[2])
    shown = sorted(members[:MOST_MEMBERS], key=lambda row: -row[1] / (row[1] + row[2]))
    hidden = len(members) - len(shown)
    sheet = Sheet(figure.title, figure.subtitle, TOP + _GROUP + _ROW * len(shown) + (90 if hidden else 36))
    _group(sheet, figure.legend, *group)
    labels, note = label_names([row[0] for row in shown], fonts.chart_characters(), sheet.fits(680, _TEXT))
    for row, (label, (_, first, second)) in enumerate(zip(labels, shown, strict=True)):
        y = TOP + _GROUP + row * _ROW + 24
        left, right = percents(first, second)
        sheet.write(MARGIN, y, label, _TEXT)
        sheet.write(RIGHT - 120, y, f"{left}%", 40, ACCENT, bold=True, align="right")
        sheet.write(RIGHT, y, f"{right}%", 40, TEAL, bold=True, align="right")
        _bar(sheet, MARGIN, y + 30, _FULL, 22, left)
    if hidden:
        sheet.write(MARGIN, sheet.height - 62, f"Kam bolne wale {hidden:,} aur nahi samaye", 32, MUTED)
    return Picture(sheet.png(), note)


def _group(sheet: Sheet, legend: tuple[str, str], name: str, first: int, second: int) -> None:
    left, right = percents(first, second)
    start, end = MARGIN + 32, RIGHT - 32
    sheet.box(MARGIN, TOP, _FULL, _GROUP - 40, PANEL, 24)
    sheet.squeeze(start, TOP + 46, name, (38,), end - start, MUTED)
    sheet.squeeze(start, TOP + 114, f"{left}% {legend[0]}", (62, 50, 40), 420, ACCENT, bold=True)
    sheet.squeeze(end, TOP + 114, f"{right}% {legend[1]}", (62, 50, 40), 420, TEAL, bold=True, align="right")
    _bar(sheet, start, TOP + 160, end - start, 38, left)


def _bar(sheet: Sheet, x: int, y: int, width: int, height: int, percent: int) -> None:
    gap = 2 if 0 < percent < 100 else 0
    cut = round(width * percent / 100)
    if percent > 0:
        sheet.box(x, y, cut - gap, height, ACCENT, min(6, (cut - gap) / 2))
    if percent < 100:
        sheet.box(x + cut + gap, y, width - cut - gap, height, TEAL, min(6, (width - cut - gap) / 2))
