"""The fonts in pictures, and what they can draw."""

from functools import cache
from importlib.resources import files
from pathlib import Path

_MUKTA = Path(str(files("fontpkg_mukta"))) / "files"
REGULAR = _MUKTA / "Mukta-Regular.ttf"
BOLD = _MUKTA / "Mukta-Bold.ttf"
#: Mukta has Latin and Devanagari. DejaVu comes with matplotlib, and adds Cyrillic, Greek, Arabic and Hebrew.
FAMILIES = ["Mukta", "DejaVu Sans"]


def can_shape_devanagari() -> bool:
    """Whether word clouds can show Devanagari. Pillow needs the system's FriBiDi library for it."""
    from PIL import features

    return bool(features.check("raqm"))


@cache
def cloud_characters() -> frozenset[str]:
    """What a word cloud can draw: it has one font and no fallback."""
    return _characters(BOLD)


def chart_files() -> tuple[Path, Path, Path, Path]:
    """The files of `FAMILIES`: the regular ones, then the bold."""
    import matplotlib

    bundled = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    return REGULAR, bundled / "DejaVuSans.ttf", BOLD, bundled / "DejaVuSans-Bold.ttf"


@cache
def chart_characters() -> frozenset[str]:
    """What matplotlib can draw with `FAMILIES`, in either weight."""
    regular, regular_fallback, bold, bold_fallback = map(_characters, chart_files())
    return (regular | regular_fallback) & (bold | bold_fallback)


def _characters(font: Path) -> frozenset[str]:
    from matplotlib.ft2font import FT2Font

    return frozenset(map(chr, FT2Font(str(font)).get_charmap()))
