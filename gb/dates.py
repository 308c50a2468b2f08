"""The ways in which GB writes a date."""

from datetime import date


def dated(day: date, *, year: bool = True) -> str:
    """Write a date briefly: `2 Mar 2026`, or `2 Mar`."""
    return f"{day.day} {day:%b %Y}" if year else f"{day.day} {day:%b}"


def in_full(day: date) -> str:
    """Write a date that is itself the answer: `Monday, 2 March 2026`."""
    return f"{day:%A}, {day.day} {day:%B %Y}"
