"""Who must not be the butt of a joke."""

from gb.features.common.context import MessageContext, Refusal
from gb.statistics.periods import DAY
from gb.store.members import Member, Members

#: The cooldown that starts with GB's kind words. It holds only a time.
HURTING = "hurting"


def is_hurting(ctx: MessageContext, member: Member) -> bool:
    return Members(ctx.chat).cooling(member, HURTING, int(ctx.now), DAY)


def is_spared(ctx: MessageContext, member: Member) -> bool:
    return bool(member.quiet) or is_hurting(ctx, member)


def spare(ctx: MessageContext, *targets: Member | None) -> None:
    for member in filter(None, targets):
        if member.quiet:
            raise Refusal(f"{member.name} ne /chup kar rakha hai. Baksh do.")
        if is_hurting(ctx, member):
            raise Refusal(f"Aaj {member.name} ke saath mazaak nahi. Aaj sirf pyaar. 💛")
