"""Finds gaalis. Start at `detector.py`; docs/gaali.md has the whole picture."""

from gb.language.gaali.detector import GaaliDetector
from gb.language.gaali.house import NO_RULES, HouseRules

__all__ = ["NO_RULES", "GaaliDetector", "HouseRules"]
