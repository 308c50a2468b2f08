"""Whether a text names GB."""

import re

# Not the gigabytes of "16 GB".
_NAME = re.compile(r"(?<!\d )\bgb\b")


def names_gb(text: str, username: str) -> bool:
    """Such a text may be meant for GB, and so may hold a secret."""
    text = text.lower()
    return ("gb" in text and bool(_NAME.search(text))) or f"@{username.lower()}" in text
