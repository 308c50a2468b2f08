"""The table of phrases for the reader of items."""

import pytest

from gb.values.items import read_items


@pytest.mark.parametrize(
    ("phrase", "items"),
    [
        ("doodh, ande aur bread", ["doodh", "ande", "bread"]),
        ("doodh ande bread", ["doodh", "ande", "bread"]),
        ("aloo chips", ["aloo chips"]),
        ("atta chawal tel", ["atta", "chawal", "tel"]),
        ("2 kg atta", ["2 kg atta"]),
        ("Goa ya Manali or Coorg?", ["Goa", "Manali", "Coorg"]),
        ("chole aur bhature ya dosa", ["chole aur bhature", "dosa"]),
        ("6pm/7pm", ["6pm", "7pm"]),
        ("1. goa 2. manali", ["goa", "manali"]),
        ("2 kg aloo 1 kg pyaz", ["2 kg aloo", "1 kg pyaz"]),
        ("beer 12 soda 4", ["beer 12", "soda 4"]),
        ("mon tue wed", ["mon", "tue", "wed"]),
        ("7 8 or 9", ["7", "8", "9"]),
        ("doodh garam karna", ["doodh garam karna"]),
        ("pizza/dosa", ["pizza", "dosa"]),
        ("1,200 ya 5/6", ["1,200", "5/6"]),
        ("“Old Delhi” “Hauz Khas”", ["Old Delhi", "Hauz Khas"]),
        ('"salt and pepper", oil', ["salt and pepper", "oil"]),
        ("Sat, 7pm | Sun, 9am", ["Sat, 7pm", "Sun, 9am"]),
        ("1. Goa, north\n2. Manali", ["Goa, north", "Manali"]),
        ("chai, Chai", ["chai"]),
    ],
)
def test_a_phrase(phrase, items):
    assert read_items(phrase) == items
