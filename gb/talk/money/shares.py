"""Dividing an amount, and settling balances. All in whole paise."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Transfer(NamedTuple):
    """A payment that would settle part of the accounts."""

    debtor: int
    creditor: int
    paise: int


def rupees(paise: int) -> str:
    """₹1,50,000 or ₹33.34."""
    whole, cents = divmod(paise, 100)
    digits = str(whole)
    head = [digits[max(0, at - 2) : at] for at in range(len(digits) - 3, 0, -2)]
    return "₹" + ",".join([*reversed(head), digits[-3:]]) + (f".{cents:02}" if cents else "")


def divide(paise: int, people: Sequence[int]) -> list[tuple[int, int]]:
    """The first people bear the paise that are left over."""
    share, over = divmod(paise, len(people))
    return [(person, share + (at < over)) for at, person in enumerate(people)]


def settle(balances: Mapping[int, int]) -> list[Transfer]:
    """Fewer transfers than people. A balance is positive for one who is owed."""
    left = {person: paise for person, paise in sorted(balances.items()) if paise}
    transfers = []
    while left:
        # Equal and opposite balances clear two people with one transfer.
        creditors = {paise: person for person, paise in left.items() if paise > 0}
        debtor = min(
            left, key=lambda person: (left[person] > 0 or -left[person] not in creditors, left[person])
        )
        creditor = creditors.get(-left[debtor], creditors[max(creditors)])
        transfers.append(Transfer(debtor, creditor, paise := min(-left[debtor], left[creditor])))
        left[debtor] += paise
        left[creditor] -= paise
        left = {person: paise for person, paise in left.items() if paise}
    return transfers
