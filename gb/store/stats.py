"""Counts over one chat's log, for a stretch of time."""

from gb.store.chats import Chat, ChatTable

_PER_MEMBER = {
    "messages": ("", "1"),
    "gaalis": ("CROSS JOIN gaalis ON message = m.key", "1"),
    "links": ("CROSS JOIN links ON message = m.key", "1"),
    "corrections": ("CROSS JOIN corrections ON message = m.key", "1"),
    "commands": ("", "m.kind = 'command'"),
}
MEASURES = tuple(_PER_MEMBER)
_WITHIN = "m.chat = ? AND m.time BETWEEN ? AND ?"


class Stats(ChatTable):
    def __init__(self, chat: Chat, since: float, until: float) -> None:
        super().__init__(chat)
        self._within = (self.chat, since, until)

    def per_member(self, measure: str) -> list[tuple[int, int]]:
        """(member key, count), largest first."""
        join, condition = _PER_MEMBER[measure]
        return self.db.execute(
            f"""SELECT m.member, count(*) AS n FROM messages AS m {join}
            WHERE {_WITHIN} AND {condition} GROUP BY m.member ORDER BY n DESC, m.member""",
            self._within,
        ).fetchall()

    def quotes(self) -> list[tuple[int, int, int]]:
        """(who, whom, count), largest first. GB's answers and replies to oneself are not quoting."""
        return self.db.execute(
            f"""SELECT member, reply_member, count(*) AS n FROM messages AS m
            WHERE {_WITHIN} AND reply_member != member AND kind != 'bot'
            GROUP BY 1, 2 ORDER BY n DESC, 1, 2""",
            self._within,
        ).fetchall()

    def silent(self) -> bool:
        return not self.db.value(
            f"SELECT 1 FROM messages AS m WHERE {_WITHIN} AND kind != 'bot'", *self._within
        )
