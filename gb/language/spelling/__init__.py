"""The spelling corrector. docs/spelling.md explains how it ranks fixes and when it speaks."""

from gb.language.spelling.channel import edits_between
from gb.language.spelling.corrector import Corrector

__all__ = ["Corrector", "edits_between"]
