"""One chat's shared expenses. A party is a member's key, or minus the account of one who was forgotten."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gb.store.chats import ChatTable

_PARTY = "(SELECT coalesce(member, -key) FROM ledger_accounts WHERE key = {})"
_SELECT = f"""SELECT key, number, time, kind, {_PARTY.format("payer")}, author, what, removed
    FROM ledger_entries WHERE chat = ?"""
_SHARES = "ledger_entries AS e JOIN ledger_shares AS s ON s.entry = e.key WHERE e.chat = ? AND NOT removed"


class Entry(NamedTuple):
    """One payment. Its amount is the sum of its shares."""

    key: int
    number: int
    time: int
    kind: str
    payer: int
    author: int | None
    what: str
    removed: bool


class Ledger(ChatTable):
    """Who paid what for whom."""

    def _account(self, party: int, now: float) -> int:
        if party < 0:
            return -party
        sql = "INSERT INTO ledger_accounts (chat, member, time) VALUES (?, ?, ?)"
        known = self.db.value("SELECT key FROM ledger_accounts WHERE member = ? AND alias ISNULL", party)
        return int(known or self.db.insert(sql, self.chat, party, int(now)))

    def add(
        self,
        kind: str,
        payer: int,
        shares: Sequence[tuple[int, int]],
        *,
        author: int,
        now: float,
        what: str = "",
        message: int | None = None,
    ) -> Entry:
        number = self.last_number() + 1
        key = self.db.insert(
            """INSERT INTO ledger_entries (chat, number, time, kind, payer, author, message, what)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            *(self.chat, number, int(now), kind, self._account(payer, now), author, message, what),
        )
        entry = Entry(key, number, int(now), kind, payer, author, what, False)
        self.set_shares(entry, shares)
        return entry

    def last_number(self) -> int:
        return int(self.db.value("SELECT max(number) FROM ledger_entries WHERE chat = ?", self.chat) or 0)

    def get(self, number: int) -> Entry | None:
        return self.db.one(Entry, f"{_SELECT} AND number = ?", self.chat, number)

    def entries(self) -> list[Entry]:
        """Newest first."""
        return self.db.all(Entry, f"{_SELECT} AND NOT removed ORDER BY number DESC", self.chat)

    def shares(self, entry: Entry) -> list[tuple[int, int]]:
        sql = f"""SELECT {_PARTY.format("account")}, sum(paise) FROM ledger_shares WHERE entry = ?
            GROUP BY 1 ORDER BY min(rowid)"""
        return self.db.execute(sql, (entry.key,)).fetchall()

    def set_removed(self, entry: Entry, removed: bool) -> None:
        self.db.execute("UPDATE ledger_entries SET removed = ? WHERE key = ?", (removed, entry.key))

    def billed_twice(self) -> list[Entry]:
        """The equal splits in which one member has two shares, from two names that are now linked."""
        doubled = f"""SELECT e.key FROM {_SHARES} AND kind = 'expense' GROUP BY e.key
            HAVING max(paise) - min(paise) <= 1 AND count(DISTINCT {_PARTY.format("account")}) < count(*)"""
        return self.db.all(Entry, f"{_SELECT} AND key IN ({doubled})", self.chat, self.chat)

    def set_shares(self, entry: Entry, shares: Sequence[tuple[int, int]]) -> None:
        self.db.execute("DELETE FROM ledger_shares WHERE entry = ?", (entry.key,))
        rows = [(entry.key, self._account(party, entry.time), paise) for party, paise in shares]
        self.db.executemany("INSERT INTO ledger_shares VALUES (?, ?, ?)", rows)

    def balances(self) -> dict[int, int]:
        """Positive for a party that is owed. They add up to nothing."""
        sql = f"""SELECT {_PARTY.format("payer")}, {_PARTY.format("account")}, sum(paise) FROM {_SHARES}
            GROUP BY payer, account"""
        balances: Counter[int] = Counter()
        for payer, bearer, paise in self.db.execute(sql, (self.chat,)):
            balances[payer] += paise
            balances[bearer] -= paise
        return {party: paise for party, paise in balances.items() if paise}

    def spent(self) -> dict[int, int]:
        """What each party paid for expenses, largest first."""
        sql = f"""SELECT {_PARTY.format("payer")}, sum(paise) FROM {_SHARES} AND kind = 'expense'
            GROUP BY 1 ORDER BY 2 DESC"""
        return dict(self.db.execute(sql, (self.chat,)))

    def place_of(self, party: int) -> int:
        """A forgotten party's number among the chat's accounts."""
        sql = "SELECT count(*) FROM ledger_accounts WHERE chat = ? AND key <= ?"
        return int(self.db.value(sql, self.chat, -party))
