"""What goes into the bot and what comes out, free of Telegram's types.

Offsets count code points. Times are Unix seconds.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

Language: TypeAlias = Literal["hi", "en", "other"]
EntityKind: TypeAlias = Literal["link", "hidden_link", "code", "mention", "spoiler"]
Media: TypeAlias = Literal["sticker", "photo", "voice", "video"]

#: Telegram gives supergroups the ids below this, basic groups the other negative ones, and people the rest.
SUPERGROUPS_BELOW = -(10**12)
#: The id of the chat of `gb chat`. No Telegram chat has it.
TERMINAL_CHAT = 0


class Person(NamedTuple):
    """A Telegram user, or a chat that writes as one."""

    id: int
    name: str
    username: str | None = None
    #: An anonymous admin or a channel. `id` is then that chat's, and many people share it.
    anonymous: bool = False


#: GB itself, whichever bot account it runs as.
GB = Person(0, "GB")


class Entity(NamedTuple):
    """A stretch of text that the sender's app marked."""

    start: int
    end: int
    #: "hidden_link" is ordinary text that leads to `url`; "mention" is a name that points to `person`.
    kind: EntityKind
    url: str | None = None
    person: Person | None = None


class Quoted(NamedTuple):
    """The message that another replies to."""

    id: int
    sender: Person
    text: str = ""
    #: When it was sent; 0 if unknown.
    time: int = 0
    #: Some of the text is hidden as a spoiler.
    spoiler: bool = False


class Document(NamedTuple):
    """A file that someone sent to GB in private."""

    #: Telegram's, by which it is downloaded.
    id: str
    name: str
    #: In bytes; 0 if unknown.
    size: int


@dataclass(frozen=True, slots=True)
class Message:
    """A message or an edit of one, from a member or from GB."""

    chat_id: int
    #: 0 if Telegram gave it none.
    id: int
    sender: Person
    time: int
    #: The text or the caption; empty for bare media.
    text: str = ""
    chat_title: str = ""
    private: bool = False
    #: The forum topic, if any.
    topic: int | None = None
    reply_to: Quoted | None = None
    entities: tuple[Entity, ...] = ()
    forwarded: bool = False
    #: When this version was written, if it is an edit.
    edited: int | None = None
    #: Telegram's JSON, with media cut down to its kind, and any other message to its id.
    raw: str | None = None
    #: Telegram's id of the poll that it holds, by which votes come.
    poll_id: str | None = None
    document: Document | None = None
    #: None for text, and for what is not counted: files, music, GIFs and the like.
    media: Media | None = None


@dataclass(frozen=True, slots=True)
class ButtonPress:
    """A tap on a button under one of GB's messages."""

    chat_id: int
    id: str
    sender: Person
    data: str
    #: The message that holds the button; 0 if it is from before the group became a supergroup.
    message_id: int
    private: bool = False
    topic: int | None = None
    #: The file that this message replies to.
    document: Document | None = None


@dataclass(frozen=True, slots=True)
class Membership:
    """GB was added to a chat (`present`) or removed from it."""

    chat_id: int
    sender: Person
    time: int
    present: bool
    chat_title: str = ""
    private: bool = False


@dataclass(frozen=True, slots=True)
class Presence:
    """Some members joined a group (`present`), or left it."""

    chat_id: int
    people: tuple[Person, ...]
    present: bool


@dataclass(frozen=True, slots=True)
class Migration:
    """A group became a supergroup, and so got a new id."""

    chat_id: int
    new_chat_id: int


@dataclass(frozen=True, slots=True)
class Reaction:
    """Someone's reactions to a message are now these. Telegram tells only a bot that is an admin."""

    chat_id: int
    message_id: int
    sender: Person
    emoji: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AutoDelete:
    """Telegram deletes a chat's messages from `time` on after so many seconds; 0 for never."""

    chat_id: int
    time: int
    seconds: int


@dataclass(frozen=True, slots=True)
class PollAnswer:
    """A vote in one of GB's polls."""

    #: Telegram does not give it, so it is 0 until the adapter has looked the poll up.
    chat_id: int
    poll_id: str
    sender: Person
    #: From 0; empty if the vote was retracted.
    options: tuple[int, ...]


Event: TypeAlias = (
    Message | ButtonPress | PollAnswer | Reaction | Membership | Presence | Migration | AutoDelete
)


class Mention(NamedTuple):
    """A name that notifies its owner. Nothing else in a reply does."""

    text: str
    user_id: int


class Code(NamedTuple):
    """Text shown exactly as typed, in a fixed-width font."""

    text: str


class Bold(NamedTuple):
    """Text in bold."""

    text: str


class Spoiler(NamedTuple):
    """Text that stays hidden until it is tapped."""

    text: str


class Link(NamedTuple):
    """Text that leads to an address that GB made, never to one that a member gave."""

    text: str
    url: str


