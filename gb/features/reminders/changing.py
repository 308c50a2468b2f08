"""Gives a reminder a new time: by name, or in a follow-up to GB's confirmation."""

from dataclasses import replace

from gb.features.common.context import MessageContext, Refusal
from gb.features.common.heard import Heard
from gb.features.reminders import firing, listing, setting
from gb.features.reminders.listing import TALK
from gb.messages import Reply
from gb.store.quotes import Quotes
from gb.store.reminders import Reminder, Reminders
from gb.store.talk import Talk
from gb.talk.reminders.request import (
    Change,
    Selection,
    read,
    read_change,
    read_follow_up,
    read_named,
    withdraws,
)
from gb.talk.reminders.schedule import DAY_MINUTES, Schedule
from gb.talk.reminders.when import Unsure, When, plan
from gb.talk.reminders.words import TimeWords

_HALF_DAY = DAY_MINUTES // 2


def _as_said(ctx: MessageContext, reminder: Reminder) -> When:
    """Its time, as words would give it, for a change to replace in part."""
    schedule, due = Schedule(*reminder.schedule), ctx.chat.local(reminder.due)
    when = When(clock=due.hour * 60 + due.minute, half="24")
    if not schedule.step:
        return replace(when, day=due.toordinal())
    when = replace(when, unit=schedule.unit, step=schedule.step)
    if schedule.unit == "week":
        # The small hours of Monday's night fall on Tuesday.
        when.weekdays = [(day + schedule.minute // DAY_MINUTES) % 7 for day in schedule.on]
    elif schedule.unit == "month":
        when.number, when.month = schedule.on[0], due.month if schedule.step > 1 else None
    elif schedule.step > 1:
        when.day = due.toordinal()
    return when


def _changed(ctx: MessageContext, reminder: Reminder, change: Change) -> When:
    old, new = _as_said(ctx, reminder), change.when
    if change.shift:
        if (
            old.unit
            and ctx.chat.local(reminder.due + change.shift).date() != ctx.chat.local(reminder.due).date()
        ):
            return replace(old, clock=None, half="")
        return _as_said(ctx, reminder._replace(due=reminder.due + change.shift))
    if (old.unit and new.doubt) or (old.unit and new.instant and not new.unit) or not new:
        # A repeat is never dropped for want of an hour.
        return replace(old, clock=None, half="")
    if new.unit:
        old = When(clock=old.clock, half=old.half)
    if new.part and new.clock is None:
        old = replace(old, clock=None)
    when = old.answered(new)
    if new.clock is not None and old.clock is not None and not (new.half or new.part):
        # "7 baje" for a reminder at 6 am is 7 am.
        early = new.clock % _HALF_DAY
        nearest = replace(when, half="am" if abs(early - old.clock) < _HALF_DAY // 2 else "pm")
        try:
            plan(nearest, ctx.chat.local(ctx.message.time))
        except Unsure:
            return when
        return nearest
    return when


def _apply(ctx: MessageContext, reminder: Reminder, change: Change) -> list[Reply]:
    listing.require_say(ctx, reminder)
    draft = setting.Draft(_changed(ctx, reminder, change), ctx.logged, ctx.logged, changes=reminder.key)
    return setting.settle(ctx, draft, ctx.chat.local(ctx.message.time))


def _just_confirmed(ctx: MessageContext) -> Reminder | None:
    """The reminder whose confirmation this replies to, or else that its setter has just asked for."""
    earlier = Talk(ctx.chat).request_before(ctx.logged, setting.QUESTION_SECONDS)
    reminder = Reminders(ctx.chat).linked(earlier[0]) if earlier else None
    if ctx.message.reply_to:
        return reminder if ctx.replied_source() == TALK else None
    return reminder if reminder and reminder.member == ctx.member.key else None


def followed_up(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`7 baje kar do`, `nahi kal` or `cancel`."""
    if firing.is_replied_to(ctx):
        return firing.answered(ctx, heard)
    if not (reminder := _just_confirmed(ctx)):
        return None
    text, said = heard.text[: setting.MAX_READ], ctx.chat.local(ctx.message.time)
    if withdraws(text):
        listing.require_say(ctx, reminder)
        return listing.remove(ctx, reminder)
    # "Kal 7 baje yaad dilana" asks for another, unless it is a reply.
    if not ctx.message.reply_to and read(text, said).plain:
        return None
    change = read_follow_up(text, said)
    return _apply(ctx, reminder, change) if change else None


def _wakes(ctx: MessageContext, reminder: Reminder) -> bool:
    store = Quotes(ctx.chat)
    request = store.original(store.of_reminder(reminder.key)[0])
    return bool(request and TimeWords(request.text).find("wake "))


def named(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`gym wala 7 kar do` or `gas wala rehne de`, where the words name one of the member's reminders."""
    if not (said := read_named(heard.text[: setting.MAX_READ], ctx.chat.local(ctx.message.time))):
        return None
    (name, change), own = said, listing.own_reminders(ctx)
    found = listing.matching(ctx, Selection(When(), name), own)
    if not found and TimeWords(name).find("wake "):
        found = [reminder for reminder in own if _wakes(ctx, reminder)]
    if not found:
        return None
    if change is None:
        return listing.offer_to_cancel(ctx, found)
    # Among several, `asked` picks by the old time, or asks.
    return _apply(ctx, found[0], change) if len(found) == 1 else asked(ctx, heard)


def asked(ctx: MessageContext, heard: Heard) -> list[Reply]:
    selection, change = read_change(heard.text[: setting.MAX_READ], ctx.chat.local(ctx.message.time))
    own, everyone = listing.own_reminders(ctx), Reminders(ctx.chat).all()
    if not everyone:
        raise Refusal(listing.NONE)
    found = listing.matching(ctx, selection, own) or listing.matching(ctx, selection, everyone)
    if (latest := _just_confirmed(ctx)) in found and latest:
        found = [latest]
    if len(found) == 1:
        return _apply(ctx, found[0], change)
    heading = "Kaun sa?" if found else "Aisa koi reminder nahi mila."
    return listing.show(
        ctx, f"{heading} Aise bolo: chai wala reminder 7 baje kar do.", found or own or everyone
    )
