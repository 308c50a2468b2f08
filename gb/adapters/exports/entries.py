"""The types and limits that the readers of all exports share."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gb.errors import GBError
from gb.store.spool import Entry

#: Twice what the most generous app allows.
MAX_TEXT = 131_072
#: A longer name is cut.
MAX_NAME = 256
#: The characters that one message may fill in a JSON or HTML file, with its markup.
MAX_MARKUP = 2_000_000
#: How deeply JSON or HTML may nest. Real exports stay under 20.
MAX_DEPTH = 100
#: Of one message. More would not change what GB makes of it.
MAX_REACTIONS = 20
#: Those that a real clock can have, in seconds.
UTC_OFFSETS = range(-12 * 3600, 14 * 3600 + 1, 900)
DELETED_ACCOUNT = "Deleted Account"
#: Reports that so much more of the work is done.
Advance = Callable[[float], None]


class NeedsChoice(GBError):
    """A refusal that a choice can lift: an option on the command line, or a button in Telegram."""

    def __init__(self, problem: str, advice: str = "", buttons: tuple[str, ...] = ()) -> None:
        """`advice` tells the operator which option to give, and is never shown in Telegram."""
        super().__init__(f"{problem} {advice}")
        self.problem, self.buttons = problem, buttons


class Export(NamedTuple):
    """One chat's exported history, whichever app wrote it."""

    #: telegram, whatsapp or messenger.
    source: str
    title: str
    #: In any order, and read only as they are asked for.
    entries: Iterable[Entry]
    #: The Bot API's id, if the export names its chat.
    chat_id: int | None = None
    #: Whether it is one person's chat with a bot.
    private: bool = False
    #: The seconds within which two exports may disagree on a message's time.
    grain: int = 1
    #: The seconds by which the exporter's clock was ahead of UTC at the last message, if the export tells.
    utc_offset: int | None = None
