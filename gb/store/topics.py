"""The names that one chat's messages mention, and what its members have said of them."""

from collections.abc import Iterator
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

    def commonest(self, since: float, until: float) -> Iterator[str]:
        sql = """SELECT term FROM name_mentions WHERE chat = ? AND time BETWEEN ? AND ?
            GROUP BY term ORDER BY count(*) DESC, term"""
        return (term for (term,) in self.db.execute(sql, (self.chat, since, until)))

    def uses(self, term: str, limit: int = -1) -> list[Use]:
        """Oldest first, in messages that have been read and may be quoted. A limit keeps the last stored."""
        sql = f"""SELECT m.time, m.key, m.member,
                (SELECT name FROM name_mentions WHERE message = m.key AND term = ?2)
            FROM search CROSS JOIN readings ON readings.message = search.rowid
            CROSS JOIN messages AS m ON m.key = search.rowid {_QUOTABLE}
            AND search MATCH ?3 ORDER BY search.rowid DESC LIMIT ?4"""
        phrase = f'"{chat_terms(self.chat, term.split())}"'
        return sorted(self.db.all(Use, sql, self.chat, term, phrase, limit))

    def around(self, times: list[int], seconds: int, limit: int) -> list[str]:
        """The terms that are most often tagged this near to those times."""
        sql = """SELECT term FROM json_each(?2) AS moment
            CROSS JOIN messages AS m ON m.chat = ?1 AND m.time BETWEEN moment.value - ?3 AND moment.value + ?3
            CROSS JOIN name_mentions ON message = m.key GROUP BY term ORDER BY count(*) DESC, term LIMIT ?4"""
        return self.db.column(sql, self.chat, str(times), seconds, limit)

    def tag(self, use: Use, term: str, name: str) -> None:
        sql = "INSERT OR IGNORE INTO name_mentions VALUES (?, ?, ?, ?, ?)"
        self.db.execute(sql, (use.message, term, self.chat, use.time, name))

    def verdicts(self) -> dict[str, bool]:
        """Whether members called it a name, by `term_hash`."""
        return {entry: is_name for is_name, words in self._lists.items() for entry in words.entries()}

    def judge(self, term: str, *, is_name: bool) -> None:
        self._lists[not is_name].remove(term_hash(term))
        self._lists[is_name].add(term_hash(term))
