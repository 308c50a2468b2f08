"""What GB says on joining a group, and to /start."""

from dataclasses import replace

from gb.features.common.context import ChatContext, Finish, JobContext
from gb.features.common.declaration import Command, Feature, JobKind
from gb.features.common.history import import_hint
from gb.features.help import EXAMPLES
from gb.messages import Reply
from gb.store.chats import Chats
from gb.store.log import Log

PRIVACY_MODE = (
    "Privacy mode is on, so Telegram shows GB only commands and replies. Either make GB an admin of the "
    "group, or send /setprivacy to @BotFather, choose Disable, and then remove GB and add it again."
)
_HELLO = (
    "Namaste! Main GB hoon. Baatein yaad rakhta hoon, gaaliyan ginta hoon, typo pakadta hoon, "
    "aur roz ek stat laata hoon. Iske liye yahan ke messages save karta hoon (/privacy)."
)
_TO_TRY = (
    "\n\nBol ke dekho:" + "".join(f"\n• GB {example}" for example in EXAMPLES[:3]) + "\nBaaki sab: /help"
)


def _welcome(ctx: ChatContext, warning: str = "") -> list[Reply]:
    history = import_hint(ctx.chat)
    if ctx.chat.id > 0 and ctx.chat.id == Chats(ctx.chat.db).owner():
        history = "\nTum mere owner ho: jis group mein tum mujhe add karoge, wahan kaam karunga."
    return ctx.say(_HELLO, _TO_TRY, history and f"\n{history}", warning, repeats_members=False)


def greet(ctx: ChatContext) -> list[Reply]:
    if ctx.services.privacy_mode and ctx.chat.id < 0:
        return ctx.later("greeting")
    return _welcome(ctx)


def check_and_greet(job: JobContext) -> Finish:
    warning = "" if job.services.sees_all(job.chat.id) else f"\n\n{PRIVACY_MODE}"
    return lambda ctx: _welcome(ctx, warning)


def introduced(ctx: ChatContext, correction: Reply) -> Reply:
    """A group in GB_CHATS may never have been greeted, so GB's first words there say who is speaking."""
    if ctx.chat.id >= 0 or Log(ctx.chat).has_gb_spoken():
        return correction
    opening = f"{_HELLO} Shuru karo: /help. Apne typo pe chup karana ho: /chup spelling\n\n"
    return replace(correction, parts=(opening, *correction.parts))


FEATURE = Feature(
    commands=[Command(("start",), greet, "", "namaste; owner bole toh group pair")],
    jobs={"greeting": JobKind(check_and_greet, "telegram")},
)
