"""What members can ask of incidents."""

from typing import Literal

from gb.core.requests import Caution, Request
from gb.values.people import People


class TellIncident(Request, intent="incident", label="Kaand sunao"):
    """Tell one incident, about this member or these words if any, or list a page of them."""

    action: Literal["tell", "list"] = "tell"
    who: People = People()
    words: str = ""


class AddIncident(Request, intent="incident_add", label="Kaand darj karo", caution=Caution.COSTLY):
    """Keep a story; with none, the message replied to. `key` is the number of the one to rewrite."""

    subject: str = ""
    key: int = 0

    def stands_alone(self) -> bool:
        return bool(self.subject)


class DeleteIncident(
    Request,
    intent="incident_delete",
    label="Kaand hatao",
    caution=Caution.COSTLY,
    answers_posts=True,
    button="unkaand",
):
    """Delete the incident with this number."""

    number: int = 0
