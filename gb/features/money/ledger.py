"""The ledger's queries. A party is a member's key, or minus the account of one who was forgotten."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from gb.features.money.shares import Term, apportion, pair_up
from gb.store.chats import ChatTable

#: The kinds of entry in which money leaves or reaches the group, rather than moving within it.
SPENDING = ("expense", "refund")
_PARTY = "(SELECT coalesce(member, -key) FROM ledger_accounts WHERE key = {})"
_PAYER, _SHARER = _PARTY.format("coalesce(s.payer, e.payer)"), _PARTY.format("account")
_SELECT = """SELECT key, number, time, kind, author, what, removed, message, circle, day, month, repeats
    FROM ledger_entries WHERE chat = ?"""
_SHARES = "ledger_entries AS e JOIN ledger_shares AS s ON s.entry = e.key WHERE e.chat = ?"
#: The shares that make up the balances: of one circle, or with 0 of all.
_OWED = f"{_SHARES} AND NOT removed AND kind != 'monthly' AND ? IN (0, circle)"


def month_of(day: date) -> int:
    """A number for each month, one more than the last's."""
    return 12 * day.year + day.month


class Entry(NamedTuple):
    """One payment. Its amount is the sum of its shares, which are negative for a refund."""

    key: int
    number: int
    time: int
    kind: str
    author: int | None
    what: str = ""
    removed: bool = False
    message: int | None = None
    circle: int | None = None
    #: Of a monthly bill: its day, and the last month in which it was offered.
    day: int = 0
    month: int = 0
    #: The key of the monthly bill whose `month` this pays.
    repeats: int | None = None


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
        return self.rewrite(Entry(key, number, int(now), kind, author), paid, terms)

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

    def update(self, entry: Entry, **columns: Any) -> Entry:
        """Set some of its fields. The words in `what` are erased with `message`."""
        for name, value in columns.items():
            self.db.execute(f"UPDATE ledger_entries SET {name} = ? WHERE key = ?", (value, entry.key))
        return entry._replace(**columns)

    def monthly(self) -> list[Entry]:
        return self.db.all(Entry, f"{_SELECT} AND kind = 'monthly' AND NOT removed ORDER BY key", self.chat)

    def is_recorded(self, bill_key: int, month: int) -> bool:
        """Whether an entry pays that month of a monthly bill."""
        sql = "SELECT 1 FROM ledger_entries WHERE repeats = ? AND month = ? AND NOT removed"
        return bool(self.db.value(sql, bill_key, month))

    def last_number(self) -> int:
        return int(self.db.value("SELECT max(number) FROM ledger_entries WHERE chat = ?", self.chat) or 0)

    def get(self, number: int) -> Entry | None:
        return self.db.one(Entry, f"{_SELECT} AND number = ?", self.chat, number)

    def entries(self, since: float = 0) -> list[Entry]:
        """The entries since a time that have not been removed, newest first."""
        sql = f"{_SELECT} AND NOT removed AND time >= ? ORDER BY number DESC"
        return self.db.all(Entry, sql, self.chat, since)

    def spending(self, circle: int = 0) -> Counter[int]:
        """What each party has paid for expenses, less refunds: in one circle, or with 0 in all."""
        entries = [e for e in self.entries() if e.kind in SPENDING and circle in (0, e.circle)]
        return self.totals(entries)[0]

    def _sums(self, party: str, entry: Entry) -> dict[int, int]:
        sql = f"SELECT {party}, abs(sum(paise)) FROM {_SHARES} AND e.key = ? GROUP BY 1 ORDER BY min(s.rowid)"
        return dict(self.db.execute(sql, (self.chat, entry.key)))

    def paid(self, entry: Entry) -> dict[int, int]:
        return self._sums(_PAYER, entry)

    def shares(self, entry: Entry) -> dict[int, int]:
        return self._sums(_SHARER, entry)

    def amounts(self, entry: Entry) -> tuple[dict[int, int], dict[int, int]]:
        """What each payer paid, and what each sharer bears."""
        return self.paid(entry), self.shares(entry)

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

    def billed_twice(self) -> list[Entry]:
        """The equal splits in which one member has two shares, from two names that are now linked."""
        doubled = f"""SELECT e.key FROM {_SHARES} AND kind = 'expense' AND NOT removed GROUP BY e.key
            HAVING max(paise) - min(paise) <= 1 AND count(DISTINCT {_SHARER}) < count(DISTINCT account)"""
        return self.db.all(Entry, f"{_SELECT} AND key IN ({doubled})", self.chat, self.chat)

    def balances(self, circle: int = 0) -> dict[int, int]:
        """Each party's balance in paise, positive if they are owed. The balances add up to zero."""
        sql = f"""SELECT {_PAYER}, {_SHARER}, sum(paise) FROM {_OWED}
            GROUP BY coalesce(s.payer, e.payer), account"""
        balances: Counter[int] = Counter()
        for payer, sharer, paise in self.db.execute(sql, (self.chat, circle)):
            balances[payer] += paise
            balances[sharer] -= paise
        return {party: paise for party, paise in balances.items() if paise}

    def totals(self, entries: Sequence[Entry]) -> tuple[Counter[int], Counter[int]]:
        """What each party paid in these entries, and what each bears. A refund counts against both."""
        sql = f"""SELECT {_PAYER}, {_SHARER}, sum(paise)
            FROM json_each(?) AS chosen CROSS JOIN {_SHARES} AND e.key = chosen.value GROUP BY 1, 2"""
        paid, borne = Counter[int](), Counter[int]()
        for payer, sharer, paise in self.db.execute(sql, (json.dumps([e.key for e in entries]), self.chat)):
            paid[payer] += paise
            borne[sharer] += paise
        return paid, borne

    def parts_of(self, party: int, circle: int) -> list[tuple[int, int, int]]:
        """For each entry that a party is in, newest first: its number, what they paid and what they bear."""
        sql = f"""SELECT number, sum(paise * ({_PAYER} = ?)) AS paid, sum(paise * ({_SHARER} = ?)) AS borne
            FROM {_OWED} GROUP BY e.key HAVING paid OR borne ORDER BY number DESC"""
        return self.db.execute(sql, (party, party, self.chat, circle)).fetchall()

    def place_of(self, party: int) -> int:
        """A forgotten party's number among the chat's accounts."""
        sql = "SELECT count(*) FROM ledger_accounts WHERE chat = ? AND key <= ?"
        return int(self.db.value(sql, self.chat, -party))
