"""The corrections that GB made in one chat, and the votes on them."""

from collections import Counter
from typing import Literal, NamedTuple, TypeAlias

from gb.messages import Correction
from gb.store.chats import ChatTable

Vote: TypeAlias = Literal["right", "word", "wrong"]


class Offered(NamedTuple):
    key: int
    typo: str
    fix: str


class Corrections(ChatTable):
    def add(self, message: int, typo: str, correction: Correction) -> int:
        return self.db.insert(
            "INSERT INTO corrections (chat, message, start, typo, fix, kind) VALUES (?, ?, ?, ?, ?, ?)",
            *(self.chat, message, correction.start, typo, correction.fix.lower(), correction.kind),
        )

    def get(self, key: int) -> Offered | None:
        row = self.db.execute(
            "SELECT key, typo, fix FROM corrections WHERE key = ? AND chat = ? AND typo != ''",
            (key, self.chat),
        ).fetchone()
        return Offered(*row) if row else None

    def press(self, correction: int, member: int, vote: Vote, now: float) -> None:
        self.db.execute(
            "INSERT INTO presses (correction, member, vote, time) VALUES (?, ?, ?, ?)",
            (correction, member, vote, int(now)),
        )

    def votes(self, correction: int) -> Counter[Vote]:
        return Counter(self.db.column("SELECT vote FROM votes WHERE correction = ?", correction))
