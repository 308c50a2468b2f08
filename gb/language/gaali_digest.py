"""Tells one version of the gaali detector from another, without loading it."""

import hashlib
from functools import cache
from pathlib import Path

from gb.shipped import DATA


@cache
def gaali_digest() -> str:
    """Return a hash of the detector's code and tables."""
    code = sorted((Path(__file__).parent / "gaali").glob("*.py"))
    # The insults are what /g says, and play no part in counting.
    tables = sorted(path for path in (DATA / "gaali").glob("*.*") if path.name != "insults.toml")
    return hashlib.sha256(b"".join(path.read_bytes() for path in code + tables)).hexdigest()[:16]
