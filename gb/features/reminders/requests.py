"""What members can ask of reminders."""

from typing import Literal

from gb.core.requests import Caution, Request
from gb.values.people import People
from gb.values.times.when import When

#: The source of GB's messages about reminders.
SOURCE = "reminder"


class Remind(Request, intent="remind", label="Reminder lagao", caution=Caution.COSTLY):
    """Ping some members at a time, once or repeatedly. With no text, it is about the message replied to."""

    when: When | None = None
    #: The asker, if nobody is named.
    who: People = People()
    text: str = ""
    #: It is to wake someone, so a bare hour is in the morning.
    wakes: bool = False
    key: int = 0

    def stands_alone(self) -> bool:
        return bool(self.when and (self.text or self.wakes))


class FindReminders(Request, intent="reminders", label="Reminders dekho ya badlo", caution=Caution.COSTLY):
    """List, cancel or move the reminders that are about `which` and due `at`."""

    action: Literal["list", "cancel", "change"] = "list"
    which: str = ""
    at: When | None = None
    new: When | None = None
    every: bool = False
    #: It is read only to see whether the asker means their own.
    whose: People = People()


class ListReminders(Request):
    """Show one page of all the chat's reminders."""

    page: str = ""


class CancelReminder(Request, button="remind:del", caution=Caution.COSTLY):
    """Cancel a reminder; for one of several receivers, only for them."""

    key: int = 0


class OfferToCancel(Request, button="remind:offer", caution=Caution.COSTLY):
    """Ask whether to cancel a reminder."""

    key: int = 0


class CancelOwnReminders(Request, button="remind:all"):
    """Cancel all of one member's reminders, up to the newest that they were shown."""

    member: int = 0
    newest: int = 0


class KeepReminders(Request, button="remind:keep"):
    """Decline an offer to cancel."""

    member: int = 0


class SwitchHalfOfDay(Request, button="remind:flip"):
    """Move a reminder from am to pm, or back."""

    key: int = 0


class SetHour(Request, button="remind:hour"):
    """Move a reminder to this hour of its day."""

    key: int = 0
    hour: int = 0


class Snooze(Request, button="remind:snooze"):
    """Fire a reminder again, for this member, after so many minutes."""

    key: int = 0
    minutes: int = 0


class SnoozeUntil(Request, thread=SOURCE, caution=Caution.CHECKED):
    """Fire a reminder again at the time that a reply to it gives: `20 min baad`."""

    when: When | None = None
