"""/help: one screen of things to say, and a page for each area."""

from gb.core.context import RequestContext
from gb.core.declarations import Command, Feature
from gb.core.requests import STALE_BUTTON, Refusal, Request
from gb.core.wording import in_rows
from gb.messages import Bold, Part, Reply

#: docs/using/start.md shows this screen, and a test says each example.
EXAMPLES = (
    "yaad rakh wifi password hunter2",
    "kal 6 baje chai yaad dilana",
    "maine dinner ke 2400 diye, sab mein baant",
    "Goa ya Manali ka poll bana",
    "packing list mein charger daal do",
    "maine kya miss kiya?",
    "sabse zyada gaali kisne di?",
    "mujhe roast kar",
)
MENDINGS = ("nahi 2700 tha", "undo")
_FRONT: tuple[Part, ...] = (
    Bold("Seedha bolo, jaise:"),
    *(f"\n• GB {example}" for example in EXAMPLES),
    "\n\n",
    Bold("Maine galat samjha? Mere jawab pe reply karo:"),
    *(f"\n• {mending}" for mending in MENDINGS),
    "\nYa apna message edit kar do.",
    "\n\nTypo galat pakda toh 👎 dabao. Apne typo pe chup karana ho: /chup spelling",
    "\nCommands bhi hain, jaise /yk, /yd, /r, /g. Baaki sab neeche hai. Ek ko samajhna ho: /help r",
)


class ShowHelp(Request, intent="help", label="Main kya kar sakta hoon"):
    """Explain one command, or else show the front page."""

    command: str = ""


class ShowArea(Request, button="help"):
    """Show the page of one area; with none, the front page."""

    area: str = ""


def _line(command: Command) -> str:
    usage = f"/{command.names[0]} {command.args}".strip()
    long_names = "".join(f" (/{name})" for name in command.names[1:])
    return f"{usage}{long_names}: {command.summary}{' (admins)' * command.for_admins}"


def show_help(ctx: RequestContext, request: ShowHelp) -> list[Reply]:
    if command := ctx.services.registry.by_name.get(request.command.lower().lstrip("/")):
        return ctx.say(f"{_line(command)}\n{command.details}".strip(), repeats_members=False)
    return show_area(ctx, ShowArea())


def show_area(ctx: RequestContext, request: ShowArea) -> list[Reply]:
    areas = ctx.services.registry.areas
    if not request.area:
        buttons = [ShowArea(area.name).button(area.title) for area in areas.values()]
        return ctx.rewrite(*_FRONT, buttons=in_rows(buttons, 2), repeats_members=False)
    if not (area := areas.get(request.area)):
        raise Refusal(STALE_BUTTON)
    return ctx.rewrite(
        Bold(area.title),
        *(f"\n• GB {example}" for example in area.examples),
        "\n",
        *(f"\n{_line(command)}" for feature in area.features for command in feature.commands),
        buttons=[[ShowArea().button("« Wapas")]],
        repeats_members=False,
    )


FEATURE = Feature(
    handlers={ShowHelp: show_help, ShowArea: show_area},
    commands=[Command(("help",), lambda args: ShowHelp(args.text), "[command]", "main kya kya karta hoon")],
)
