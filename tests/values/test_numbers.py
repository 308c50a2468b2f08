"""The table of phrases for the reader of numbers and amounts."""

import pytest

from gb.values.numbers import Amount, find_amounts, read_amounts, rupees


@pytest.mark.parametrize(
    ("phrase", "value", "unit", "basis"),
    [
        ("500", 500, "", ""),
        ("₹1,200", 1200, "₹", ""),
        ("Rs. 80", 80, "₹", ""),
        ("rs80", 80, "₹", ""),
        ("750/-", 750, "₹", ""),
        ("350 rupaye", 350, "₹", ""),
        ("1,50,000", 150_000, "", ""),
        ("1 200", 1200, "", ""),
        ("33.34", 33.34, "", ""),
        ("५००", 500, "", ""),
        ("2.5k", 2500, "", ""),
        ("20K", 20_000, "", ""),
        ("1.5 lakh", 150_000, "", ""),
        ("₹2 lakh 50 hazar", 250_000, "₹", ""),
        ("2 hazar 500", 2500, "", ""),
        ("dedh sau", 150, "", ""),
        ("dhai hazaar", 2500, "", ""),
        ("sadhe teen sau", 350, "", ""),
        ("sawa lakh", 125_000, "", ""),
        ("paune do hazar", 1750, "", ""),
        ("do sau pachas", 250, "", ""),
        ("hazaar", 1000, "", ""),
        ("पांच सौ रुपये", 500, "₹", ""),
        ("twelve hundred", 1200, "", ""),
        ("two thousand and fifty", 2050, "", ""),
        ("twenty five", 25, "", ""),
        ("chhe", 6, "", ""),
        ("gyarah", 11, "", ""),
        ("40%", 40, "%", ""),
        ("18 percent", 18, "%", ""),
        ("2 hisse", 2, "x", ""),
        ("500/head", 500, "", "each"),
        ("double", 2, "x", ""),
        ("800 baht", 800, "baht", ""),
        ("$20", 20, "dollar", ""),
        ("500 each", 500, "", "each"),
        ("har ek 500", 500, "", "each"),
        ("300 per head", 300, "", "each"),
        ("200-200", 200, "", "each"),
        ("250 250", 250, "", "each"),
        ("200 extra", 200, "", "extra"),
    ],
)
def test_one_amount(phrase, value, unit, basis):
    assert read_amounts(phrase) == [Amount(round(100 * value), unit, basis)]


@pytest.mark.parametrize(
    ("phrase", "weights"), [("2:1:1", [2, 1, 1]), ("60-40", [60, 40]), ("50:50", [50, 50])]
)
def test_a_ratio_is_several_weights(phrase, weights):
    assert read_amounts(phrase) == [Amount(100 * weight, "x") for weight in weights]


@pytest.mark.parametrize("text", ["9876543210", "pnr X7K9", "6E2134", "@ravi_99", "https://example.com/500"])
def test_codes_are_no_numbers(text):
    assert not find_amounts(text)


def test_amounts_are_found_where_they_were_typed():
    text = "cab ke ₹400 aur khane ke 1.2k"
    assert [text[start:end] for start, end, _ in find_amounts(text)] == ["₹400", "1.2k"]


@pytest.mark.parametrize(("paise", "shown"), [(0, "₹0"), (3334, "₹33.34"), (15_000_000, "₹1,50,000")])
def test_rupees_are_grouped_the_indian_way(paise, shown):
    assert rupees(paise) == shown


@pytest.mark.parametrize(
    ("phrase", "part"),
    [("aadha", "1/2"), ("1/3", "1/3"), ("do tihai", "2/3"), ("ek chauthai", "1/4"), ("40%", "2/5")],
)
def test_a_part_of_a_whole_is_exact(phrase, part):
    assert [str(amount.part) for amount in read_amounts(phrase)] == [part]
