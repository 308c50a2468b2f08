"""What members can ask of the ledger."""

from typing import Annotated, Literal

from gb.core.requests import DOER, Caution, Request, Wording
from gb.values.circles import CircleKey
from gb.values.numbers import Amount
from gb.values.people import People
from gb.values.times.periods import Period
from gb.values.times.when import When


class Pay(Request, intent="expense", label="Hisaab mein likho", caution=Caution.COSTLY):
    """Record that some members paid for others.

    Every kind comes to that form. In a transfer the receiver is the sharer; a debt is the payment that
    would have caused it; and in a refund the payer is whoever got the money back. A monthly one is only
    kept, to be offered on its day.
    """

    kind: Literal["expense", "transfer", "debt", "refund", "monthly"] = "expense"
    #: They share equally whatever the holders' shares leave.
    sharers: People = People()
    #: The same, along with the payers: `Ravi ke saath`.
    companions: People = People()
    payers: Annotated[tuple[People, ...], DOER] = ()
    #: What each payer paid, in the same order. One payer's amounts are added up.
    amounts: tuple[Amount, ...] = ()
    total: Amount | None = None
    #: How many were bought, for each amount that is a price.
    quantities: tuple[int, ...] = ()
    discount: Amount | None = None
    #: The part of the bill that is split equally among people who have shares of their own.
    fee: Amount | None = None
    #: Each has the share at the same place.
    holders: tuple[People, ...] = ()
    shares: tuple[Amount, ...] = ()
    #: It was to be split, so with nobody named it is everyone's.
    split: bool = False
    #: A verb says that it was paid, so with no payer named it was the speaker.
    paid: bool = False
    what: str = ""
    #: The day of the month on which a monthly one falls.
    day: When | None = None
    #: The circle or trip that it belongs to.
    circle: CircleKey = CircleKey(0)
    #: The member has said that it is not the entry which it looks like.
    is_another: bool = False
    #: The number of the entry to change.
    key: int = 0

    def stands_alone(self) -> bool:
        has_people = self.sharers or self.companions or self.holders or self.kind in ("transfer", "debt")
        # With no verb, `Meera 400` is a share of the payment before it.
        has_verb = self.paid or self.split or self.kind == "debt"
        return bool((self.amounts or self.total) and has_people and has_verb)


class ShowBalances(Request, intent="balances", label="Hisaab dikhao", answers_posts=True):
    """Show what these members owe and are owed; with nobody named, everyone."""

    whose: Literal["all", "member", "mine"] = "all"
    who: People = People()
    circle: CircleKey = CircleKey(0)


class Settle(Request, intent="settle", label="Hisaab barabar karo", caution=Caution.COSTLY):
    """Record that what was owed between these members has been paid in full."""

    who: People = People()
    circle: CircleKey = CircleKey(0)
    #: The member has confirmed it, which is needed if it settles others' debts too.
    is_confirmed: bool = False
    #: The paise that they were shown, since more may be owed by the time that they confirm.
    shown: int = 0
    #: Only checked for a word such as `aadhe`, which says that it was not paid in full.
    words: Wording = Wording("")


class Nudge(Request, intent="nudge", label="Paise yaad dilao", caution=Caution.COSTLY):
    """Ping those who owe: these members, or whoever does."""

    who: People = People()
    circle: CircleKey = CircleKey(0)


class AskLedger(Request, intent="ledger", label="Hisaab mein dekho"):
    """Say what `subject` has cost, whether someone has paid, or why they owe what they do."""

    wanted: Literal["total", "paid", "why"] = "total"
    subject: str = ""
    who: People = People()
    period: Period = Period("")
    circle: CircleKey = CircleKey(0)
    #: For the chat's history, if the ledger has nothing.
    question: Wording = Wording("")


class SendSpreadsheet(Request, intent="spreadsheet", label="Hisaab ki CSV bhejo"):
    """Send the ledger as a CSV file."""


class RecordMonth(Request, button="monthly"):
    """Record one month's payment of the monthly bill with this number."""

    number: int = 0
    month: int = 0


class ListEntries(Request, intent="entries", label="Saare kharche dikhao", button="entries"):
    """Show a page of the entries, newest first."""

    page: str = ""


class RemoveEntry(Request, button="entry", caution=Caution.COSTLY):
    """Remove an entry, or put it back."""

    number: int = 0
    removed: bool = True
    #: The entry's, if known, since after /erasechat or a restore its number goes to another.
    time: int = 0


class RecordTransfer(Request, button="settled"):
    """Record one of the transfers that would settle the ledger."""

    debtor: int = 0
    creditor: int = 0
    paise: int = 0


class SplitAgain(Request, button="resplit"):
    """Split a bill again that had counted someone under two names."""

    number: int = 0
