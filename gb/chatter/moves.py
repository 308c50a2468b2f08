"""Replies to the moves of small talk, such as a greeting or a grumble, by their intent variant."""

from functools import cache

from gb.shipped import DATA


@cache
def _table() -> dict[str, list[str]]:
    lines = (DATA / "talk" / "moves.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition(": ") for line in lines if not line.startswith("#"))
    return {head: texts.split(" | ") for head, _, texts in rows}


def rule_for(move: str) -> str | None:
    """The sentence whose AIML rule answers this move too."""
    return next(iter(_table().get(f"{move} rule", ())), None)


def replies(move: str, language: str | None) -> list[str]:
    return _table().get(f"{move} {language}") or _table().get(f"{move} hi", [])
