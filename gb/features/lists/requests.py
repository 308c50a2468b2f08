"""What members can ask of lists. An empty `name` is the list in use."""

from typing import Literal

from gb.core.requests import Caution, Request


class AddItems(Request, intent="list_add", label="List mein daalo", caution=Caution.COSTLY):
    """Add to a list, which is made if need be. With a `key`, these become the items of that batch."""

    items: tuple[str, ...] = ()
    name: str = ""
    #: A "new" list may start empty.
    action: Literal["add", "new"] = "add"
    #: The word "list" was said. Without it, GB makes no new list unasked.
    explicit: bool = False
    key: int = 0

    def stands_alone(self) -> bool:
        return bool(self.items and (self.name or self.explicit))


class ChangeItems(Request, intent="list_change", caution=Caution.CHECKED, answers_posts=True):
    """Tick, untick or remove items. `charger le liya` is small talk unless a charger is on a list."""

    action: Literal["tick", "untick", "remove"] = "tick"
    items: tuple[str, ...] = ()
    name: str = ""
    every: bool = False
    explicit: bool = False

    def stands_alone(self) -> bool:
        return bool(self.items)


class ShowList(Request, intent="lists", caution=Caution.CHECKED, answers_posts=True):
    """Show one list, or name them all."""

    scope: Literal["one", "all"] = "one"
    name: str = ""
    explicit: bool = False


class DeleteList(Request, intent="list_delete", label="List delete karo"):
    """Offer to delete a whole list."""

    name: str = ""


class PressList(Request, button="list"):
    """Tick the item with this key, or with "delete", delete the list."""

    checklist: int = 0
    item: str = ""


class TakeBackItems(Request, button="unlist"):
    """Remove the items that one request added."""

    batch: int = 0
