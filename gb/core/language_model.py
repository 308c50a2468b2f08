"""What GB needs from a language model."""

from typing import Protocol


class ModelFailed(Exception):
    """The model gave no usable reply. The text gives the cause, and never the key or anyone's words."""


class LanguageModel(Protocol):
    #: Where the text goes, which is what a group agrees to.
    host: str
    #: Requests a day for each chat.
    daily: int

    def complete(self, instructions: str, text: str, seconds: float) -> str:
        """Return the model's reply. Blocks for no longer than `seconds`; raises `ModelFailed`."""
