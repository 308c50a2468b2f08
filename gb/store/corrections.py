"""The corrections that GB made in one chat, and the votes on them."""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from gb.messages import Correction
from gb.store.chats import ChatTable

Vote: TypeAlias = Literal["right", "word", "wrong"]


class Offered(NamedTuple):
    """A correction that GB made."""

    key: int
    typo: str
    fix: str


class Verdict(NamedTuple):
    """The votes on one correction."""

    typo: str
    fix: str
    time: int
    right: int
    word: int
    wrong: int

    @property
    def upheld(self) -> bool:
        return self.right > self.word + self.wrong


class Corrections(ChatTable):
    """One chat's corrections, and the votes on them."""

    def add(self, message: int, typo: str, correction: Correction) -> int:
        return self.db.insert(
            "INSERT INTO corrections (chat, message, start, typo, fix, kind) VALUES (?, ?, ?, ?, ?, ?)",
            *(self.chat, message, correction.start, typo, correction.fix.lower(), correction.kind),
        )

    def get(self, key: int) -> Offered | None:
        sql = "SELECT key, typo, fix FROM corrections WHERE key = ? AND chat = ? AND typo != ''"
        return self.db.one(Offered, sql, key, self.chat)

    def is_repeat(self, member: int, typo: str, fix: str) -> bool:
        """Whether this member has been corrected on this word before, and nobody has upheld this fix."""
        sql = """SELECT 1 FROM corrections AS c CROSS JOIN messages AS m ON m.key = message
            WHERE c.chat = ? AND typo = ? AND member = ?"""
        before = self.db.value(sql, self.chat, typo, member)
        return bool(before) and (fix.lower(), "right") not in self.votes_on(typo)

    def standing(self, message: int) -> list[Offered]:
        """A message's corrections whose typos are still in it."""
        sql = """SELECT key, typo, fix FROM corrections INDEXED BY corrections_by_message
            WHERE message = ? AND chat = ? AND typo != '' AND NOT mended ORDER BY key"""
        return self.db.all(Offered, sql, message, self.chat)

    def mark_mended(self, key: int) -> None:
        self.db.execute("UPDATE corrections SET mended = 1 WHERE key = ? AND chat = ?", (key, self.chat))

    def mark_sent(self, message: int, sent_as: int) -> None:
        self.db.execute("UPDATE corrections SET sent_as = ? WHERE message = ?", (sent_as, message))

    def sent_as(self, message: int) -> int | None:
        """Telegram's id of GB's correction of a message, once that has been sent."""
        sent_as: int | None = self.db.value("SELECT sent_as FROM corrections WHERE message = ?", message)
        return sent_as

    def press(self, correction: int, member: int, vote: Vote, now: float) -> None:
        sql = "INSERT INTO presses (correction, member, vote, time) VALUES (?, ?, ?, ?)"
        self.db.execute(sql, (correction, member, vote, int(now)))
        self.db.uncache(("verdicts", self.chat))

    def votes(self, correction: int) -> Counter[Vote]:
        return Counter(self.db.column("SELECT vote FROM votes WHERE correction = ?", correction))

    def votes_on(self, typo: str) -> list[tuple[str, Vote]]:
        """Return (fix, vote) for every vote on a correction of this word."""
        sql = """SELECT fix, vote FROM corrections AS c CROSS JOIN votes ON correction = c.key
            WHERE chat = ? AND typo = ?"""
        return self.db.execute(sql, (self.chat, typo)).fetchall()

    def verdicts(self, limit: int = -1) -> list[Verdict]:
        """The corrections that got votes, newest first."""
        sql = """SELECT typo, fix, min(time), sum(vote = 'right'), sum(vote = 'word'), sum(vote = 'wrong')
            FROM corrections AS c CROSS JOIN votes ON correction = c.key
            WHERE chat = ? GROUP BY c.key ORDER BY c.key DESC LIMIT ?"""
        return self.db.all(Verdict, sql, self.chat, limit)
