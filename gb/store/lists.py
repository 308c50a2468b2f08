"""A chat's own short word lists."""

from gb.store.chats import Chat, ChatTable


class WordList(ChatTable):
    """One named list of a chat's words."""

    def __init__(self, chat: Chat, name: str) -> None:
        super().__init__(chat)
        self._row = (self.chat, name)

    def entries(self) -> list[str]:
        """Return the entries, oldest first."""
        return self.db.column(
            "SELECT entry FROM lists WHERE chat = ? AND list = ? ORDER BY rowid", *self._row
        )

    def add(self, entry: str, message: int | None = None) -> bool:
        """Add an entry, unless it is there. It is erased with `message`, the request that added it."""
        return self.db.changed("INSERT OR IGNORE INTO lists VALUES (?, ?, ?, ?)", *self._row, entry, message)

    def remove(self, entry: str) -> bool:
        sql = "DELETE FROM lists WHERE chat = ? AND list = ? AND entry = ?"
        return self.db.changed(sql, *self._row, entry)

    def push(self, entry: str, keep: int) -> None:
        """Make this the newest entry, and keep only the newest few."""
        self.remove(entry)
        self.add(entry)
        for old in self.entries()[:-keep]:
            self.remove(old)
