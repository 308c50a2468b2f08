"""Decides which chats GB serves.

Of the others, nothing is stored but an export that an admin sends and, briefly, a new supergroup's first
messages.
"""

import logging
import secrets
from collections.abc import Collection

from gb.core.context import ChatContext
from gb.core.services import Services
from gb.features.greeting import feature as greeting
from gb.messages import SUPERGROUPS_BELOW, Event, Membership, Message, Migration, Person, Reply
from gb.store import greetings, seen
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.inbox import EarlyMessages
from gb.store.jobs import Jobs
from gb.store.log import Log
from gb.store.outbox import Outbox

logger = logging.getLogger(__name__)

# No letters that look alike. Sixteen of them are 79 bits, far beyond guessing.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 16
# How long news of an upgrade may trail the join event that the upgrade causes.
_UPGRADE_SECONDS = 5
# A supergroup numbers its messages from 1, so a higher id shows that it is not new.
_LAST_EARLY_ID = 200


class ChatAccess:
    """The chats that GB serves: those listed, and those that its owner has paired."""

    def __init__(self, db: Database, listed: Collection[int], zone: str, *, pairing: bool = True) -> None:
        """Without `pairing`, only the listed chats are served."""
        self._db = db
        self._chats = Chats(db)
        self._listed = frozenset(listed)
        self._zone = zone
        self._pairing = pairing
        self._warned = False
        #: New at each start, kept in memory only, and of no use once there is an owner.
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))

    def wants_owner(self) -> bool:
        return self._pairing and self._chats.owner() is None

    def serves(self, chat: Chat) -> bool:
        return (self._pairing and chat.paired) or not self._listed.isdisjoint(chat.addresses())

    def served(self) -> list[Chat]:
        """The chats that GB serves and is in."""
        return [chat for chat in self._chats.all() if chat.joined is not None and self.serves(chat)]

    def served_groups(self) -> list[Chat]:
        return [chat for chat in self.served() if chat.id < 0]

    def groups(self) -> list[int]:
        """The ids of the groups that GB is in, and of listed ones that it has not heard from yet."""
        unheard = [chat_id for chat_id in self._listed if not self._chats.find(chat_id)]
        return [chat_id for chat_id in [chat.id for chat in self.served()] + unheard if chat_id < 0]

    def explain_silence(self, chat_id: int, username: str) -> None:
        """Tell the operator, in the log, why GB ignores a chat that an anonymous admin invited it to."""
        logger.warning(
            "An anonymous admin invited GB to chat %s, so it cannot tell whether its owner did, and stays "
            "silent. If the group is yours, turn off Remain Anonymous and send /start@%s%s there, "
            "or add that id to GB_CHATS.",
            *(chat_id, username, " with the pairing code" if self.wants_owner() else ""),
        )

    def admit(self, event: Event, now: float) -> Chat | None:
        """Return an event's chat if GB serves it, after updating its title and noting that GB is in it."""
        chat = self._chats.find(event.chat_id)
        if not (self.serves(chat) if chat else event.chat_id in self._listed):
            return None
        chat = chat or self._chats.open(event.chat_id, "", self._zone)
        if isinstance(event, Message | Membership) and event.chat_title not in ("", chat.title):
            chat.update(title=event.chat_title)
        if chat.joined is None and not (isinstance(event, Membership) and not event.present):
            chat.update(joined=int(now))
        return chat

    def is_code(self, attempt: str) -> bool:
        if not self.wants_owner():
            return False
        right = secrets.compare_digest(attempt.strip().upper().encode(), self.code.encode())
        if attempt and not right and not self._warned:
            self._warned = True
            logger.warning("Someone sent a wrong pairing code. Use the latest: it changes at each start.")
        return right

    def is_owner(self, person: Person) -> bool:
        return self._pairing and not person.anonymous and person.id == self._chats.owner()

    def pair(self, event: Message | Membership) -> None:
        """Pair the chat, and make the sender the owner."""
        self._chats.set_owner(event.sender.id)
        self._chats.open(event.chat_id, event.chat_title, self._zone).update(paired=True)

    def leave(self, chat: Chat) -> None:
        """Unpair a chat and cancel what waits for it. Its data stays, in case GB is added again."""
        chat.update(paired=False, joined=None)
        Jobs(self._db).cancel(chat.key)
        Outbox(self._db).cancel(chat.id)

    def hold_if_early(self, message: Message, now: float) -> None:
        """Keep a message from an unknown chat if that may be one of GB's groups, just upgraded.

        A new supergroup can speak before Telegram says which group it was.
        """
        is_new = message.chat_id < SUPERGROUPS_BELOW and message.id <= _LAST_EARLY_ID
        if is_new and not self._chats.find(message.chat_id) and self._has_basic_group():
            EarlyMessages(self._db).hold(message, now)

    def _has_basic_group(self) -> bool:
        return any(group >= SUPERGROUPS_BELOW for group in self.groups())

    def follow(self, migration: Migration, now: float) -> None:
        """Move a group, and all that waits for it, to the supergroup that it became."""
        if chat := self.admit(migration, now) or self._chats.find(migration.chat_id):
            if chat.id != migration.new_chat_id:
                Jobs(self._db).drop_message_ids(chat.key)
            self._chats.move(chat, migration.new_chat_id)
            EarlyMessages(self._db).release(chat.id, chat.key)
        Outbox(self._db).move(migration.chat_id, migration.new_chat_id)

    def find_served(self, chat_id: int) -> Chat | None:
        chat = self._chats.find(chat_id)
        return chat if chat and self.serves(chat) else None

    def removed(self, chat_id: int) -> None:
        """Leave a chat that, as Telegram has just said in refusing a message, GB is no longer in."""
        if chat := self._chats.find(chat_id):
            self.leave(chat)

    def try_pairing(self, message: Message, attempt: str) -> bool:
        """Pair a chat whose /start has the code or is the owner's. False if the code came anonymously."""
        has_code = self.is_code(attempt)
        if has_code and message.sender.anonymous:
            return False
        chat = self._chats.find(message.chat_id)
        replayed = chat and Log(chat).find(message.chat_id, message.id)
        if not replayed and (has_code or self.is_owner(message.sender)):
            self.pair(message)
        return True

    def join_or_leave(self, services: Services, event: Membership, now: float) -> list[Reply]:
        """Handle GB's being added to a chat or removed from it, and return any greeting."""
        invited = event.present and self.is_owner(event.sender)
        known = self._chats.find(event.chat_id)
        if known and known.id != event.chat_id:
            # News from the shell that a group leaves behind when it becomes a supergroup.
            return []
        # An upgrade to a supergroup is also reported as joining it.
        upgraded = known and known.joined is not None and len(known.addresses()) > 1
        if event.present and event.sender.anonymous and not self.admit(event, now):
            self.explain_silence(event.chat_id, services.username)
        if not (invited or known or self.admit(event, now)):
            return []
        if not seen.first_time(self._db, f"member {event.chat_id} {event.time} {event.present}", now):
            return []
        if invited:
            self.pair(event)
        chat = self.admit(event, now)
        if chat and not event.present:
            self.leave(chat)
        elif chat and not (event.private or upgraded):
            if chat.id >= SUPERGROUPS_BELOW or not self._has_basic_group():
                return greeting.greet(ChatContext(services=services, chat=chat, now=now))
            # It may prove to be one of GB's groups, upgraded. Its key then goes out of use, ungreeted.
            greetings.put_off(self._db, chat.key, now + _UPGRADE_SECONDS)
        return []
