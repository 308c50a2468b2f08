"""The words that one chat has taught GB."""

from collections.abc import Mapping

from gb.store.chats import ChatTable

MAX_WORDS = 100_000


class Words(ChatTable):
    def knows(self, word: str) -> bool:
        return bool(self.db.value("SELECT 1 FROM words WHERE chat = ? AND word = ?", self.chat, word))

    def size(self) -> int:
        return int(self.db.value("SELECT count(*) FROM words WHERE chat = ?", self.chat))

    def teach(self, counts: Mapping[str, int], source: str) -> None:
        self.db.executemany(
            """INSERT INTO words (chat, word, count, source) VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET count = count + excluded.count""",
            [(self.chat, word, count, source) for word, count in counts.items()],
        )

    def record_lesson(self, message: int, article: str | None, total: int, new: int, distinct: int) -> None:
        self.db.execute(
            "INSERT OR REPLACE INTO lessons SELECT key, ?, ?, ?, ? FROM messages WHERE key = ?",
            (article, total, new, distinct, message),
        )
