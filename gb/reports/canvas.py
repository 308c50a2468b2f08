"""What every picture starts from: a dark matplotlib figure with a heading."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import BoxStyle, FancyBboxPatch
from matplotlib.patheffects import AbstractPathEffect
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from gb.reports import emoji, fonts
from gb.reports.figures import Picture, Titled
from gb.reports.labels import drawable, shorten
from gb.reports.style import ACCENT, BACKGROUND, MARGIN, MUTED, PANEL, RIGHT, TEXT, TOP, WIDTH

# At 72 dots an inch, a point is a pixel.
_DPI = 72
# The room that an emoji takes, as a share of the font size.
_EMOJI_WIDTH = 1.12

# Only shipped fonts are used, so pictures are the same everywhere. MPL_IGNORE_SYSTEM_FONTS would hide Mukta.
fontManager.ttflist.clear()
for _font in chain(*fonts.CHART):
    fontManager.addfont(_font)
# Whatever a matplotlibrc says, members' text is never read as TeX or mathtext.
matplotlib.rcdefaults()
matplotlib.rc("text", parse_math=False, hinting="none", color=TEXT)
matplotlib.rc("font", family=["Mukta", "DejaVu Sans"])
matplotlib.rc("axes", facecolor="none", axisbelow=True, xmargin=0, ymargin=0)
matplotlib.rc("axes.spines", left=False, right=False, top=False, bottom=False)
matplotlib.rc("ytick", alignment="center")
matplotlib.rc("patch", linewidth=0)


@lru_cache(256)
def text_width(text: str, size: float, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    parts = emoji.EMOJI.split(text)
    letters = (
        text_to_path.get_text_width_height_descent(part, font, ismath=False) for part in parts[::2] if part
    )
    return sum(width for width, _, _ in letters) + len(parts) // 2 * _EMOJI_WIDTH * size


def fits(room: float, size: float, bold: bool = False) -> Callable[[str], bool]:
    return lambda text: text_width(text, size, bold) <= room


class Rounded(AbstractPathEffect):
    """A path effect that rounds a bar's corners, whatever the scales of its axes."""

    def draw_path(self, renderer: Any, gc: Any, tpath: Any, affine: Any, rgbFace: Any = None) -> None:
        x, y, width, height = tpath.get_extents(affine).bounds
        outline = BoxStyle.Round(0, min(6, width / 2, height / 2))(x, y, width, height, 1)
        renderer.draw_path(gc, outline, Affine2D(), rgbFace)


class Canvas:
    """A matplotlib figure with a heading, on which things are placed in pixels from the top left."""

    def __init__(self, heading: Titled, height: int) -> None:
        self.height = height
        self.figure = Figure((WIDTH, height, "px"), _DPI, facecolor=BACKGROUND)
        self.pixels = Affine2D().scale(1, -1).translate(0, height)
        self._agg: Any = FigureCanvasAgg(self.figure)
        self._emoji: list[tuple[Image.Image, tuple[int, int]]] = []
        self.box(MARGIN, 0, 120, 14, ACCENT, radius=0)
        self.write_fitted(MARGIN, 92, heading.title, (76, 66, 56), RIGHT - MARGIN, bold=True)
        self.write_fitted(MARGIN, 164, heading.subtitle, (40, 34), RIGHT - MARGIN, MUTED)

    def axes(self, left: float, top: float, right: float, height: float, **options: Any) -> Axes:
        """Axes with no ticks yet, over any boxes and under any text."""
        place = (left / WIDTH, 1 - (top + height) / self.height, (right - left) / WIDTH, height / self.height)
        axes = self.figure.add_axes(place, zorder=2, xticks=[], yticks=[], **options)
        axes.tick_params(length=0, color=PANEL, labelcolor=MUTED, labelsize=34)
        return axes

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = TEXT,
        bold: bool = False,
        ha: str = "left",
    ) -> None:
        """Write one line of drawable text, with its middle at `y`."""
        weight = "bold" if bold else "normal"
        x -= {"left": 0, "center": 0.5, "right": 1}[ha] * text_width(text, size, bold)
        for at, part in enumerate(emoji.EMOJI.split(text)):
            if at % 2:
                corner = round(x + (_EMOJI_WIDTH - 1) * size / 2), round(y - size / 2)
                self._emoji.append((emoji.picture(part, round(size)), corner))
            elif part:
                # Placing the baseline keeps Latin and Devanagari in line, whatever their heights.
                self.figure.text(
                    x, y + 0.31 * size, part, size=size, c=colour, weight=weight, transform=self.pixels
                )
            x += text_width(part, size, bold)

    def write_fitted(
        self,
        x: float,
        y: float,
        text: str,
        sizes: Sequence[int],
        room: float,
        colour: str = TEXT,
        bold: bool = False,
        ha: str = "left",
    ) -> None:
        """Write any text at the first of `sizes` that fits in `room`, or else cut short at the last."""
        text = drawable(text)
        size = next((size for size in sizes if text_width(text, size, bold) <= room), sizes[-1])
        self.write(x, y, shorten(text, fits(room, size, bold)), size, colour, bold, ha)

    def box(
        self, x: float, y: float, width: float, height: float, colour: str, radius: float | None = None
    ) -> FancyBboxPatch:
        """A filled box, by default with fully round ends."""
        corners = BoxStyle.Round(0, min(width, height) / 2 if radius is None else radius)
        box = FancyBboxPatch((x, y), width, height, corners, color=colour, transform=self.pixels)
        self.figure.add_artist(box)
        return box

    def picture(self, note: str = "", inset: Image.Image | None = None) -> Picture:
        """The finished picture, with `inset` centred under the heading."""
        self._agg.draw()
        # Straight from matplotlib's buffer, since each copy takes megabytes.
        image = Image.frombytes("RGB", (WIDTH, self.height), self._agg.buffer_rgba(), "raw", "RGBX")
        for sticker, corner in self._emoji:
            image.paste(sticker, corner, sticker)
        if inset is not None:
            image.paste(inset, ((WIDTH - inset.width) // 2, TOP))
        file = BytesIO()
        image.save(file, "PNG", compress_level=3)
        return Picture(file.getvalue(), note)


def empty_picture(heading: Titled) -> Picture:
    canvas = Canvas(heading, TOP + 150)
    canvas.write(WIDTH / 2, TOP + 43, "Sannata hai.", 52, MUTED, ha="center")
    return canvas.picture()
