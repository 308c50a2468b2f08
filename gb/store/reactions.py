"""The reactions to one chat's public messages."""

from collections.abc import Iterable

from gb.store.chats import ChatTable

_ADD = "INSERT INTO reactions SELECT key, ?, ?, ? FROM messages WHERE key = ? AND chat = ? AND public"


class Reactions(ChatTable):
    """Who reacted to which message, and with what."""

    def set(self, message: int, member: int, emoji: Iterable[str]) -> None:
        """Replace a member's reactions to a message."""
        self.db.execute("DELETE FROM reactions WHERE message = ? AND member = ?", (message, member))
        self.db.executemany(_ADD, [(member, each, None, message, self.chat) for each in emoji if each])

    def add_imported(
        self, message: int, reactions: Iterable[tuple[int | None, str]], upload: int | None = None
    ) -> None:
        """Add an export's (member if known, emoji) pairs, unless the message has reactions already."""
        if not self.db.value("SELECT 1 FROM reactions WHERE message = ?", message):
            self.db.executemany(
                _ADD, [(member, emoji, upload, message, self.chat) for member, emoji in reactions]
            )
