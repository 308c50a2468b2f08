"""How a reminder is shown."""

from gb.core.context import ChatContext
from gb.core.quotes import covered
from gb.core.wording import shorten
from gb.features.reminders.queries import Reminder
from gb.messages import Part
from gb.store.members import Members
from gb.store.quotes import Quotes

MAX_TEXT = 500
_NAMES_SHOWN = 4


def subject(ctx: ChatContext, reminder: Reminder, length: int, lead: str = ": ") -> list[Part]:
    """Show a reminder's text after `lead`. Its setter's words stay whole; a quoted message is masked."""
    source, text = reminder.source, reminder.text
    original = Quotes(ctx.chat).original(source or reminder.request)
    if not text or not original or (source and original.withheld and original.member != reminder.member):
        return []
    if source:
        text = ctx.quoter.masked(text, source)
    return [lead, covered(shorten(text, length), any(mark.kind == "spoiler" for mark in original.marks))]


def whom(ctx: ChatContext, reminder: Reminder) -> str:
    labels, more = Members(ctx.chat).labels(), len(reminder.targets) - _NAMES_SHOWN
    return ", ".join(labels[key] for key in reminder.targets[:_NAMES_SHOWN]) + f" +{more}" * (more > 0)
