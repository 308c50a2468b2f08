"""/help."""

from gb.features.common.context import MessageContext
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.heard import Heard
from gb.messages import Reply


def _line(command: Command) -> str:
    long_names = "".join(f" (/{name})" for name in command.names[1:])
    return f"/{command.names[0]} {command.args}".strip() + f"{long_names}: {command.summary}"


def show_help(ctx: MessageContext) -> list[Reply]:
    registry = ctx.services.registry
    if command := registry.by_name.get(ctx.args.lower().lstrip("/")):
        return ctx.say(f"{_line(command)}\n{command.details}".strip(), repeats_members=False)
    return ctx.say(
        "\n".join(map(_line, registry.commands)),
        "\n\nKisi ek ke baare mein aur: /help r\nYa seedha bolo: GB, tu kya kar sakta hai?",
        repeats_members=False,
    )


def in_short(ctx: MessageContext, heard: Heard) -> list[Reply]:
    return ctx.say(
        "Seedha bolo, jaise:\n"
        "• GB yaad rakh wifi password hunter2\n"
        "• GB kal 6 baje chai yaad dilana\n"
        "• GB sabse zyada gaali kisne di?\n"
        "• GB mere stats dikha\n"
        "• GB goa trip dhoond\n"
        "• GB 4500 ka 18%\n"
        "Roast, kaand aur nakal bhi karta hoon, aur spelling bina pooche sudhaarta hoon. Poori list: /help",
        repeats_members=False,
    )


FEATURE = Feature(
    commands=[Command(("help",), show_help, "[command]", "yeh list")],
    intents=[Intent("help", in_short, "Main kya kar sakta hoon", "help")],
)
