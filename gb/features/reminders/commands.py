"""The commands, intents and buttons that reach reminders."""

from collections.abc import Callable

from gb.features.common.context import STALE_BUTTON, ButtonContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.heard import Heard
from gb.features.reminders import changing, firing, listing, setting
from gb.messages import Reply
from gb.talk.reminders.request import read_selection

_PRESSES: dict[str, Callable[[ButtonContext], list[Reply]]] = {
    "at": setting.chosen,
    "flip": setting.flip,
    "snooze": firing.snoozed,
    "del": listing.cancel,
    "all": listing.cancel_all,
    "keep": listing.keep,
}


def pressed(ctx: ButtonContext) -> list[Reply]:
    if ctx.arg(0) not in _PRESSES:
        raise Refusal(STALE_BUTTON)
    return _PRESSES[ctx.arg(0)](ctx)


def _about_existing(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if heard.guess.variant == "change":
        return changing.asked(ctx, heard)
    selection = read_selection(heard.text[: setting.MAX_READ], ctx.chat.local(ctx.message.time))
    return listing.answer(ctx, selection, cancels=heard.guess.variant == "cancel")


def _listen(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    try:
        return setting.answered(ctx, heard) or changing.followed_up(ctx, heard) or changing.named(ctx, heard)
    except Refusal as refusal:
        return refusal.said(ctx)


FEATURE = Feature(
    commands=[
        Command(
            ("remind",),
            setting.remind,
            "kab kya",
            "time pe yaad dilata hoon",
            "/remind kal shaam 6 baje chai\n/remind har somvar 9am standup\nReply karke: /remind 20 min baad",
        ),
        Command(("reminders",), listing.reminders, "", "lage hue reminders dekho ya hatao"),
    ],
    intents=[
        Intent("remind", setting.asked, "Reminder lagao", "remind", costly=True),
        Intent("reminders", _about_existing, "Reminders dekho ya badlo", "reminders", costly=True),
    ],
    listeners=[_listen],
    buttons={"remind": pressed},
    ticks=[firing.fire],
    chores=[firing.expire],
)