Part: TypeAlias = str | Mention | Code | Bold | Spoiler | Link


def plain(parts: Iterable[Part]) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in parts)


class Button(NamedTuple):
    """A button under a reply."""

    label: str
    #: At most 64 bytes.
    data: str
    #: A tap copies `data`, of up to 256 characters, and GB never hears of it.
    copies: bool = False


Keyboard: TypeAlias = tuple[tuple[Button, ...], ...]


class File(NamedTuple):
    """A file to send."""

    name: str
    content: bytes


class Poll(NamedTuple):
    """A poll to post. Telegram takes only plain text here."""

    question: str
    options: tuple[str, ...]
    #: The key of the logged message that asked for it. Its votes are kept for as long as that text is.
    request: int | None = None
    anonymous: bool = False
    #: Each member may choose several options.
    multiple: bool = False


MOST_IN_ALBUM = 10


class Urgency(IntEnum):
    """The order in which replies leave, and what happens when sending is slow or unsure."""

    ANSWER = 0
    POST = 1
    #: Nobody asked for it: dropped when stale, and never risked twice.
    REMARK = 2


@dataclass(frozen=True, slots=True)
class Reply:
    """One thing for GB to do in a chat: mostly to send a message, or else to edit or delete one."""

    chat_id: int
    parts: tuple[Part, ...]
    urgency: Urgency = Urgency.ANSWER
    reply_to: int | None = None
    topic: int | None = None
    buttons: Keyboard = ()
    #: A PNG; `parts` is then its caption.
    picture: bytes | None = None
    #: PNGs shown together, under one caption. Telegram gives an album no buttons.
    album: tuple[bytes, ...] = ()
    #: `parts` is its caption.
    file: File | None = None
    #: Sent in place of `parts`.
    poll: Poll | None = None
    #: What the picture, album or file says, for a chat that forbids it.
    in_words: str = ""
    #: Rewrite this message of GB's instead of sending a new one.
    edits: int | None = None
    #: Delete this message of GB's instead of sending one.
    deletes: int | None = None
    #: Stop the poll in this message of GB's before sending.
    closes: int | None = None
    #: Send it without a notification.
    silent: bool = False
    #: The key of the logged message whose typos this lists.
    corrects: int | None = None
    #: Answer this button press with a passing notice instead of sending a message.
    press: str | None = None
    #: Who asked, so that one member's flood waits behind everyone else.
    asker: int = 0
    #: The note whose value this shows, so that forgetting the note also clears this from the log.
    note: int | None = None
    #: It may hold members' words, so it is logged without its text: erasing theirs then leaves no copy.
    repeats_members: bool = True
    #: Which part of GB said it, if it is conversation. A reply to it then addresses GB.
    source: str | None = None
    #: A hash of the line that was chosen, which votes and "said lately" go by.
    line_hash: int = 0

    def __post_init__(self) -> None:
        if len(self.album) > MOST_IN_ALBUM or (self.album and self.buttons):
            raise ValueError(f"An album has at most {MOST_IN_ALBUM} pictures, and no buttons.")

    @property
    def text(self) -> str:
        return "\n".join((self.poll.question, *self.poll.options)) if self.poll else plain(self.parts)

    @property
    def has_media(self) -> bool:
        """Whether it is more than words, and so of a kind that a chat can forbid."""
        return self.picture is not None or bool(self.album or self.file or self.poll)


class Gaali(NamedTuple):
    """A swear word found in a text."""

    start: int
    end: int
    #: The canonical form.
    word: str
    #: 1 everyday, 2 strong, 3 harshest.
    severity: int = 2
    #: What was seen through, such as "stretched"; empty if it was typed plainly.
    disguises: tuple[str, ...] = ()


class Correction(NamedTuple):
    """A misspelt word in a text, and its fix."""

    start: int
    end: int
    fix: str
    #: "apostrophe" only adds one; "real_word" replaces a word that is valid elsewhere.
    kind: Literal["typo", "apostrophe", "real_word"] = "typo"
    #: Log odds of the fix against "meant as typed".
    margin: float = 0.0


class Tagged(NamedTuple):
    """A word in a text, and its language."""

    start: int
    end: int
    language: Language


@dataclass(frozen=True, slots=True)
class Findings:
    """All that the detectors saw in one text."""

    gaalis: tuple[Gaali, ...] = ()
    corrections: tuple[Correction, ...] = ()
    languages: tuple[Tagged, ...] = ()
    links: tuple[str, ...] = ()
    #: The words in Latin letters that are not in the base vocabulary, in lower case.
    unknown: frozenset[str] = frozenset()
    #: What a search matches, the same for each spelling of a word.
    terms: tuple[str, ...] = ()
    #: Whether typos were looked for.
    spelled: bool = False
