"""What a voice learns from."""

from typing import NamedTuple


class Utterance(NamedTuple):
    """One line of text, which answers the one before in its conversation. In a book it has no speaker."""

    conversation: str
    speaker: str
    text: str
