"""What members can ask of the chat's history. `Question` is among the shared requests."""

from typing import Annotated, Literal

from gb.core.requests import Ask, Request, Wording
from gb.values.people import People
from gb.values.times.periods import Period


class Search(Request, intent="search", label="Chat mein dhoondo"):
    """Find the newest messages that hold these words. A name or a period among them also acts as a filter."""

    subject: Annotated[str, Ask("Kya dhoondun?")] = ""
    who: People = People()
    period: Period = Period("")


class ShowMore(Request, button="more"):
    """Show another page of the results for a member's logged message. Pages count from 0."""

    asker: int = 0
    message: int = 0
    page: int = 0


class Summarise(Request, intent="catch_up", label="Kya miss kiya"):
    """Quote the main messages of a period; with none, of the asker's last absence."""

    period: Period = Period("")
    #: Instead, of the last so many messages.
    messages: int = 0


class Count(Request, intent="count", label="Gin ke batao"):
    """Answer "who most?", "how many?" or "when last?" in words, for these members or the whole group."""

    measure: Literal[
        "messages",
        "most",
        "least",
        "word",
        "links",
        "emoji",
        "questions",
        "laughs",
        "longest",
        "night",
        "morning",
        "day",
        "last",
        "absent",
    ] = "messages"
    #: The words to count. With any, the measure is "word".
    subject: str = ""
    who: People = People()
    period: Period = Period("")
    fewest: bool = False


class ListTopics(Request, intent="topics", label="Group ke topics"):
    """List what the chat talks about more than chats in general do."""

    period: Period = Period("")


class ShowTopic(Request):
    """Show what the chat has said of one name, or offer to count a word as a name."""

    subject: str


class TellAbout(Request, intent="about", label="Iske baare mein batao"):
    """Tell what is known of `subject`: as one of the chat's topics, from its messages, or from elsewhere."""

    subject: str = ""
    question: Wording = Wording("")


class PressTopic(Request, button="topic"):
    """Open the topic with this search term, or say whether the term is a name."""

    action: Literal["open", "yes", "no"] = "open"
    term: str = ""


class ShowMentions(Request, button="edge"):
    """Show the messages in which one member mentioned a topic, or in which another topic came up with it."""

    term: str = ""
    member: int = 0
    #: The hash of the other topic's term, since two terms do not fit in a button.
    other: str = ""
