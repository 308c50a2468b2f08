"""The fonts in pictures, and what they can draw."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.ft2font import FT2Font

_MUKTA = Path(str(files("fontpkg_mukta"))) / "files"
REGULAR = _MUKTA / "Mukta-Regular.ttf"
BOLD = _MUKTA / "Mukta-Bold.ttf"
# Mukta has Latin and Devanagari. DejaVu comes with matplotlib, and adds Cyrillic, Greek, Arabic and Hebrew.
_DEJAVU = Path(get_data_path()) / "fonts" / "ttf"
CHART = ((REGULAR, _DEJAVU / "DejaVuSans.ttf"), (BOLD, _DEJAVU / "DejaVuSans-Bold.ttf"))


def can_shape_devanagari() -> bool:
    """Whether word clouds can show Devanagari. Pillow needs the system's FriBiDi library for it."""
    from PIL import features

    return bool(features.check("raqm"))


@cache
def cloud_characters() -> frozenset[str]:
    """What a word cloud can draw: it has one font and no fallback."""
    return _characters(BOLD)


@cache
def chart_characters() -> frozenset[str]:
    """What a chart can draw in either weight: Mukta, with DejaVu for what it lacks."""
    regular, bold = (_characters(first) | _characters(fallback) for first, fallback in CHART)
    return regular & bold


def _characters(font: Path) -> frozenset[str]:
    return frozenset(map(chr, FT2Font(str(font)).get_charmap()))
