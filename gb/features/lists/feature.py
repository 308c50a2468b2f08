"""Declares the lists' command and handlers."""

from gb.core.arguments import Arguments
from gb.core.declarations import Command, Feature
from gb.core.requests import Request
from gb.features.lists import handlers
from gb.features.lists.requests import AddItems, ChangeItems, DeleteList, PressList, ShowList, TakeBackItems
from gb.values.items import read_items

_VERBS = ("add", "tick", "untick", "remove", "del", "delete")


def _list(args: Arguments) -> Request:
    """Read `/list [name] [verb items]`."""
    words = args.text.split(" ")
    at = next((at for at, word in enumerate(words) if word.partition("\n")[0].lower() in _VERBS), None)
    if at is None:
        return ShowList("one" if args.text else "all", args.text, explicit=True)
    verb, *rest = " ".join(words[at:]).split(maxsplit=1)
    name = " ".join(" ".join(words[:at]).split()).removesuffix(" list")
    items = tuple(read_items("".join(rest)))
    match verb.lower():
        case "add":
            return AddItems(items, name, explicit=True)
        case "tick" | "untick" as action:
            return ChangeItems("tick" if action == "tick" else "untick", items, name, explicit=True)
        case "delete" if not name:
            return DeleteList("".join(rest))
    return ChangeItems("remove", items, name, explicit=True) if items else DeleteList(name)


FEATURE = Feature(
    handlers={
        AddItems: handlers.add,
        TakeBackItems: handlers.take_back,
        ChangeItems: handlers.change,
        ShowList: handlers.show,
        DeleteList: handlers.offer_to_delete,
        PressList: handlers.press,
    },
    stored={AddItems: handlers.stored},
    commands=[
        Command(
            ("list",),
            _list,
            "packing add charger, towel",
            "sabki shared list",
            "/list packing\n/list packing tick towel\n/list packing del towel\n/list packing delete",
        )
    ],
)
