"""Fires reminders, and snoozes those that have fired."""

from gb.features.common.context import (
    STALE_BUTTON,
    ButtonContext,
    ChatContext,
    MemberContext,
    MessageContext,
    Refusal,
)
from gb.features.common.heard import Heard
from gb.features.reminders import listing, setting
from gb.features.reminders.listing import TALK
from gb.messages import Button, Part, Reply
from gb.store.members import Members
from gb.store.reminders import Reminders
from gb.talk.reminders.phrasing import clock, day_and_clock
from gb.talk.reminders.request import read_follow_up
from gb.talk.reminders.schedule import Schedule
from gb.talk.reminders.when import Plan, Unsure, When, plan

_LATE_SECONDS = 120
#: The rest wait for the next tick.
_FIRED_AT_ONCE = 20
_SNOOZE_SECONDS = 12 * 3600
_SNOOZES = {10: "💤 10 min", 60: "💤 1 ghanta"}
_BELL = "⏰ "


def fire(ctx: ChatContext) -> list[Reply]:
    """The reminder is spent in the transaction that owes its message, so it fires once."""
    store, members = Reminders(ctx.chat), Members(ctx.chat)
    replies: list[Reply] = []
    for reminder in store.due(ctx.now, _FIRED_AT_ONCE):
        now, schedule = ctx.chat.local(ctx.now), Schedule(*reminder.schedule)
        about = listing.subject(ctx, reminder, setting.MAX_TEXT, ", yaad hai na: ") or [", time ho gaya!"]
        store.note_firing(reminder.key, ctx.now)
        buttons = [[Button(label, f"remind:snooze:{reminder.key}:{n}") for n, label in _SNOOZES.items()]]
        if again := schedule.after(now) if schedule.step else None:
            store.move(reminder.key, again, schedule)
            buttons.append([Button("Ab band karo", f"remind:del:{reminder.key}")])
        else:
            store.remove(reminder.key)
        setter = members.by_key(reminder.member)
        assert setter
        parts: list[Part] = []
        for target in filter(None, map(members.by_key, reminder.targets)):
            name = target.name if target.quiet and setter.key != target.key else target.mention()
            parts += ", " if parts else _BELL, name
        parts += about
        if reminder.targets != [setter.key]:
            parts.append(f"\n({setter.name} ne bola tha)")
        if ctx.now - reminder.due > _LATE_SECONDS:
            parts.append(
                f"\nSorry, late ho gaya. Time tha: {day_and_clock(ctx.chat.local(reminder.due), now)}"
            )
        replies += ctx.say(
            *parts,
            buttons=buttons,
            reply_to=reminder.message_id if reminder.origin == ctx.chat.id else None,
            topic=reminder.topic,
            asker=reminder.member,
            source=TALK,
        )
    return replies


def expire(ctx: ChatContext) -> None:
    Reminders(ctx.chat).expire_firings(ctx.now - _SNOOZE_SECONDS)


def _snooze(ctx: MemberContext, key: int, found: Plan) -> int:
    """Sets it once more, for this member alone, and returns the new key. A repeat keeps its own times."""
    store = Reminders(ctx.chat)
    fired = next((row for row in store.fired(key) if row.target == ctx.member.key), None)
    if not fired:
        raise Refusal("Yeh tumhare liye nahi tha, ya ab snooze nahi ho sakta.")
    setting.require_room(ctx)
    store.forget_firing(key, fired.target)
    return store.add(
        fired.member,
        found.due,
        found.schedule,
        targets=[fired.target],
        text=fired.text,
        request=fired.request,
        source=fired.source,
        topic=fired.topic,
    )


def snoozed(ctx: ButtonContext) -> list[Reply]:
    if ctx.number(2) not in _SNOOZES:
        raise Refusal(STALE_BUTTON)
    found = plan(When(instant=int(ctx.now) + 60 * ctx.number(2)), ctx.chat.local(ctx.now))
    _snooze(ctx, ctx.number(1), found)
    # A new message, since the others who were reminded still need the buttons.
    return ctx.say(f"Theek {ctx.member.name}, {clock(ctx.chat.local(found.due))} pe phir bolunga.")


def is_replied_to(ctx: MessageContext) -> bool:
    return bool(ctx.message.reply_to and ctx.message.reply_to.text.startswith(_BELL) and ctx.replied_source())


def answered(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`20 min baad`, in reply to a reminder."""
    store, row, said = Reminders(ctx.chat), ctx.quoted_row(), ctx.chat.local(ctx.message.time)
    key = store.fired_in(row.key) if row else None
    if not key or not (change := read_follow_up(heard.text[: setting.MAX_READ], said)):
        return None
    when = When(instant=int(said.timestamp()) + change.shift) if change.shift else change.when
    try:
        found = plan(when, said)
    except Unsure:
        raise Refusal("Kab phir se bolun? Reminder pe poora time reply karo, jaise: 20 min baad.") from None
    key = _snooze(ctx, key, found)
    store.link(ctx.logged, key)
    return setting.confirm(ctx, key, found)
