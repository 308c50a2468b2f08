"""What all chats share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from gb.chatter.rules import SmallTalk, Therapist
from gb.chatter.voices.library import Library
from gb.core.encyclopedia import Encyclopedia
from gb.core.language_model import LanguageModel
from gb.core.uploading import ImportOutcome, ImportRequest
from gb.language.engine import Engine
from gb.subprocesses import Subprocesses

if TYPE_CHECKING:
    from gb.core.declarations import Registry


@dataclass(slots=True)
class Services:
    """The things that all chats share: models, the clock, and ways to reach the outside."""

    home: Path
    engine: Engine
    subprocesses: Subprocesses
    encyclopedia: Encyclopedia | None
    clock: Callable[[], float]
    random: Random
    model: LanguageModel | None = None
    # The adapter fills in the rest once it knows them.
    username: str = "gb"
    privacy_mode: bool = False
    #: Whether a user is an admin of a chat. Blocks.
    is_admin: Callable[[int, int], bool] = lambda chat_id, user_id: False
    #: Whether Telegram shows GB every message of a group, whatever `privacy_mode` was at the start. Blocks.
    sees_all: Callable[[int], bool] = lambda chat_id: False
    #: Saves the file that has this id in Telegram, and says whether that worked. Blocks.
    download: Callable[[str, Path], bool] = lambda file_id, path: False
    #: Imports an export, as a heavy job. Blocks.
    import_file: Callable[[ImportRequest], ImportOutcome] = field(init=False)
    registry: "Registry" = field(init=False)
    small_talk: SmallTalk = field(init=False)
    therapist: Therapist = field(init=False)
    library: Library = field(init=False)

    def __post_init__(self) -> None:
        terms = self.engine.terms
        self.small_talk = SmallTalk(terms, self.home / "aiml")
        self.therapist = Therapist(terms)
        self.library = Library(self.home)
