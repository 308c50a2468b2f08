"""The style that all pictures share: a dark sheet with a heading, measured in pixels from the top left."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import Literal

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import FancyBboxPatch
from matplotlib.text import Text
from PIL import Image

from gb.reports import fonts
from gb.reports.labels import drawable, shorten

# A phone shows this at about a third of its size, so text is about 30 pixels or more.
WIDTH = 1080
MARGIN = 64
#: Where the heading ends.
TOP = 230

PAPER = "#171a2b"
PANEL = "#252a44"
INK = "#f6f3ec"
MUTED = "#a3a9c7"
ACCENT = "#ffb238"
TEAL = "#45d0c1"
PALETTE = (ACCENT, TEAL, "#ff7d9c", "#8fb0ff", "#b5e06a", "#cfa0ff")

# At 72 dots an inch, a point is a pixel.
_DPI = 72


@cache
def _set_up() -> None:
    matplotlib.rcdefaults()
    # Otherwise a name with two dollar signs is read as a formula.
    matplotlib.rcParams["text.parse_math"] = False
    # A system font of the same name may have other glyphs, so only shipped ones are kept.
    fontManager.ttflist.clear()
    for file in fonts.chart_files():
        fontManager.addfont(file)


def _font(size: float, bold: bool) -> FontProperties:
    return FontProperties(family=fonts.FAMILIES, size=size, weight="bold" if bold else "normal")


class Sheet:
    def __init__(self, title: str, subtitle: str, height: int) -> None:
        _set_up()
        self.height = height
        figure = Figure(figsize=(WIDTH / _DPI, height / _DPI), dpi=_DPI, facecolor=PAPER)
        self._canvas = FigureCanvasAgg(figure)
        self.axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
        self.axes.set_axis_off()
        self.box(MARGIN, 0, 120, 14, ACCENT, radius=0)
        self._heading(title, 92, (76, 66, 56), INK, bold=True)
        self._heading(subtitle, 164, (40, 34), MUTED, bold=False)

    def _heading(self, text: str, y: int, sizes: tuple[int, ...], colour: str, bold: bool) -> None:
        text = drawable(text, fonts.chart_characters())
        room = WIDTH - 2 * MARGIN
        size = next((size for size in sizes if self.width(text, size, bold) <= room), sizes[-1])
        self.write(MARGIN, y, shorten(text, self.fits(room, size, bold)), size, colour, bold=bold)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        renderer = self._canvas.get_renderer()  # type: ignore[no-untyped-call]
        return float(renderer.get_text_width_height_descent(text, _font(size, bold), False)[0])

    def fits(self, room: float, size: float, bold: bool = False) -> Callable[[str], bool]:
        return lambda text: self.width(text, size, bold) <= room

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Literal["left", "center", "right"] = "left",
    ) -> Text:
        """One line of drawable text, with its middle at `y`."""
        # Placing the baseline keeps Latin and Devanagari in line, whatever their heights.
        font = _font(size, bold)
        return self.axes.text(x, y + 0.31 * size, text, color=colour, font=font, ha=align, zorder=4)

    def box(
        self, x: float, y: float, width: float, height: float, colour: str, radius: float | None = None
    ) -> FancyBboxPatch:
        """A filled box, by default with fully round ends."""
        style = f"round,pad=0,rounding_size={min(width, height) / 2 if radius is None else radius}"
        patch = FancyBboxPatch((x, y), width, height, boxstyle=style, facecolor=colour, lw=0, zorder=3)
        self.axes.add_artist(patch)
        return patch

    def say_empty(self) -> None:
        self.write(WIDTH / 2, (TOP + self.height - MARGIN) / 2, "Sannata hai.", 52, MUTED, align="center")

    def png(self, inset: Image.Image | None = None) -> bytes:
        """The finished picture, with `inset` centred under the heading."""
        self._canvas.draw()  # type: ignore[no-untyped-call]
        pixels = self._canvas.buffer_rgba()  # type: ignore[no-untyped-call]
        image = Image.frombuffer("RGBA", self._canvas.get_width_height(), pixels).convert("RGB")
        if inset is not None:
            image.paste(inset, ((WIDTH - inset.width) // 2, TOP))
        file = BytesIO()
        image.save(file, "PNG")
        return file.getvalue()
