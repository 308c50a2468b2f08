"""/help: one screen of things to say, and a page for each area."""

from gb.features.common.context import STALE_BUTTON, ButtonContext, ChatContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, as_command
from gb.features.common.formatting import in_rows
from gb.messages import Bold, Button, Part, Reply

EXAMPLES = (
    "yaad rakh wifi password hunter2",
    "kal 6 baje chai yaad dilana",
    "Goa ya Manali ka poll bana",
    "maine kya miss kiya?",
    "sabse zyada gaali kisne di?",
    "mujhe roast kar",
)
_FRONT: tuple[Part, ...] = (
    Bold("Seedha bolo, jaise:"),
    *(f"\n• GB {example}" for example in EXAMPLES),
    "\n\nYa /yk, /yd, /r, /g. Baaki sab neeche hai, aur ek command samajhna ho toh: /help r",
)


def _line(command: Command) -> str:
    usage = f"/{command.names[0]} {command.args}".strip()
    long_names = "".join(f" (/{name})" for name in command.names[1:])
    return f"{usage}{long_names}: {command.summary}{' (admins)' * command.for_admins}"


def _area_buttons(ctx: ChatContext) -> list[list[Button]]:
    areas = ctx.services.registry.areas.values()
    return in_rows([Button(area.title, f"help:{area.name}") for area in areas], 2)


def show_help(ctx: MessageContext) -> list[Reply]:
    if command := ctx.services.registry.by_name.get(ctx.args.lower().lstrip("/")):
        return ctx.say(f"{_line(command)}\n{command.details}".strip(), repeats_members=False)
    return ctx.say(*_FRONT, buttons=_area_buttons(ctx), repeats_members=False)


def pressed(ctx: ButtonContext) -> list[Reply]:
    registry = ctx.services.registry
    if not ctx.arg(0):
        return ctx.rewrite(*_FRONT, buttons=_area_buttons(ctx), repeats_members=False)
    if not (area := registry.areas.get(ctx.arg(0))):
        raise Refusal(STALE_BUTTON)
    return ctx.rewrite(
        Bold(area.title),
        *(f"\n• GB {example}" for example in area.examples),
        "\n",
        *(f"\n{_line(command)}" for command in registry.commands_in(area)),
        buttons=[[Button("« Wapas", "help")]],
        repeats_members=False,
    )


FEATURE = Feature(
    commands=[Command(("help",), show_help, "[command]", "main kya kya karta hoon")],
    intents=[Intent("help", as_command(show_help), "Main kya kar sakta hoon", "help")],
    buttons={"help": pressed},
)
