"""One chat's rounds of the guessing games, /asli and /kisne."""

from typing import NamedTuple

from gb.store.chats import ChatTable


class Round(NamedTuple):
    """One question about one line."""

    game: str
    #: The position of the right button.
    answer: int
    #: The logged message that is asked about, and who said it. None for a line of GB's own.
    line: int | None
    author: int | None
    #: The command that started it.
    message_id: int | None
    topic: int | None
    ends: int
    key: int = 0


class Score(NamedTuple):
    """A member's finished rounds of one game."""

    member: int
    right: int
    played: int


class Rounds(ChatTable):
    """One chat's rounds, and the guesses in them."""

    def start(self, new: Round, now: float) -> int:
        return self.db.insert(
            """INSERT INTO rounds (chat, started, game, answer, line, author, message_id, topic, ends)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            *(self.chat, int(now), *new[:-1]),
        )

    def open(self, game: str) -> Round | None:
        sql = f"SELECT {', '.join(Round._fields)} FROM rounds WHERE chat = ? AND ends NOTNULL AND game = ?"
        return self.db.one(Round, sql, self.chat, game)

    def guess(self, key: int, member: int, choice: int) -> None:
        self.db.execute("INSERT OR REPLACE INTO guesses VALUES (?, ?, ?)", (key, member, choice))

    def guesses(self, key: int) -> dict[int, int]:
        """Return each member's choice in a round."""
        return dict(self.db.execute("SELECT member, choice FROM guesses WHERE round = ?", (key,)))

    def close(self, key: int) -> None:
        self.db.execute("UPDATE rounds SET ends = NULL WHERE key = ?", (key,))

    def cancel(self, key: int) -> None:
        self.db.execute("DELETE FROM rounds WHERE key = ?", (key,))

    def lines_since(self, time: float) -> set[int]:
        """Return the lines asked about since then in either game, as one's answer gives away the other's."""
        sql = "SELECT line FROM rounds WHERE chat = ? AND started >= ? AND line NOTNULL"
        return set(self.db.column(sql, self.chat, time))

    def scores(self, game: str, answer: int | None = None) -> list[Score]:
        """Return members' scores, best first. With `answer`, count only the rounds that had it."""
        sql = """SELECT member, sum(choice = answer), count(*) FROM rounds JOIN guesses ON round = key
            WHERE chat = ? AND game = ? AND ends IS NULL AND answer = coalesce(?, answer)
            GROUP BY member ORDER BY 2 DESC, 3, member"""
        return self.db.all(Score, sql, self.chat, game, answer)
