"""The private chat in which an admin sends an export and picks its group.

GB may not serve that chat, so it has no row, and its jobs wait under a group. Nothing of a file is kept
before a group is picked: the offer replies to the file, and Telegram repeats that with each press.
"""

import logging
from collections.abc import Sequence
from pathlib import PurePosixPath

from gb.core.context import ChatContext, Finish, JobContext
from gb.core.services import Services
from gb.features.importing import import_job, instructions
from gb.features.importing.status_message import CANCEL, CHOICES, pick_button, rewrite
from gb.language.letters import ALPHANUMERIC
from gb.messages import Button, ButtonPress, Document, Message, Part, Reply
from gb.store import codec, uploads
from gb.store.chats import Chat, Chats
from gb.store.database import Database
from gb.store.jobs import Jobs
from gb.store.members import Members
from gb.store.uploads import Uploads

logger = logging.getLogger(__name__)

#: The most that Telegram lets a bot download.
MAX_BYTES = 20 * 2**20
_SUFFIXES = (".zip", ".json", ".txt", ".html")
_ASKING = ("import", "export", "history", "purani chat", "purane message", "purane messages")
#: Anyone can write to GB, and each check is a request to Telegram for every group.
_CHECKS, _MOST_CHECKS, _MOST_CHECKS_EACH = ("import offer", "import pick"), 30, 3
_MOST_GROUPS = 90

_TOO_BIG = (
    "Yeh file 20 MB se badi hai, aur Telegram bots ko usse zyada nahi deta. Bina media ke zip karke bhejo, "
    "ya server pe gb import chalao."
)
_NO_GROUP = "Import sirf us group ka admin kar sakta hai jismein main hoon. Tumhara aisa koi group nahi mila."
# The same for a group that does not exist and one that is someone else's.
_NOT_YOURS = "Yeh button ab nahi chalega. File dobara bhejo."
_NO_ANSWER = "Telegram ne abhi nahi bataya ki tum admin ho ya nahi. Thodi der mein phir try karo."
_BUSY = "Is group ka pichhla import abhi nipta nahi. Thodi der mein phir dabao."


def _suffix(document: Document) -> str:
    suffix = PurePosixPath(document.name).suffix.lower()
    return suffix if suffix in _SUFFIXES else ""


def _asks_how(text: str) -> bool:
    words = f" {' '.join(ALPHANUMERIC.findall(text.lower()))} "
    return any(f" {phrase} " in words for phrase in _ASKING)


def is_request(message: Message, command: str, args: str, *, served: bool) -> bool:
    """Whether a private message is handled here, and not logged. In a served chat, /import is a command."""
    if message.edited:
        return False
    if message.document:
        return not served or not message.text or command == "import" or bool(_suffix(message.document))
    if (command, args) == ("start", instructions.START):
        return True
    return not served and (command == "import" or (not command and _asks_how(message.text)))


def _answer(user: int, message: int, *parts: Part, buttons: Sequence[Button] = ()) -> list[Reply]:
    rows = tuple((button,) for button in buttons)
    return [Reply(user, parts, reply_to=message or None, buttons=rows, repeats_members=bool(rows))]


def _notice(press: ButtonPress, text: str = "") -> list[Reply]:
    return [Reply(press.chat_id, (text,), press=press.id)]


def _has_room(db: Database, user: int) -> bool:
    users = [job.args["user"] for job in Jobs(db).waiting() if job.name in _CHECKS]
    return len(users) < _MOST_CHECKS and users.count(user) < _MOST_CHECKS_EACH


def _is_admin(services: Services, chat_id: int, user: int) -> bool | None:
    """Whether the user is an admin of the chat; None if Telegram does not answer."""
    try:
        return services.is_admin(chat_id, user)
    except Exception as error:
        logger.warning("Telegram did not name the admins of chat %s (%s).", chat_id, type(error).__name__)
        return None


