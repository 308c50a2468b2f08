"""A member's message with its words. Only the dialogue and the corrector get this; features get a request."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from gb.core.context import RequestContext
from gb.core.services import Services
from gb.language.addressing import Address
from gb.messages import Message
from gb.store.chats import Chat
from gb.store.members import Member, Members
from gb.values.people import Roster


@dataclass(kw_only=True)
class MessageContext(RequestContext):
    """A request's circumstances, together with the message itself."""

    message: Message
    #: False for a command, and for anything that may be meant for GB.
    public: bool = False
    #: How it names GB, if it does.
    address: Address | None = None

    @classmethod
    def of(
        cls,
        services: Services,
        chat: Chat,
        now: float,
        member: Member,
        message: Message,
        logged: int,
        admin: bool | None,
    ) -> Self:
        """Make the context of a message whose key in the log is `logged`."""
        return cls(
            services=services,
            chat=chat,
            now=now,
            member=member,
            message_id=message.id if message.id and message.chat_id == chat.id else None,
            topic=message.topic,
            sent_at=message.time,
            admin=admin,
            sources=(logged,),
            reply_to=message.reply_to,
            origin=message.chat_id,
            private=message.private,
            anonymous=message.sender.anonymous,
            spoiler=any(entity.kind == "spoiler" for entity in message.entities),
            hidden_links=[entity.url for entity in message.entities if entity.url],
            message=message,
        )

    @cached_property
    def roster(self) -> Roster:
        members, text = Members(self.chat), self.message.text
        picked = {
            text[entity.start : entity.end]: members.meet(entity.person, rename=False)
            for entity in self.message.entities
            if entity.person
        }
        return Roster(self.chat, self.services.engine, self.member, self.quoted(), picked)
