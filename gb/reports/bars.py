"""A leaderboard. Each name stands above its bar, where a long one has the whole width."""

from collections.abc import Sequence

from gb.reports import fonts
from gb.reports.figures import Bars, Picture
from gb.reports.labels import drawable, emoji_name, label_names, note, quoted, shorten
from gb.reports.sheet import ACCENT, INK, MARGIN, MUTED, PANEL, RIGHT, TEAL, TOP, Sheet

MOST_ROWS = 10
_ROW = 100
_BAR = 22
_TEXT = 44
_LEFT = MARGIN + 64


def split(rows: Sequence[tuple[str, int]]) -> tuple[list[tuple[str, int]], list[tuple[str, int]]]:
    """The rows that get a bar, highest first, and the rest."""
    ranked = sorted(rows, key=lambda row: -row[1])
    # Summing one row saves no room.
    cut = MOST_ROWS if len(ranked) > MOST_ROWS + 1 else len(ranked)
    return ranked[:cut], ranked[cut:]


def draw_bars(figure: Bars) -> Picture:
    shown, rest = split(figure.rows)
    if not figure.tail:
        shown, rest = shown[:MOST_ROWS], []
    height = TOP + _ROW * (max(len(shown), 1) + bool(rest)) + (20 if rest else 50)
    sheet = Sheet(figure.title, figure.subtitle, height)
    if not shown:
        sheet.say_empty()
        return Picture(sheet.png(), "")
    counts = [count for _, count in shown]
    room = RIGHT - _LEFT - sheet.width(f"{counts[0]:,}", _TEXT, bold=True) - 40
    characters = fonts.chart_characters()
    fits = sheet.fits(room, _TEXT)
    if not figure.tail and any(emoji_name(name) for name, _ in shown):
        labels = [shorten(emoji_name(name) or drawable(name, characters), fits) for name, _ in shown]
        caption = note([f"{quoted(name)} ×{count:,}" for name, count in shown], ", ")
    else:
        labels, caption = label_names([name for name, _ in shown], characters, fits)
    for row, (label, count) in enumerate(zip(labels, counts, strict=True)):
        y = TOP + row * _ROW + 28
        leads = count == counts[0] > 0
        sheet.write(MARGIN, y, str(counts.index(count) + 1), 36, ACCENT if leads else MUTED, bold=True)
        sheet.write(_LEFT, y, label, _TEXT)
        sheet.write(RIGHT, y, f"{count:,}", _TEXT, ACCENT if leads else INK, bold=True, align="right")
        sheet.box(_LEFT, y + 30, RIGHT - _LEFT, _BAR, PANEL, radius=6)
        if count > 0:
            length = max((RIGHT - _LEFT) * count / counts[0], 6)
            sheet.box(_LEFT, y + 30, length, _BAR, ACCENT if leads else TEAL, radius=min(6, length / 2))
    if rest:
        # No bar: the sum of hundreds would dwarf the leaders.
        y = TOP + len(shown) * _ROW + 36
        sheet.write(_LEFT, y, f"Baaki {len(rest):,} milakar", _TEXT, MUTED)
        sheet.write(RIGHT, y, f"{sum(count for _, count in rest):,}", _TEXT, MUTED, bold=True, align="right")
    return Picture(sheet.png(), caption)
