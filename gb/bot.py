"""Dispatches each event: a message to a command handler or to the catch-all handler.

Every method must be called inside a transaction, so that an event, its effects and the replies owed are
stored together or not at all.
"""

from gb.core.services import Services
from gb.features.importing import private_chat
from gb.features.polls import posting as polls
from gb.features.spelling import corrections
from gb.handlers import clock, commands, messages
from gb.handlers.access import ChatAccess
from gb.handlers.jobs import JobRunner
from gb.messages import (
    AutoDelete,
    ButtonPress,
    Event,
    Membership,
    Message,
    Migration,
    PollAnswer,
    Presence,
    Reaction,
    Reply,
)
from gb.registry import REGISTRY
from gb.store import seen
from gb.store.database import Database


class Bot:
    """GB without a transport: events and ticks in, replies out. Telegram, the terminal and tests drive it."""

    def __init__(self, db: Database, access: ChatAccess, services: Services) -> None:
        self.db = db
        self.access = access
        self.services = services
        services.registry = REGISTRY
        self.jobs = JobRunner(db, access, services, REGISTRY.jobs | commands.JOBS)
        #: The last tick left work unfinished, so the next should come soon.
        self.busy = False

    def handle(self, event: Event, *, log_only: bool = False) -> list[Reply]:
        """Return the replies to an event. `log_only` runs no feature, for an event that made one fail."""
        services, now = self.services, self.services.clock()
        if isinstance(event, Message):
            return messages.receive(self.access, services, event, now, log_only=log_only)
        if log_only:
            return []
        if isinstance(event, Migration):
            self.access.follow(event, now)
        elif isinstance(event, Membership):
            return self.access.join_or_leave(services, event, now)
        elif isinstance(event, ButtonPress) and event.private and event.data.startswith("import:"):
            return private_chat.pressed(services, self.db, self.access.served_groups(), event, now)
        elif chat := self.access.admit(event, now):
            match event:
                case AutoDelete():
                    chat.configure(auto_delete=event.seconds)
                case Presence():
                    for person in event.people:
                        messages.meet(chat, person, present=event.present)
                case Reaction():
                    for listener in REGISTRY.reactions:
                        listener(chat, event)
                case PollAnswer():
                    polls.voted(chat, event)
                case ButtonPress():
                    if seen.first_time(self.db, f"press {event.id} {event.sender.id} {event.data}", now):
                        return commands.handle_press(services, chat, event, now, event.private or None)
        return []

    def still_owed(self, reply: Reply) -> Reply | None:
        """Return a waiting reply as it should now be sent, or None if an edit has made it needless."""
        chat = self.access.find_served(reply.chat_id) if reply.corrects else None
        return corrections.still_owed(chat, reply) if chat else reply

    def sent(self, reply: Reply, message: Message) -> list[Reply]:
        """Log one of GB's own messages, as Telegram returned it. Returns whatever must follow it."""
        if chat := self.access.find_served(message.chat_id):
            messages.log_own(chat, reply, message)
            if reply.poll:
                polls.sent(chat, reply.poll, message)
            if reply.corrects:
                return corrections.sent(chat, reply, message.id)
        return []

    def tick(self) -> list[Reply]:
        self.busy = clock.run_chores(self.db, self.services)
        return clock.run_ticks(self.db, self.access, self.services)
