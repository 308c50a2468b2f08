"""When the group talks: a row for each weekday and a column for each hour, under each hour's total."""

from matplotlib.colors import LinearSegmentedColormap

from gb.reports.canvas import Canvas, Rounded, empty_picture
from gb.reports.figures import DAYS, Heatmap, Picture, counted
from gb.reports.style import ACCENT, MARGIN, PANEL, RIGHT, TEAL, TEXT, TOP

_LEFT, _GRID, _BOTTOM = MARGIN + 92, TOP + 154, TOP + 630
# Brighter for more. It starts above PANEL, so that even one message stands out from none.
_SHADES = LinearSegmentedColormap.from_list("messages", [(0, "#294156"), (0.6, TEAL), (1, "#d9f7c4")])


def draw_heatmap(figure: Heatmap) -> Picture:
    cells = [(count, day, hour) for day, row in enumerate(figure.counts) for hour, count in enumerate(row)]
    most, busy_day, busy_hour = max(cells, default=(0, 0, 0))
    if not most:
        return empty_picture(figure)
    canvas = Canvas(figure, _BOTTOM + 230)
    totals = [sum(column) for column in zip(*figure.counts, strict=True)]
    heights = [max(total / max(totals), 0.03) for total in totals]
    greys = ["#6a708c" if total else PANEL for total in totals]
    canvas.axes(_LEFT, TOP + 8, RIGHT, 130).bar(
        range(24), heights, 8 / 9, color=greys, path_effects=[Rounded()]
    )
    counts, days, hours = zip(*cells, strict=True)
    shades = [{0: PANEL, most: ACCENT}.get(count) or _SHADES(count / most) for count in counts]
    grid = canvas.axes(_LEFT, _GRID, RIGHT, 472, ylim=(7 - 1 / 17, 0))
    grid.bar(hours, 16 / 17, 8 / 9, days, align="edge", color=shades, path_effects=[Rounded()])
    grid.spines.bottom.set_position(("outward", 12))
    grid.set_yticks([day + 0.47 for day in range(7)], DAYS, size=36, ha="left")
    grid.get_yticklabels()[busy_day].set_color(TEXT)
    grid.set_xticks(range(0, 24, 6), [f"  {hour:02}:00" for hour in range(0, 24, 6)], ha="left")
    grid.tick_params("x", length=40, width=3, pad=-36)
    grid.tick_params("y", pad=_LEFT - MARGIN)
    y = _BOTTOM + 134
    canvas.box(MARGIN, y - 46, RIGHT - MARGIN, 92, PANEL, 20)
    canvas.box(MARGIN + 28, y - 16, 32, 32, ACCENT, 6)
    canvas.write(MARGIN + 80, y, f"Sabse garam: {DAYS[busy_day]}, {busy_hour:02}:00", 40)
    amount = counted(most, "message")
    canvas.write_fitted(RIGHT - 28, y, amount, (40, 34, 28), 300, ACCENT, bold=True, ha="right")
    return canvas.picture()
