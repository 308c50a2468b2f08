"""What admins can set for the chat, and members for themselves."""

from typing import Literal

from gb.core.requests import Caution, Request
from gb.values.people import People


class ShowSettings(Request, intent="settings", label="Settings kholo"):
    """Open the menu, or say how to make GB swear or talk less."""

    about: Literal["", "swearing", "quiet"] = ""


class PressSetting(Request, button="set"):
    """Give a setting the value at this position, or with no `choice`, show its values."""

    setting: str = ""
    choice: str = ""
    #: For "posts", whose `choice` is a weekday.
    on: bool = False


class SetZone(Request, intent="zone", label="Time zone badlo", caution=Caution.COSTLY):
    """Set the chat's time zone, by its name or its city."""

    subject: str = ""


class OptOut(Request, intent="chup", label="Mera /chup badlo", caution=Caution.COSTLY, answers_posts=True):
    """Stop or resume GB's corrections, quotes and jokes for the asker; or only its corrections."""

    switch: Literal["on", "off", "spelling", "spelling_off"] = "on"
    who: People = People()


class SetGender(Request, intent="gender", label="Mera gender set karo", caution=Caution.COSTLY):
    """Set the gender that /g uses for the asker."""

    gender: Literal["", "ladka", "ladki", "off"] = ""
    #: The word typed after /gender, or in answer to GB's question, such as `ladki` or `f`.
    subject: str = ""
    who: People = People()


class RestoreOwnSettings(Request):
    """Give a member's settings the values that they had, by the names of their columns."""

    member: int
    values: dict[str, bool | int | str | None]
