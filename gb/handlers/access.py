"""Decides which chats GB serves. Of the others, nothing is stored."""

import logging
import secrets
from collections.abc import Collection

from gb.features.common.context import ChatContext, Finish, JobContext, MessageContext
from gb.messages import SUPERGROUPS_BELOW, Event, Membership, Message, Migration, Person, Reply
from gb.store import seen
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.jobs import Jobs
from gb.store.outbox import Outbox

logger = logging.getLogger(__name__)

# No letters that look alike. Sixteen of them are 79 bits, far beyond guessing.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 16
# How long news of an upgrade may trail the join event that the upgrade causes.
_UPGRADE_SECONDS = 5

PRIVACY_MODE = (
    "Privacy mode is on, so Telegram shows GB only commands and replies. Either make GB an admin of the "
    "group, or send /setprivacy to @BotFather, choose Disable, and then remove GB and add it again."
)
ANONYMOUS = "Anonymous admin ya channel ban ke pair nahi hoga. Yahi /start apne naam se bhejo."
_HELLO = (
    "Namaste! Main GB hoon. Baatein yaad rakhta hoon, gaaliyan ginta hoon, typo pakadta hoon, "
    "aur roz ek stat laata hoon. Iske liye yahan ke messages save karta hoon. Shuru karo: /help"
)


class ChatAccess:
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

    def groups(self) -> list[int]:
        """The ids of the groups that GB is in, and of listed ones that it has not heard from yet."""
        unheard = [chat_id for chat_id in self._listed if not self._chats.find(chat_id)]
        return [chat_id for chat_id in [chat.id for chat in self.served()] + unheard if chat_id < 0]

    def explain_silence(self, chat_id: int, username: str) -> None:
        """For a chat that GB does not serve, and that an anonymous admin asked it into."""
        logger.warning(
            "An anonymous admin invited GB to chat %s, so it cannot tell whether its owner did, and stays "
            "silent. If the group is yours, turn off Remain Anonymous and send /start@%s%s there, "
            "or add that id to GB_CHATS.",
            *(chat_id, username, " with the pairing code" if self.wants_owner() else ""),
        )

    def admit(self, event: Event, now: float) -> Chat | None:
        """The chat of an event, if GB serves it."""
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
        """What is stored stays, in case GB is added again."""
        chat.update(paired=False, joined=None)
        Jobs(self._db).cancel(chat.key)
        Outbox(self._db).cancel(chat.id)

    def follow(self, migration: Migration, now: float) -> None:
        if chat := self.admit(migration, now) or self._chats.find(migration.chat_id):
            self._chats.move(chat, migration.new_chat_id)
        Outbox(self._db).move(migration.chat_id, migration.new_chat_id)


def arrive(ctx: ChatContext, access: ChatAccess) -> list[Reply]:
    """Greets a group that GB has joined. A supergroup may prove to be one of its groups, upgraded."""
    if ctx.chat.id < SUPERGROUPS_BELOW and any(group >= SUPERGROUPS_BELOW for group in access.groups()):
        # If it does, its key goes out of use, and nobody is greeted.
        seen.put_off_greeting(ctx.chat.db, ctx.chat.key, ctx.now + _UPGRADE_SECONDS)
        return []
    return greet(ctx)


def greet(ctx: ChatContext) -> list[Reply]:
    if ctx.services.privacy_mode and ctx.chat.id < 0:
        return ctx.later("greeting")
    return ctx.say(_HELLO, repeats_members=False)


def check_and_greet(job: JobContext) -> Finish:
    warning = "" if job.services.sees_all(job.chat.id) else f"\n\n{PRIVACY_MODE}"
    return lambda ctx: ctx.say(_HELLO, warning, repeats_members=False)


def start(ctx: MessageContext) -> list[Reply]:
    return greet(ctx)
