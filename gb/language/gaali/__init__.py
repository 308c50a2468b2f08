"""Finds gaalis. Start at `detector.py`; docs/developing/architecture.md has the whole picture."""

from gb.language.gaali.chat_rules import NO_RULES, ChatRules
from gb.language.gaali.detector import GaaliDetector

__all__ = ["NO_RULES", "ChatRules", "GaaliDetector"]
