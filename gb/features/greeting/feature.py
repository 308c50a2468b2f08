"""What GB says on joining a group, and to /start."""

from dataclasses import replace

from gb.core.context import ChatContext, Finish, JobContext
from gb.core.declarations import Command, Feature, JobKind
from gb.core.import_hint import import_hint
from gb.core.requests import Request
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
_EXAMPLES_SHOWN = 3


class Greet(Request):
    """Say who GB is, and what to try first."""


def _welcome(ctx: ChatContext, warning: str = "") -> list[Reply]:
    history = import_hint(ctx.chat)
    if ctx.chat.id > 0 and ctx.chat.id == Chats(ctx.chat.db).owner():
        history = "\nTum mere owner ho: jis group mein tum mujhe add karoge, wahan kaam karunga."
    examples = [f"\n• GB {each}" for area in ctx.services.registry.areas.values() for each in area.examples]
    to_try = f"\n\nBol ke dekho:{''.join(examples[:_EXAMPLES_SHOWN])}\nBaaki sab: /help"
    return ctx.say(_HELLO, to_try, history and f"\n{history}", warning, repeats_members=False)


def greet(ctx: ChatContext) -> list[Reply]:
    if ctx.services.privacy_mode and ctx.chat.id < 0:
        return ctx.later("greeting")
    return _welcome(ctx)


def check_and_greet(job: JobContext) -> Finish:
    warning = "" if job.services.sees_all(job.chat.id) else f"\n\n{PRIVACY_MODE}"
    return lambda ctx: _welcome(ctx, warning)


def introduced(ctx: ChatContext, correction: Reply) -> Reply:
    """Put a greeting before a correction, if GB has not spoken here yet. That can happen with GB_CHATS."""
    if ctx.chat.id >= 0 or Log(ctx.chat).has_gb_spoken():
        return correction
    opening = f"{_HELLO} Shuru karo: /help. Apne typo pe chup karana ho: /chup spelling\n\n"
    return replace(correction, parts=(opening, *correction.parts))


FEATURE = Feature(
    handlers={Greet: lambda ctx, request: greet(ctx)},
    commands=[Command(("start",), Greet, "", "namaste; owner bole toh group pair")],
    jobs={"greeting": JobKind(check_and_greet, "telegram")},
)
