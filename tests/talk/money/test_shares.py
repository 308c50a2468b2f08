from collections import Counter
from random import Random

import pytest

from gb.talk.arithmetic import solve
from gb.talk.money.shares import divide, rupees, settle


def test_shares_add_up_and_differ_by_a_paisa_at_most():
    random = Random(1)
    for _ in range(500):
        paise, people = random.randrange(1, 10**9), range(random.randrange(1, 40))
        shares = [share for _, share in divide(paise, people)]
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


@pytest.mark.parametrize(
    ("paise", "shown"), [(0, "₹0"), (3334, "₹33.34"), (120000, "₹1,200"), (1234567805, "₹1,23,45,678.05")]
)
def test_rupees_are_grouped_the_indian_way(paise, shown):
    assert rupees(paise) == shown


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("2400 chaar logon me", "2,400 / 4 = 600"),
        ("2400 me 10% tip jod ke 4 me baant", "2,640 / 4 = 660"),
        ("jacket 2000 ki hai 25% off", "2,000 - 25% (500) = 1,500"),
        ("1800 aur 600 jod ke teen me", "(1,800 + 600) / 3 = 800"),
        ("450 per head 7 log total kitna", "450 × 7 = 3,150"),
    ],
)
def test_bills(text, ending):
    assert solve(text).endswith(ending)


def test_a_price_for_one_is_not_added_to_the_count():
    assert solve("6 tickets 320 ki ek, total") is None
