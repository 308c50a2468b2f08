"""Declares the reminders' commands, handlers and ticks."""

from gb.core.declarations import Command, Feature
from gb.features.reminders import firing, listing, requests, setting

FEATURE = Feature(
    handlers={
        requests.Remind: setting.remind,
        requests.SwitchHalfOfDay: setting.switch_half,
        requests.SetHour: setting.set_hour,
        requests.FindReminders: listing.find,
        requests.ListReminders: listing.list_all,
        requests.OfferToCancel: listing.offer_to_cancel,
        requests.CancelReminder: listing.cancel,
        requests.CancelOwnReminders: listing.cancel_own,
        requests.KeepReminders: listing.keep,
        requests.Snooze: firing.snooze,
        requests.SnoozeUntil: firing.snooze_until,
    },
    stored={requests.Remind: setting.stored},
    commands=[
        Command(
            ("remind",),
            requests.Remind,
            "kab kya",
            "time pe yaad dilata hoon",
            "/remind kal shaam 6 baje chai\n/remind har somvar 9am standup\nReply karke: /remind 20 min baad",
        ),
        Command(
            ("reminders",),
            lambda args: requests.ListReminders(args.text),
            "",
            "lage hue reminders dekho ya hatao",
        ),
    ],
    ticks=[firing.fire],
    chores=[firing.expire],
)
