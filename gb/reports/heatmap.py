"""When the group talks: a row for each weekday and a column for each hour, under each hour's total."""

from gb.reports.figures import Heatmap, Picture
from gb.reports.sheet import ACCENT, INK, MARGIN, MUTED, PANEL, RIGHT, TEAL, TOP, Sheet, blend

_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_COLUMN, _ROW, _GAP = 36, 68, 4
_LEFT = RIGHT - 24 * _COLUMN + _GAP
_TOTALS = 130
_GRID = TOP + _TOTALS + 24
_BOTTOM = _GRID + 7 * _ROW


def shade(share: float) -> str:
    """Brighter for more. Even one message stands out from none."""
    if not share:
        return PANEL
    if share < 0.6:
        return blend(PANEL, TEAL, 0.14 + 0.86 * share / 0.6)
    return blend(TEAL, "#d9f7c4", (share - 0.6) / 0.4) if share < 1 else ACCENT


def draw_heatmap(figure: Heatmap) -> Picture:
    cells = [(count, day, hour) for day, row in enumerate(figure.counts) for hour, count in enumerate(row)]
    most, busy_day, busy_hour = max(cells, default=(0, 0, 0))
    sheet = Sheet(figure.title, figure.subtitle, _BOTTOM + 230 if most else TOP + 150)
    if not most:
        sheet.say_empty()
        return Picture(sheet.png(), "")
    totals = [sum(column) for column in zip(*figure.counts, strict=True)]
    for hour, total in enumerate(totals):
        height = max(round(_TOTALS * total / max(totals)), 4)
        colour = blend(PANEL, MUTED, 0.55) if total else PANEL
        sheet.box(_LEFT + hour * _COLUMN, TOP + _TOTALS + 8 - height, _COLUMN - _GAP, height, colour, 4)
    for count, day, hour in cells:
        x, y = _LEFT + hour * _COLUMN, _GRID + day * _ROW
        sheet.box(x, y, _COLUMN - _GAP, _ROW - _GAP, shade(count / most), 6)
    for day, name in enumerate(_DAYS):
        sheet.write(MARGIN, _GRID + day * _ROW + 32, name, 36, INK if day == busy_day else MUTED)
    for hour in range(0, 24, 6):
        sheet.box(_LEFT + hour * _COLUMN, _BOTTOM + 8, 3, 40, PANEL, 0)
        sheet.write(_LEFT + hour * _COLUMN + 12, _BOTTOM + 30, f"{hour:02}:00", 34, MUTED)
    y = _BOTTOM + 134
    sheet.box(MARGIN, y - 46, RIGHT - MARGIN, 92, PANEL, 20)
    sheet.box(MARGIN + 28, y - 16, 32, 32, ACCENT, 6)
    sheet.write(MARGIN + 80, y, f"Sabse garam: {_DAYS[busy_day]}, {busy_hour:02}:00", 40)
    amount = f"{most:,} message{'s' * (most > 1)}"
    sheet.squeeze(RIGHT - 28, y, amount, (40, 34, 28), 300, ACCENT, bold=True, align="right")
    return Picture(sheet.png(), "")
