"""Where the shipped, read-only tables are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds them inside the package; a checkout, beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
