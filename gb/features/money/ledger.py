"""The ledger's queries. A party is a member's key, or minus the account of one who was forgotten."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from gb.features.money.shares import Term, apportion, pair_up
from gb.store.chats import ChatTable

_PARTY = "(SELECT coalesce(member, -key) FROM ledger_accounts WHERE key = {})"
_PAYER, _SHARER = _PARTY.format("coalesce(s.payer, e.payer)"), _PARTY.format("account")
_SELECT = "SELECT key, number, time, kind, author, what, removed FROM ledger_entries WHERE chat = ?"
_SHARES = "ledger_entries AS e JOIN ledger_shares AS s ON s.entry = e.key WHERE e.chat = ?"


class Entry(NamedTuple):
    """One payment. Its amount is the sum of its shares, which are negative for a refund."""

    key: int
    number: int
    time: int
    kind: str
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
        self, kind: str, paid: Mapping[int, int], terms: Mapping[int, Term], author: int, now: float
    ) -> Entry:
        number = self.last_number() + 1
        key = self.db.insert(
            "INSERT INTO ledger_entries (chat, number, time, kind, payer, author, what) "
            "VALUES (?, ?, ?, ?, ?, ?, '')",
            *(self.chat, number, int(now), kind, self._account(next(iter(paid)), now), author),
        )
        return self.rewrite(Entry(key, number, int(now), kind, author, "", False), paid, terms)

    def rewrite(self, entry: Entry, paid: Mapping[int, int], terms: Mapping[int, Term]) -> Entry:
        """Give an entry its kind, payers and shares."""
        accounts = {party: self._account(party, entry.time) for party in (*paid, *terms)}
        stored = json.dumps([(accounts[party], *term) for party, term in terms.items()])
        sql = "UPDATE ledger_entries SET kind = ?, payer = ?, terms = ? WHERE key = ?"
        self.db.execute(sql, (entry.kind, accounts[next(iter(paid))], stored, entry.key))
        self.db.execute("DELETE FROM ledger_shares WHERE entry = ?", (entry.key,))
        sign = -1 if entry.kind == "refund" else 1
        parts = pair_up(paid, apportion(sum(paid.values()), terms))
        rows = [
            (entry.key, accounts[sharer], sign * paise, accounts[payer]) for payer, sharer, paise in parts
        ]
        self.db.executemany("INSERT INTO ledger_shares VALUES (?, ?, ?, ?)", rows)
        return entry

    def describe(self, entry: Entry, what: str, message: int | None) -> Entry:
        """Say what it was for. The words are erased with `message`."""
        self.db.execute(
            "UPDATE ledger_entries SET what = ?, message = ? WHERE key = ?", (what, message, entry.key)
        )
        return entry._replace(what=what)

    def last_number(self) -> int:
        return int(self.db.value("SELECT max(number) FROM ledger_entries WHERE chat = ?", self.chat) or 0)

    def get(self, number: int) -> Entry | None:
        return self.db.one(Entry, f"{_SELECT} AND number = ?", self.chat, number)

    def entries(self) -> list[Entry]:
        """Newest first."""
        return self.db.all(Entry, f"{_SELECT} AND NOT removed ORDER BY number DESC", self.chat)

    def _sums(self, party: str, entry: Entry) -> dict[int, int]:
        sql = f"SELECT {party}, abs(sum(paise)) FROM {_SHARES} AND e.key = ? GROUP BY 1 ORDER BY min(s.rowid)"
        return dict(self.db.execute(sql, (self.chat, entry.key)))

    def paid(self, entry: Entry) -> dict[int, int]:
        return self._sums(_PAYER, entry)

    def shares(self, entry: Entry) -> dict[int, int]:
        return self._sums(_SHARER, entry)

    def terms(self, entry: Entry) -> dict[int, Term]:
        """How it was split. An entry with no stored terms is equal if its shares are, and else fixed."""
        sql = f"""SELECT {_PARTY.format("json_extract(t.value, '$[0]')")}, sum(json_extract(t.value, '$[1]')),
                sum(json_extract(t.value, '$[2]'))
            FROM ledger_entries AS e, json_each(e.terms) AS t WHERE e.key = ?
            GROUP BY 1 ORDER BY min(t.key)"""
        if rows := self.db.execute(sql, (entry.key,)).fetchall():
            return {party: Term(fixed, weight) for party, fixed, weight in rows}
        shares = self.shares(entry)
        is_equal = max(shares.values()) - min(shares.values()) <= 1
        return {party: Term(0, 100) if is_equal else Term(paise) for party, paise in shares.items()}

    def set_removed(self, entry: Entry, removed: bool) -> None:
        self.db.execute("UPDATE ledger_entries SET removed = ? WHERE key = ?", (removed, entry.key))

    def billed_twice(self) -> list[Entry]:
        """The equal splits in which one member has two shares, from two names that are now linked."""
        doubled = f"""SELECT e.key FROM {_SHARES} AND kind = 'expense' AND NOT removed GROUP BY e.key
            HAVING max(paise) - min(paise) <= 1 AND count(DISTINCT {_SHARER}) < count(DISTINCT account)"""
        return self.db.all(Entry, f"{_SELECT} AND key IN ({doubled})", self.chat, self.chat)

    def balances(self) -> dict[int, int]:
        """Positive for a party that is owed. They add up to nothing."""
        sql = f"""SELECT {_PAYER}, {_SHARER}, sum(paise) FROM {_SHARES} AND NOT removed
            GROUP BY coalesce(s.payer, e.payer), account"""
        balances: Counter[int] = Counter()
        for payer, sharer, paise in self.db.execute(sql, (self.chat,)):
            balances[payer] += paise
            balances[sharer] -= paise
        return {party: paise for party, paise in balances.items() if paise}

    def spent(self) -> dict[int, int]:
        """What each party paid for expenses, less refunds, largest first."""
        sql = f"""SELECT {_PAYER}, sum(paise) FROM {_SHARES} AND NOT removed AND kind IN ('expense', 'refund')
            GROUP BY 1 ORDER BY 2 DESC"""
        return dict(self.db.execute(sql, (self.chat,)))

    def place_of(self, party: int) -> int:
        """A forgotten party's number among the chat's accounts."""
        sql = "SELECT count(*) FROM ledger_accounts WHERE chat = ? AND key <= ?"
        return int(self.db.value(sql, self.chat, -party))
