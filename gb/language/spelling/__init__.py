"""The spelling corrector. Start at `corrector.py`; docs/developing/architecture.md has the whole picture."""

from gb.language.spelling.channel import edits_between
from gb.language.spelling.corrector import Corrector

__all__ = ["Corrector", "edits_between"]
