"""The requests by which one feature reaches another, since no feature imports another."""

from typing import Literal

from gb.core.requests import Caution, Request, Wording
from gb.messages import Button
from gb.values.people import People
from gb.values.times.periods import Period

#: How long anyone can bring back a removed note or incident, and its author if another removed it.
RESTORE_SECONDS, TAKEN_DAYS = 5 * 60, 30


class Question(Request, intent="question", caution=Caution.CHECKED):
    """A question about the group's own affairs. Each feature that may know is tried, the history last."""

    text: Wording = Wording("")
    #: How plainly it is a question. Short of "sure", only what plainly fits may be answered.
    certainty: Literal["sure", "likely", "possible"] = "sure"
    #: The words that it is about, apart from those that only ask. Empty if they are not known.
    subject: str = ""


class GuessNote(Request):
    """Offer the notes that come nearest to a question. With `only_if_safe`, show one or decline."""

    question: str
    only_if_safe: bool = False


class CheckNote(Request):
    """After a note has answered a question, show any talk since it was `saved` that changes the answer."""

    question: str
    saved: int


class ShowCard(Request, intent="me", label="Stats ka card"):
    """Draw a member's card of statistics; the asker's, if nobody is named."""

    who: People = People()
    period: Period = Period("")


class ShowStanding(Request):
    """Say where some members rank in a count, or with `fewest` who is last. With neither, it is declined."""

    #: One of `gb.store.stats.MEASURES`, such as "gaalis".
    measure: str
    who: People = People()
    period: Period = Period("")
    fewest: bool = False


class Define(Request, intent="define", label="Wikipedia pe dekho"):
    """Say what or who `subject` is: from a note, a member's card, or else Wikipedia."""

    subject: str = ""
    question: Wording = Wording("")


class OfferMoment(Request, button="moment"):
    """Show a line at which the group laughed: this member's, or with 0 anyone's."""

    member: int = 0
    #: The log's key of a line not to show again.
    shown: int = 0


class KeepLine(Request, button="incident"):
    """Keep a logged line that GB offered as an incident."""

    message: int = 0


class Restore(Request):
    """Bring back a note or an incident that was overwritten or removed; the latest, if none is named."""

    name: str = ""
    #: If set, only what was taken from the asker after this time.
    own_since: float = 0


class RestoreRemoved(Request, button="undo"):
    """Bring back the removed note or incident with this key."""

    key: int = 0
    what: Literal["note", "incident"] = "note"

    def undo_button(self, *, taken: bool) -> Button:
        """`taken` says that someone other than its author removed it."""
        return self.button(f"↩️ Undo ({f'{TAKEN_DAYS} din' if taken else f'{RESTORE_SECONDS // 60} min'})")


class TellDate(Request, intent="calendar", label="Din ya time batao"):
    """Say the time, or the day that a question is about. `subject` is a place."""

    question: Wording = Wording("")
    subject: str = ""


class Confide(Request, thread="therapist", caution=Caution.BANTER):
    """Say something to the toy therapist."""

    words: Wording = Wording("")


class Dismiss(Request, button="erase:cancel"):
    """The `Rehne do` beside a confirming button."""


DISMISS = Dismiss().button("Rehne do")
FROM_CHAT = OfferMoment().button("😂 Chat se kuch nikaal")
HOW_TO_ADD_INCIDENT = (
    "Jodne ke liye: /r add Ravi ne Goa mein chappal kho di\nYa kisi message pe reply karke: /r add"
)
