"""The style that all pictures share: a dark sheet with a heading, measured in pixels from the top left.

Matplotlib shapes the text and Pillow paints. Matplotlib's figures take longer to import than this to draw.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from typing import Literal

from matplotlib.ft2font import FT2Font, LoadFlags
from PIL import Image, ImageColor, ImageDraw

from gb.reports import fonts
from gb.reports.labels import drawable, shorten

# A phone shows this at about a third of its size, so text is about 30 pixels or more.
WIDTH = 1080
MARGIN = 64
RIGHT = WIDTH - MARGIN
#: Where the heading ends.
TOP = 230

PAPER = "#171a2b"
PANEL = "#252a44"
INK = "#f6f3ec"
MUTED = "#a3a9c7"
ACCENT = "#ffb238"
TEAL = "#45d0c1"
PINK = "#ff7d9c"
PALETTE = (ACCENT, TEAL, PINK, "#8fb0ff", "#b5e06a", "#cfa0ff")

# Pillow's edges are jagged, so shapes are drawn this many times too large and then shrunk.
_FINE = 3

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


def blend(start: str, end: str, share: float) -> str:
    """The colour that `share` of the way from `start` to `end`."""
    pairs = zip(ImageColor.getrgb(start), ImageColor.getrgb(end), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def _shaped(text: str, size: float, bold: bool) -> FT2Font:
    font = fonts.chart_font(bold)
    # At 72 dots an inch, a point is a pixel.
    font.set_size(size, 72)
    font.set_text(text, flags=LoadFlags.NO_HINTING)
    return font


@lru_cache(16)
def _rounded(width: int, height: int, radius: float) -> Image.Image:
    mask = Image.new("L", (width * _FINE, height * _FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * _FINE, 255)
    return mask.reduce(_FINE)


class Sheet:
    """What is drawn later covers what was drawn before."""

    def __init__(self, title: str, subtitle: str, height: int) -> None:
        self.height = height
        self._image = Image.new("RGB", (WIDTH, height), PAPER)
        self.box(MARGIN, 0, 120, 14, ACCENT, radius=0)
        self.squeeze(MARGIN, 92, title, (76, 66, 56), RIGHT - MARGIN, bold=True)
        self.squeeze(MARGIN, 164, subtitle, (40, 34), RIGHT - MARGIN, MUTED)

    @staticmethod
    def width(text: str, size: float, bold: bool = False) -> float:
        return _shaped(text, size, bold).get_width_height()[0] / 64

    @staticmethod
    def fits(room: float, size: float, bold: bool = False) -> Callable[[str], bool]:
        return lambda text: Sheet.width(text, size, bold) <= room

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """One line of drawable text, with its middle at `y`."""
        font = _shaped(text, size, bold)
        font.draw_glyphs_to_bitmap()
        width, height = font.get_width_height()
        left = x - {"left": 0, "center": 0.5, "right": 1}[align] * width / 64
        # Placing the baseline keeps Latin and Devanagari in line, whatever their heights.
        top = round(y + 0.31 * size) - (height - font.get_descent()) // 64 - 1
        self._image.paste(colour, (round(left), top), Image.fromarray(font.get_image()))

    def squeeze(
        self,
        x: float,
        y: float,
        text: str,
        sizes: Sequence[int],
        room: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """Any text, at the first of `sizes` that fits in `room`, or else cut short at the last."""
        text = drawable(text, fonts.chart_characters())
        size = next((size for size in sizes if self.width(text, size, bold) <= room), sizes[-1])
        self.write(x, y, shorten(text, self.fits(room, size, bold)), size, colour, bold=bold, align=align)

    def box(
        self, x: float, y: float, width: float, height: float, colour: str, radius: float | None = None
    ) -> None:
        """A filled box, by default with fully round ends."""
        radius = min(width, height) / 2 if radius is None else radius
        mask = _rounded(max(round(width), 1), max(round(height), 1), radius)
        self._image.paste(colour, (round(x), round(y)), mask)

    def dot(self, x: float, y: float, radius: float, colour: str) -> None:
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, colour)

    def shape(self, points: Sequence[Point], colour: str, opacity: float = 1, stroke: int = 0) -> None:
        """The polygon of `points` or, given a `stroke`, a line of that thickness through them."""
        xs, ys = zip(*points, strict=True)
        left, top = floor(min(xs)) - stroke, floor(min(ys)) - stroke
        width, height = ceil(max(xs)) + stroke + 1 - left, ceil(max(ys)) + stroke + 1 - top
        mask = Image.new("L", (width * _FINE, height * _FINE))
        fine = [((x - left) * _FINE, (y - top) * _FINE) for x, y in points]
        if stroke:
            ImageDraw.Draw(mask).line(fine, round(255 * opacity), stroke * _FINE, joint="curve")
        else:
            ImageDraw.Draw(mask).polygon(fine, round(255 * opacity))
        self._image.paste(colour, (left, top), mask.reduce(_FINE))

    def say_empty(self) -> None:
        self.write(WIDTH / 2, (TOP + self.height - MARGIN) / 2, "Sannata hai.", 52, MUTED, align="center")

    def png(self, inset: Image.Image | None = None) -> bytes:
        """The finished picture, with `inset` centred under the heading."""
        if inset is not None:
            self._image.paste(inset, ((WIDTH - inset.width) // 2, TOP))
        file = BytesIO()
        self._image.save(file, "PNG", compress_level=3)
        return file.getvalue()
