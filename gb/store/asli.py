"""One chat's rounds of /asli."""

from typing import NamedTuple

from gb.store.chats import ChatTable


class Round(NamedTuple):
    """One round of /asli: a line that is a member's or GB's."""

    key: int
    fake: bool
    #: Who really said it.
    author: int | None
    #: The command that started it.
    message_id: int | None
    topic: int | None


class Score(NamedTuple):
    """How well GB's lines have passed for real."""

    #: Guesses on GB's own lines, and how many took them for real.
    guesses: int
    fooled: int


class Rounds(ChatTable):
    """One chat's rounds, and the guesses in them."""

    def start(self, author: int | None, message_id: int | None, topic: int | None, ends: float) -> int:
        return self.db.insert(
            "INSERT INTO asli_rounds (chat, fake, author, message_id, topic, ends) VALUES (?, ?, ?, ?, ?, ?)",
            *(self.chat, author is None, author, message_id, topic, int(ends)),
        )

    def open(self, ending_by: float = 2**62) -> list[Round]:
        sql = "SELECT key, fake, author, message_id, topic FROM asli_rounds WHERE chat = ? AND ends <= ?"
        return self.db.all(Round, sql, self.chat, ending_by)

    def guess(self, key: int, member: int, real: bool) -> None:
        self.db.execute("INSERT OR REPLACE INTO asli_guesses VALUES (?, ?, ?)", (key, member, real))

    def guesses(self, key: int) -> dict[int, bool]:
        """By member: whether they called it real."""
        return dict(self.db.execute("SELECT member, real FROM asli_guesses WHERE round = ?", (key,)))

    def close(self, key: int) -> None:
        self.db.execute("UPDATE asli_rounds SET ends = NULL WHERE key = ?", (key,))

    def score(self) -> Score:
        sql = """SELECT count(*), coalesce(sum(real), 0) FROM asli_rounds JOIN asli_guesses ON round = key
            WHERE chat = ? AND fake AND ends IS NULL"""
        row = self.db.execute(sql, (self.chat,)).fetchone()
        return Score(*row)
