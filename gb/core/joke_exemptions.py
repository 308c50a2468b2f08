"""Who must not be the butt of a joke."""

from gb.core.context import RequestContext
from gb.core.requests import Refusal
from gb.statistics.periods import DAY
from gb.store.members import Member, Members
from gb.values.people import People

#: The name of the cooldown that starts when GB consoles a member. It stores a time, and not the trouble.
HURTING = "hurting"


def is_hurting(ctx: RequestContext, member: Member) -> bool:
    """Whether the member has told GB of serious trouble within the last day."""
    return Members(ctx.chat).cooling(member, HURTING, int(ctx.now), DAY)


def is_spared(ctx: RequestContext, member: Member) -> bool:
    return bool(member.quiet) or is_hurting(ctx, member)


def spare(ctx: RequestContext, *targets: Member | None) -> None:
    """Refuse a joke if any of its targets has used /chup or is in trouble."""
    for member in filter(None, targets):
        if member.quiet:
            raise Refusal(f"{member.name} ne /chup kar rakha hai. Baksh do.")
        if is_hurting(ctx, member):
            raise Refusal(f"Aaj {member.name} ke saath mazaak nahi. Aaj sirf pyaar. 💛")


def named_targets(ctx: RequestContext, people: People) -> list[Member]:
    """The members who are named by name. In `meri taraf se Ravi ko gaali de`, the speaker is no target."""
    return [m for m in ctx.members(People(people.named)) if not (people.myself and m.key == ctx.member.key)]
