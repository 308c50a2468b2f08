from collections import Counter
from random import Random

import pytest

from gb.features.money.shares import divide, in_whole_rupees, settle
from gb.values.numbers import rupees


def test_shares_add_up_and_differ_by_a_paisa_at_most():
    random = Random(1)
    for _ in range(500):
        paise, people = random.randrange(1, 10**9), range(random.randrange(1, 40))
        shares = divide(paise, dict.fromkeys(people, 1)).values()
        assert sum(shares) == paise
        assert max(shares) - min(shares) <= 1


def test_fewer_transfers_than_people_settle_everything():
    random = Random(2)
    for _ in range(500):
        balances = Counter({n: random.randrange(-5, 6) * 100 for n in range(random.randrange(1, 12))})
        balances[99] = -balances.total()
        transfers = settle(balances)
        assert len(transfers) < len(balances)
        for debtor, creditor, paise in transfers:
            assert paise > 0
            balances[debtor] += paise
            balances[creditor] -= paise
        assert not any(balances.values())


def test_paying_the_rounded_transfers_leaves_nobody_a_debt():
    random = Random(3)
    for _ in range(500):
        balances = Counter({n: -random.randrange(100, 10**6) for n in range(random.randrange(1, 9))})
        balances[99] = -balances.total()
        rounded = in_whole_rupees(balances)
        assert sum(rounded.values()) == 0 and not any(paise % 100 for paise in rounded.values())
        for debtor, creditor, paise in settle(rounded):
            balances[debtor] += paise
            balances[creditor] -= paise
        assert not in_whole_rupees(balances)


@pytest.mark.parametrize(
    ("paise", "shown"), [(0, "₹0"), (3334, "₹33.34"), (120000, "₹1,200"), (1234567805, "₹1,23,45,678.05")]
)
def test_rupees_are_grouped_the_indian_way(paise, shown):
    assert rupees(paise) == shown
