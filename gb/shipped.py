"""Finds and reads the shipped, read-only tables. A `name` is a path inside data/."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds them inside the package; a checkout, beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / name).read_text(encoding="utf-8"))


@cache
def word_sets(name: str, table: str = "") -> dict[str, frozenset[str]]:
    """Read the `list = "word word"` entries of a TOML file, or of one table in it."""
    lists = read_toml(name)[table] if table else read_toml(name)
    return {key: frozenset(words.split()) for key, words in lists.items()}


def read_lines(name: str) -> list[str]:
    """Read a text file without its blank lines and `#` comment lines."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]
