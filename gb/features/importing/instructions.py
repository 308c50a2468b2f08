"""/import: says how to bring a group's history."""

from gb.core.context import RequestContext
from gb.core.requests import Request
from gb.messages import Bold, Link, Part, Reply

#: What follows /start when someone comes by the link.
START = "import"


class ExplainImport(Request, intent="import", label="Purani chat laao"):
    """Say how to import a group's history."""


def steps(username: str, *, private: bool) -> tuple[Part, ...]:
    where = "yahin" if private else Link("private mein", f"https://t.me/{username}?start={START}")
    return (
        Bold("Purani chat aise laao"),
        " (sirf group ke admin)\n"
        "1. Export karo, bina media ke. Telegram Desktop: group → ⋮ → Export chat history. "
        "WhatsApp: group → ⋮ → More → Export chat. Messenger aur Instagram: JSON download.\n"
        "2. Woh file mujhe ",
        where,
        " bhejo, 20 MB tak. Badi ho, ya kai files hon, toh folder zip kar do.\n"
        "3. Button se group chuno.\n"
        "Group ko pata chalega kisne kitna daala, aur koi bhi admin use wapas le sakta hai.",
    )


def explain(ctx: RequestContext, request: ExplainImport) -> list[Reply]:
    return ctx.say(*steps(ctx.services.username, private=ctx.private), repeats_members=False)
