"""What members can ask about gaalis."""

from typing import Annotated, Literal

from gb.core.requests import Ask, Caution, Request
from gb.values.people import People
from gb.values.times.periods import Period


class Swear(Request, intent="insult", label="Gaali do"):
    """Swear at these members, or else at `subject` or whoever is replied to. Or list the chat's gaalis."""

    action: Literal["", "list"] = ""
    who: People = People()
    subject: str = ""
    page: str = ""


class ChangeInsults(Request, intent="insult_edit", label="Gaali list badlo", caution=Caution.COSTLY):
    """Add a gaali to those that /g uses, or remove one."""

    action: Literal["add", "del"] = "add"
    subject: Annotated[str, Ask("Kaun si gaali?")] = ""


class ShowLeaderboard(Request, intent="leaderboard", label="Gaali leaderboard"):
    """Rank the members by their gaalis, or say where these ones stand."""

    who: People = People()
    period: Period = Period("")
    fewest: bool = False


class ExplainCounting(Request, intent="gaali_rules", label="Gaali ka hisaab samjhao"):
    """Say what was counted in the message replied to, or list the chat's counting rules."""

    about: Literal["why", "list"] = "why"


class SetCountingRule(Request, intent="gaali_rule", label="Gaali ka niyam badlo", caution=Caution.COSTLY):
    """Count a phrase as a gaali, never count it, or remove its rule."""

    action: Literal["add", "innocent", "reset"] = "add"
    subject: str = ""
