"""Replies to the moves of small talk, such as a greeting or a grumble, by their intent variant."""

from gb.chatter.aiml.words import table


def rule_for(move: str) -> str | None:
    """Return the sentence whose AIML rule answers this move too, if there is one."""
    return next(iter(table("moves.txt", " | ").get(f"{move} rule", ())), None)


def replies(move: str, language: str | None) -> list[str]:
    rows = table("moves.txt", " | ")
    return rows.get(f"{move} {language}") or rows.get(f"{move} hi", [])
