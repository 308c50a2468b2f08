"""Fires reminders, and snoozes those that have fired."""

from dataclasses import replace

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Done, Refusal
from gb.features.reminders import setting
from gb.features.reminders.queries import Reminder, Reminders
from gb.features.reminders.requests import SOURCE, CancelReminder, Snooze, SnoozeUntil
from gb.features.reminders.wording import MAX_TEXT, subject
from gb.messages import Part, Reply
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.values.times.phrasing import clock, day_and_clock
from gb.values.times.when import Plan, Unsure, When, plan

_LATE_SECONDS = 120
#: The rest wait for the next tick.
_FIRED_AT_ONCE = 20
_SNOOZE_SECONDS = 12 * 3600
_SNOOZES = {10: "💤 10 min", 60: "💤 1 ghanta"}
_BELL = "⏰ "


def _words(ctx: ChatContext, reminder: Reminder) -> list[Part]:
    members = Members(ctx.chat)
    setter = members.by_key(reminder.member)
    assert setter
    parts: list[Part] = []
    for target in filter(None, map(members.by_key, reminder.targets)):
        name = target.name if target.quiet and setter.key != target.key else target.mention()
        parts += ", " if parts else _BELL, name
    parts += subject(ctx, reminder, MAX_TEXT, ", yaad hai na: ") or [", time ho gaya!"]
    if reminder.targets != [setter.key]:
        parts.append(f"\n({setter.name} ne bola tha)")
    if ctx.now - reminder.due > _LATE_SECONDS:
        due = day_and_clock(ctx.chat.local(reminder.due), ctx.chat.local(ctx.now))
        parts.append(f"\nSorry, late ho gaya. Time tha: {due}")
    return parts


def fire(ctx: ChatContext) -> list[Reply]:
    """Send the reminders that are due. Each is spent in the transaction that queues it, so it fires once."""
    store, replies = Reminders(ctx.chat), []
    for reminder in store.due(ctx.now, _FIRED_AT_ONCE):
        about = Quotes(ctx.chat).original(reminder.source or reminder.request)
        store.note_firing(reminder.key, ctx.now)
        buttons = [[Snooze(reminder.key, minutes).button(label) for minutes, label in _SNOOZES.items()]]
        if again := reminder.schedule.after(ctx.chat.local(ctx.now)) if reminder.schedule.step else None:
            store.move(reminder.key, again, reminder.schedule)
            buttons.append([CancelReminder(reminder.key).button("Ab band karo")])
        else:
            store.remove(reminder.key)
        replies += ctx.say(
            *_words(ctx, reminder),
            buttons=buttons,
            reply_to=about.id if about and about.origin == ctx.chat.id else None,
            topic=reminder.topic,
            asker=reminder.member,
            source=SOURCE,
        )
    return replies


def expire(ctx: ChatContext) -> None:
    Reminders(ctx.chat).expire_firings(ctx.now - _SNOOZE_SECONDS)


def _set_again(ctx: RequestContext, key: int, found: Plan) -> int:
    """Set a fired reminder again for this member alone, and return the new key. A repeat goes on."""
    store = Reminders(ctx.chat)
    setting.require_room(ctx)
    if not (new := store.set_again(key, ctx.member.key, found.due, found.schedule)):
        raise Refusal("Yeh tumhare liye nahi tha, ya ab snooze nahi ho sakta.")
    store.forget_firing(key, ctx.member.key)
    return new


def snooze(ctx: RequestContext, request: Snooze) -> Done:
    if request.minutes not in _SNOOZES:
        raise Refusal(STALE_BUTTON)
    found = plan(When(instant=int(ctx.now) + 60 * request.minutes), ctx.chat.local(ctx.now))
    key = _set_again(ctx, request.key, found)
    # A new message, since the others who were reminded still need the buttons.
    replies = ctx.say(f"Theek {ctx.member.name}, {clock(ctx.chat.local(found.due))} pe phir bolunga.")
    return Done(replies, CancelReminder(key))


def snooze_until(ctx: RequestContext, request: SnoozeUntil) -> Done | None:
    """Snooze the fired reminder that is replied to. A reply to anything else is declined."""
    row, when = ctx.quoted_row(), request.when
    is_fired = ctx.reply_to and ctx.reply_to.text.startswith(_BELL)
    if not when or not row or not is_fired or not (key := Reminders(ctx.chat).fired_in(row.key)):
        return None
    when = When(instant=int(ctx.sent_at) + when.shift) if when.shift else when
    try:
        found = plan(when, ctx.chat.local(ctx.sent_at))
    except Unsure:
        raise Refusal("Kab phir se bolun? Reminder pe poora time reply karo, jaise: 20 min baad.") from None
    return replace(setting.confirm(ctx, _set_again(ctx, key, found), found), key=None)
