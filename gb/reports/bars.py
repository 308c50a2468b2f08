"""A leaderboard. Each name stands above its bar, where a long one has the whole width."""

from collections.abc import Sequence

from gb.reports.canvas import Canvas, Rounded, empty_picture, fits, text_width
from gb.reports.emoji import EMOJI
from gb.reports.figures import Bars, Picture
from gb.reports.labels import label_names
from gb.reports.style import ACCENT, MARGIN, MUTED, PANEL, RIGHT, TEAL, TEXT, TOP

MOST_ROWS = 10
_ROW = 100
_BAR = 22
_FONT_SIZE, _EMOJI_SIZE = 44, 50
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
    if not shown:
        return empty_picture(figure)
    canvas = Canvas(figure, TOP + _ROW * len(shown) + (_ROW + 20 if rest else 50))
    counts = [count for _, count in shown]
    room = RIGHT - _LEFT - text_width(f"{counts[0]:,}", _FONT_SIZE, bold=True) - 40
    labels, caption = label_names([name for name, _ in shown], fits(room, _FONT_SIZE))
    for row, (label, count) in enumerate(zip(labels, counts, strict=True)):
        y = TOP + row * _ROW + 28
        leads = count == counts[0] > 0
        canvas.write(MARGIN, y, str(counts.index(count) + 1), 36, ACCENT if leads else MUTED, bold=True)
        canvas.write(_LEFT, y - 4, label, _EMOJI_SIZE if EMOJI.fullmatch(label) else _FONT_SIZE)
        canvas.write(RIGHT, y, f"{count:,}", _FONT_SIZE, ACCENT if leads else TEXT, bold=True, ha="right")
    most, rows = max(counts[0], 1), range(len(counts))
    axes = canvas.axes(_LEFT, TOP + 19, RIGHT, _ROW * len(rows), xlim=(0, most), ylim=(len(rows) - 0.5, -0.5))
    axes.barh(rows, most, _BAR / _ROW, color=PANEL, path_effects=[Rounded()])
    # The smallest count still shows.
    lengths = [count and max(count, most / 150) for count in counts]
    colours = [ACCENT if count == most else TEAL for count in counts]
    axes.barh(rows, lengths, _BAR / _ROW, color=colours, path_effects=[Rounded()])
    if rest:
        # No bar: the sum of hundreds would dwarf the leaders.
        y = TOP + len(shown) * _ROW + 36
        canvas.write(_LEFT, y, f"Baaki {len(rest):,} milakar", _FONT_SIZE, MUTED)
        total = sum(count for _, count in rest)
        canvas.write(RIGHT, y, f"{total:,}", _FONT_SIZE, MUTED, bold=True, ha="right")
    return canvas.picture(caption)
