"""What the import feature and the adapter that reads exports say to each other."""

from pathlib import Path
from typing import NamedTuple


class ImportRequest(NamedTuple):
    """A downloaded export, and where it is to go."""

    file: Path
    database: Path
    chat_id: int
    upload: int
    #: The admin's answer to an earlier outcome's `choices`; empty at first.
    choice: str


class ImportOutcome(NamedTuple):
    """How many messages the export holds, or else why it was refused."""

    messages: int = 0
    #: The zone in which times were read, if the export gives none.
    zone: str | None = None
    refusal: str = ""
    #: Answers that would settle the refusal: date orders, or `ANYWAY`.
    choices: tuple[str, ...] = ()


ANYWAY = "any_title"