def requested(
    services: Services, groups: Sequence[Chat], message: Message, now: float, *, served: bool
) -> list[Reply]:
    """Answer a file, or a question about importing. `groups` are those that GB serves.

    A stranger who is an admin of none of them gets no answer.
    """
    user, file = message.chat_id, message.document
    known = served or any(Members(group).by_user_id(user) for group in groups)
    if known and not file:
        return _answer(user, message.id, *instructions.steps(services.username, private=True))
    if not groups:
        return _answer(user, message.id, _NO_GROUP) if known else []
    if not _has_room(groups[0].db, user):
        return _answer(user, message.id, "Ek ek karke! Kai files hon toh unhe zip kar do.") if known else []
    return ChatContext(services=services, chat=groups[0], now=now).later(
        "import offer",
        user=user,
        message=message.id,
        groups=[group.id for group in groups],
        size=file.size if file else None,
        known=known,
    )


def offer(job: JobContext) -> Finish:
    """Ask Telegram which groups the sender is an admin of, and offer those on buttons."""
    user, message, size = job.args["user"], job.args["message"], job.args["size"]
    answers = {group: _is_admin(job.services, group, user) for group in job.args["groups"]}

    def finish(ctx: ChatContext) -> list[Reply]:
        chats = Chats(ctx.chat.db)
        theirs = [chat for group, admin in answers.items() if admin and (chat := chats.find(group))]
        if not theirs:
            why = _NO_ANSWER if None in answers.values() else _NO_GROUP
            return _answer(user, message, why) if job.args["known"] else []
        if size is None:
            return _answer(user, message, *instructions.steps(ctx.services.username, private=True))
        if size > MAX_BYTES:
            return _answer(user, message, _TOO_BIG)
        buttons = [pick_button(chat.title or str(chat.id), chat) for chat in theirs[:_MOST_GROUPS]]
        question = "Yeh history kis group mein daalun? Wahan sab ise search kar paayenge."
        return _answer(user, message, question, buttons=[*buttons, CANCEL])

    return finish


def pressed(
    services: Services, db: Database, groups: Sequence[Chat], press: ButtonPress, now: float
) -> list[Reply]:
    """Handle a button in the private chat. It has no row in the database, so the dialogue cannot."""
    _, action, number, choice, *_ = *press.data.split(":"), "", "", ""
    key = int(number) if number.isdecimal() and len(number) < 18 else 0
    if action == "no":
        return _notice(press) + rewrite(press.chat_id, press.message_id, "Theek, kuch import nahi kiya.")
    if action == "stop" and (chat := uploads.chat_of(db, key, press.chat_id)):
        Uploads.of(db, chat).take_back(key)
        stopped = "Rok diya. Jo aa chuka tha, woh bhi hata raha hoon."
        return _notice(press) + rewrite(press.chat_id, press.message_id, stopped)
    group = next((group for group in groups if group.key == key), None)
    file = press.document
    valid = action == "to" and file and file.size <= MAX_BYTES and choice in ("", *CHOICES)
    if not valid or not group or not _has_room(db, press.chat_id):
        return _notice(press, _NOT_YOURS)
    ctx = ChatContext(services=services, chat=group, now=now)
    return ctx.later("import pick", user=press.chat_id, event=codec.dump_event(press), choice=choice)


def pick(job: JobContext) -> Finish:
    """Start the import into the chosen group, if the sender is still its admin."""
    press = codec.load_event(job.args["event"])
    admin = _is_admin(job.services, job.chat.id, press.sender.id)

    def finish(ctx: ChatContext) -> list[Reply]:
        assert isinstance(press, ButtonPress) and press.document
        if not admin:
            return _notice(press, _NOT_YOURS)
        # An import beside a take-back would count as known the messages that are about to go.
        if Uploads(ctx.chat).unfinished():
            return _notice(press, _BUSY)
        member, file = Members(ctx.chat).meet(press.sender).key, press.document
        key = Uploads(ctx.chat).add(member, press.chat_id, press.message_id, file.id, _suffix(file))
        return _notice(press) + import_job.start(ctx, key, job.args["choice"])

    return finish
