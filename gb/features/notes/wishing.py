"""Wishes on the day, at the hour of the daily post."""

from gb.core.context import ChatContext
from gb.features.notes.occasions import Occasion, celebrated, missed_the_wish
from gb.messages import Bold, Part, Reply, Urgency
from gb.store import seen

_WISHES = {
    "birthday": ("🎂", "Happy birthday", "Party kab hai?"),
    "anniversary": ("💐", "Happy anniversary", "Mithai banti hai."),
    "trip": ("🧳", "Happy journey", "Charger rakh lena."),
    "event": ("🎉", "Khoob maze karo", "Photo bhejna."),
}
_PER_MESSAGE = 10


def _wish(ctx: ChatContext, occasion: Occasion) -> list[Part]:
    (emoji, wish, quip), owner = _WISHES[occasion.kind], occasion.owner
    if owner:
        return [f"{emoji} {wish}, ", owner.name if owner.quiet else owner.mention(), f"! {quip}"]
    return [f"{emoji} Aaj: ", Bold(ctx.quoter.masked(occasion.title)), f". {wish}! {quip}"]


def wish_today(ctx: ChatContext) -> list[Reply]:
    """Wish those whose day it is, once a day."""
    today = ctx.chat.local(ctx.now).date()
    # An import or an erasure has this run again every second, and reading the notes is slow.
    looked = f"wishes {ctx.chat.key} {today} {ctx.chat.settings.post_hour}"
    if not seen.first_time(ctx.chat.db, looked, ctx.now):
        return []
    due = [each for each in celebrated(ctx) if each.day == today and not missed_the_wish(ctx, each)]
    if not due or not seen.first_time(ctx.chat.db, f"wishes {ctx.chat.key} {today}", ctx.now):
        return []
    replies = []
    for at in range(0, len(due), _PER_MESSAGE):
        parts = [part for each in due[at : at + _PER_MESSAGE] for part in ("\n", *_wish(ctx, each))]
        replies += ctx.say(*parts[1:], urgency=Urgency.POST, topic=ctx.chat.settings.post_topic)
    return replies
