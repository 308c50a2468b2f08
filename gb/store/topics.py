"""Where one chat's messages mention a word or a name, and whether its members count that as a topic."""

from typing import NamedTuple

from gb.store.chats import Chat, ChatTable
from gb.store.lists import WordList
from gb.store.search import chat_terms, term_hash

#: In UTF-8. A term must fit in a button.
LONGEST_TERM = 48

_QUOTABLE = """CROSS JOIN members AS who ON who.key = m.member
    WHERE m.chat = ?1 AND m.public AND NOT m.forwarded AND NOT quiet AND m.time > coalesce(forgotten, -1)"""


class Use(NamedTuple):
    """A message that holds a word."""

    time: int
    message: int
    member: int
    #: As typed, if it was taken for a name there.
    name: str | None


class Mentions(ChatTable):
    """One chat's mentions of names, by term: the search keys of a name's words."""

    def __init__(self, chat: Chat) -> None:
        super().__init__(chat)
        # These hold hashes, since they outlast the messages that held the words.
        self._lists = {True: WordList(chat, "names"), False: WordList(chat, "not names")}

    def names(self, since: float, until: float, limit: int) -> list[str]:
        """The terms that were most often taken for names."""
        sql = """SELECT term FROM name_mentions WHERE chat = ? AND time BETWEEN ? AND ?
            GROUP BY term ORDER BY count(*) DESC, term LIMIT ?"""
        return self.db.column(sql, self.chat, since, until, limit)

    def sample(self, since: float, until: float, size: int) -> list[tuple[int, int, str]]:
        """The member, time and text of about so many quotable messages, spread over a period."""
        count = "SELECT count(*) FROM messages WHERE chat = ? AND time BETWEEN ? AND ?"
        every = 1 + self.db.value(count, self.chat, since, until) // size
        sql = f"""SELECT m.member, m.time, m.text FROM messages AS m {_QUOTABLE}
            AND m.time BETWEEN ?2 AND ?3 AND m.key % ?4 = 0 AND coalesce(m.marks, '') NOT LIKE '%spoiler%'"""
        return self.db.execute(sql, (self.chat, since, until, every)).fetchall()

    def uses(self, term: str, limit: int = -1) -> list[Use]:
        """Return a term's uses in quotable messages, oldest first. A limit keeps the last stored."""
        sql = f"""SELECT m.time, m.key, m.member,
                (SELECT name FROM name_mentions WHERE message = m.key AND term = ?2)
            FROM search CROSS JOIN messages AS m ON m.key = search.rowid {_QUOTABLE}
            AND search MATCH ?3 ORDER BY search.rowid DESC LIMIT ?4"""
        phrase = f'"{chat_terms(self.chat, term.split())}"'
        return sorted(self.db.all(Use, sql, self.chat, term, phrase, limit))

    def verdicts(self) -> dict[str, bool]:
        """Whether members called it a topic, by `term_hash`."""
        return {entry: is_topic for is_topic, words in self._lists.items() for entry in words.entries()}

    def judge(self, term: str, *, is_topic: bool) -> None:
        self._lists[not is_topic].remove(term_hash(term))
        self._lists[is_topic].add(term_hash(term))
