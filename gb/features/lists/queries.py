"""One chat's shared lists."""

from typing import NamedTuple

from gb.store.chats import ChatTable


class Checklist(NamedTuple):
    """A list that members add to and tick off."""

    key: int
    name: str
    #: Its maker.
    member: int | None
    #: When it was last shown or changed.
    used: int


class Item(NamedTuple):
    """One line of a list."""

    key: int
    checklist: int
    text: str
    done: bool
    #: The same for the items that one request added.
    batch: int


class Checklists(ChatTable):
    """The lists and their items."""

    def all(self) -> list[Checklist]:
        """The chat's lists, the last used first."""
        sql = "SELECT key, name, member, used FROM checklists WHERE chat = ? ORDER BY used DESC, key DESC"
        return self.db.all(Checklist, sql, self.chat)

    def make(self, name: str, member: int, message: int | None, now: int) -> Checklist:
        sql = "INSERT INTO checklists (chat, name, member, message, used) VALUES (?, ?, ?, ?, ?)"
        return Checklist(self.db.insert(sql, self.chat, name, member, message, now), name, member, now)

    def use(self, checklist: Checklist, now: int) -> None:
        # Times are whole seconds, and this one must sort first.
        sql = "UPDATE checklists SET used = iif(key = ?, ?, min(used, ?)) WHERE chat = ?"
        self.db.execute(sql, (checklist.key, now, now - 1, self.chat))

    def delete(self, checklist: Checklist) -> None:
        self.db.execute("DELETE FROM checklists WHERE key = ?", (checklist.key,))

    def items(self, checklist: Checklist) -> list[Item]:
        sql = "SELECT key, checklist, text, done, batch FROM checklist_items WHERE checklist = ? ORDER BY key"
        return self.db.all(Item, sql, checklist.key)

    def add(
        self, checklist: Checklist, text: str, member: int, message: int | None, batch: int, now: int
    ) -> None:
        sql = """INSERT INTO checklist_items (checklist, text, member, message, batch, time)
            VALUES (?, ?, ?, ?, ?, ?)"""
        self.db.insert(sql, checklist.key, text, member, message, batch, now)

    def tick(self, item: Item, *, done: bool) -> None:
        self.db.execute("UPDATE checklist_items SET done = ? WHERE key = ?", (done, item.key))

    def remove(self, item: Item) -> None:
        self.db.execute("DELETE FROM checklist_items WHERE key = ?", (item.key,))
