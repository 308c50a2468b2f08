"""Wishes on the day, at the hour of the daily post."""

from datetime import date

from gb.core.context import ChatContext
from gb.features.notes.occasions import Occasion, celebrated, missed_the_wish, shown_title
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
    return [f"{emoji} Aaj: ", Bold(shown_title(ctx, occasion)), f". {wish}! {quip}"]


def _wishes(ctx: ChatContext, today: date) -> list[Reply]:
    # An import or an erasure empties the cache every second, and reading the notes is slow.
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


def wish_if_due(ctx: ChatContext) -> list[Reply]:
    now, hour = ctx.chat.local(ctx.now), ctx.chat.settings.post_hour
    replies: list[Reply] = []
    if now.hour >= hour:
        # The cache saves a query every second; `seen` keeps a restart from wishing twice.
        key = ("wished", ctx.chat.key, now.date(), hour)
        ctx.chat.db.cached(key, lambda: replies.extend(_wishes(ctx, now.date())))
    return replies
