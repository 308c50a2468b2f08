"""Teaches, lists and removes nicknames."""
