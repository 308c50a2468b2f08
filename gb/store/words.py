"""The words that one chat has taught GB, on purpose or by using them."""

import json
from collections.abc import Collection, Iterable, Mapping
from itertools import islice

from gb.store.chats import ChatTable

MAX_WORDS = 100_000
MAX_PAIRS = 500_000

# A word is the group's once three members have used it five times between them, or two have four times each.
# Only a member's first four uses are kept, so one person's typo never gets there.
_USES_KEPT = 4
_ADOPTED = "(count(DISTINCT member) >= 3 AND count(*) >= 5) OR count(*) >= 8"
# A 👍 says that the word is a typo, and a 👎 says not to learn it.
_VETOED = """SELECT 1 FROM corrections AS c CROSS JOIN votes ON correction = c.key
    WHERE c.chat = s.chat AND typo = s.word AND vote != 'word'"""
_SIGHTINGS_PER_MESSAGE = 20
_NEAR, _RECENT = 200, 30


class Words(ChatTable):
    """One chat's own words and word pairs."""

    def knows(self, word: str) -> bool:
        return bool(
            self.db.value(
                f"""SELECT 1 FROM words WHERE chat = ?1 AND word = ?2 UNION ALL
                SELECT 1 FROM sightings AS s WHERE chat = ?1 AND word = ?2
                GROUP BY word HAVING ({_ADOPTED}) AND NOT EXISTS ({_VETOED})""",
                *(self.chat, word),
            )
        )

    def size(self) -> int:
        return int(self.db.value("SELECT count(*) FROM words WHERE chat = ?", self.chat))

    def all(self) -> list[str]:
        """Return the chat's words: those from members first, then those from texts."""
        sql = f"""SELECT word FROM (
                SELECT word, source = 'text' AS late FROM words WHERE chat = ?1 UNION ALL
                SELECT word, 0 FROM sightings AS s WHERE chat = ?1
                GROUP BY word HAVING ({_ADOPTED}) AND NOT EXISTS ({_VETOED})
            ) GROUP BY word ORDER BY min(late), word"""
        return self.db.column(sql, self.chat)

    def teach(self, counts: Mapping[str, int], source: str, message: int | None = None) -> None:
        """Add words with their counts. Erasing the `message` that taught them takes them away again."""
        self.db.executemany(
            """INSERT INTO words (chat, word, count, source) VALUES (?, ?, ?, ?)
            ON CONFLICT (chat, word) DO UPDATE SET count = count + excluded.count, source = 'text'
            WHERE excluded.source = 'text'""",
            [(self.chat, word, count, source) for word, count in counts.items()],
        )
        if message:
            self.db.executemany(
                "INSERT OR IGNORE INTO taught_words SELECT key, ?, ? FROM messages WHERE key = ?",
                [(word, count, message) for word, count in counts.items()],
            )
        self.db.uncache(("has texts", self.chat))

    def teach_pairs(self, counts: Mapping[tuple[str, str], int], message: int | None = None) -> None:
        self.db.executemany(
            """INSERT INTO word_pairs VALUES (?, ?, ?, ?)
            ON CONFLICT (chat, first, second) DO UPDATE SET count = count + excluded.count""",
            [(self.chat, *pair, count) for pair, count in counts.items()],
        )
        if message:
            self.db.executemany(
                "INSERT OR IGNORE INTO taught_pairs SELECT key, ?, ?, ? FROM messages WHERE key = ?",
                [(*pair, count, message) for pair, count in counts.items()],
            )
        self.db.uncache(("has texts", self.chat))

    def room_for_pairs(self) -> int:
        return max(
            0, MAX_PAIRS - int(self.db.value("SELECT count(*) FROM word_pairs WHERE chat = ?", self.chat))
        )

    def sight(self, words: Collection[str], member: int, message: int) -> None:
        """Note that a member used these unknown words."""
        if len(words) > _SIGHTINGS_PER_MESSAGE:
            return  # a paste, or another language
        self.db.executemany(
            f"""INSERT OR IGNORE INTO sightings SELECT ?1, ?2, ?3, ?4
            WHERE {_USES_KEPT} > (SELECT count(*) FROM sightings
                WHERE chat = ?1 AND word = ?2 AND member = ?3)""",
            [(self.chat, word, member, message) for word in words if 3 <= len(word) <= 24],
        )

    def sightings(self, word: str) -> int:
        return int(
            self.db.value("SELECT count(*) FROM sightings WHERE chat = ? AND word = ?", self.chat, word)
        )

    def unknown_per_message(self) -> float:
        """Return the mean number of unknown words in the latest messages; zero if too few to tell."""
        sql = """SELECT count(*), total((SELECT count(*) FROM sightings WHERE message = key))
            FROM (SELECT key FROM messages WHERE chat = ? ORDER BY time DESC LIMIT ?)"""
        messages, unknown = self.db.execute(sql, (self.chat, _RECENT)).fetchone()
        return float(unknown / messages) if messages == _RECENT else 0.0

    def retract(self, word: str) -> None:
        self.db.execute(
            "DELETE FROM words WHERE chat = ? AND word = ? AND source = 'vote'", (self.chat, word)
        )

    def unlearn(self, words: Iterable[str]) -> None:
        rows = [(self.chat, word) for word in words]
        for table in ("words", "sightings"):
            self.db.executemany(f"DELETE FROM {table} WHERE chat = ? AND word = ?", rows)
        sql = """DELETE FROM taught_words WHERE word IN (SELECT value FROM json_each(?))
            AND (SELECT chat FROM messages WHERE key = message) = ?"""
        self.db.execute(sql, (json.dumps([word for _, word in rows]), self.chat))

    def has_texts(self) -> bool:
        """Whether the chat has taught any text. Most have not, which saves the corrector many queries."""
        sql = """SELECT EXISTS (SELECT 1 FROM word_pairs WHERE chat = ?1)
            OR EXISTS (SELECT 1 FROM words WHERE chat = ?1 AND source = 'text')"""
        return self.db.cached(("has texts", self.chat), lambda: bool(self.db.value(sql, self.chat)))

    def near(self, word: str) -> dict[str, int]:
        """Words from texts that start or end like this one. One seen only once may itself be a typo."""
        sql = """SELECT word, count FROM words WHERE chat = ?1 AND word BETWEEN ?2 AND ?2 || '~' AND count > 1
            UNION ALL SELECT word, count FROM words INDEXED BY words_by_ending
            WHERE chat = ?1 AND substr(word, -3) = ?3 AND count > 1"""
        rows = self.db.execute(sql, (self.chat, word[:3], word[-3:]))
        return dict(islice((row for row in rows if abs(len(row[0]) - len(word)) <= 2), _NEAR))

    def pair_count(self, first: str, second: str) -> int:
        sql = "SELECT count FROM word_pairs WHERE chat = ? AND first = ? AND second = ?"
        return int(self.db.value(sql, self.chat, first, second) or 0)

    def record_lesson(self, message: int, article: str | None, total: int, new: int, distinct: int) -> None:
        sql = "INSERT OR REPLACE INTO lessons SELECT key, ?, ?, ?, ? FROM messages WHERE key = ?"
        self.db.execute(sql, (article, total, new, distinct, message))
