"""What GB says on joining a group, and to /start."""

from gb.features.common.context import ChatContext, Finish, JobContext
from gb.features.common.declaration import Command, Feature, JobKind
from gb.messages import Reply

PRIVACY_MODE = (
    "Privacy mode is on, so Telegram shows GB only commands and replies. Either make GB an admin of the "
    "group, or send /setprivacy to @BotFather, choose Disable, and then remove GB and add it again."
)
_HELLO = (
    "Namaste! Main GB hoon. Baatein yaad rakhta hoon, gaaliyan ginta hoon, typo pakadta hoon, "
    "aur roz ek stat laata hoon. Iske liye yahan ke messages save karta hoon. Shuru karo: /help"
)


def greet(ctx: ChatContext) -> list[Reply]:
    if ctx.services.privacy_mode and ctx.chat.id < 0:
        return ctx.later("greeting")
    return ctx.say(_HELLO, repeats_members=False)


def check_and_greet(job: JobContext) -> Finish:
    warning = "" if job.services.sees_all(job.chat.id) else f"\n\n{PRIVACY_MODE}"
    return lambda ctx: ctx.say(_HELLO, warning, repeats_members=False)


FEATURE = Feature(
    commands=[Command(("start",), greet, "", "namaste; owner bole toh group pair")],
    jobs={"greeting": JobKind(check_and_greet, "telegram")},
)
