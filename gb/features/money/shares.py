"""Divides an amount, and finds the transfers that settle balances. All in whole paise."""

from collections.abc import Mapping
from typing import NamedTuple


class Term(NamedTuple):
    """One person's part of a bill: a fixed amount, and a weight in whatever the fixed amounts leave."""

    fixed: int = 0
    weight: int = 0


class Transfer(NamedTuple):
    """A payment that would settle part of the accounts."""

    debtor: int
    creditor: int
    paise: int


def divide(paise: int, weights: Mapping[int, int]) -> dict[int, int]:
    """Split an amount by weight, exactly. The first people bear the paise that are left over."""
    whole = sum(weights.values())
    shares = {person: paise * weight // whole for person, weight in weights.items() if weight}
    for person in list(shares)[: paise - sum(shares.values())]:
        shares[person] += 1
    return shares


def apportion(total: int, terms: Mapping[int, Term]) -> dict[int, int]:
    """Each person's share of a total. Someone must have a weight, unless the fixed amounts make it up."""
    left = total - sum(term.fixed for term in terms.values())
    rest = divide(left, {person: term.weight for person, term in terms.items()}) if left else {}
    return {person: paise for person, term in terms.items() if (paise := term.fixed + rest.get(person, 0))}


def pair_up(paid: Mapping[int, int], shares: Mapping[int, int]) -> list[tuple[int, int, int]]:
    """Cut the shares into (payer, sharer, paise), so that each payer's parts come to what they paid."""
    left, parts = dict(paid), []
    for sharer, share in shares.items():
        for payer in left:
            if part := min(share, left[payer]):
                parts.append((payer, sharer, part))
                left[payer] -= part
                share -= part
    return parts


def in_whole_rupees(balances: Mapping[int, int]) -> dict[int, int]:
    """Round balances, still in paise, so that they add up to nothing. Under a rupee counts as settled."""
    debts = {person: (50 - paise) // 100 for person, paise in balances.items() if paise <= -100}
    credits = {person: paise for person, paise in balances.items() if paise >= 100}
    if not debts or not credits:
        return {}
    # The creditors bear the rounding, so that one debtor's paying changes no other's debt.
    owed = divide(sum(debts.values()), dict(sorted(credits.items(), key=lambda pair: -(pair[1] % 100))))
    rupees = owed | {person: -debt for person, debt in debts.items()}
    return {person: 100 * amount for person, amount in rupees.items() if amount}


def settle(balances: Mapping[int, int]) -> list[Transfer]:
    """Return transfers that clear all balances, fewer than there are people. A balance owed is positive."""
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
