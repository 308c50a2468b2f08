"""What a voice learns from."""

from typing import NamedTuple


class Utterance(NamedTuple):
    """Within a conversation, each utterance answers the one before. A book's sentences have no speaker."""

    conversation: str
    speaker: str
    text: str
