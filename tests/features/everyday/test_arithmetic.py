import pytest

from gb.features.everyday.arithmetic import solve


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("15 * 4 kitna hota hai", "15 × 4 = 60"),
        ("2+2*3", "2 + 2 × 3 = 8"),
        ("(1.5k - 300)/4", "(1,500 - 300) / 4 = 300"),
        ("100 divided by 3", "100 / 3 ≈ 33.333333"),
        ("4500 ka 18%", "4,500 ka 18% = 810 (jod ke 5,310, ghata ke 3,690)"),
        ("45 out of 60 kitna percent", "60 mein se 45 = 75%"),
        ("36000 ko 6 me split kr", "36,000 / 6 = 6,000"),
        ("900 ko 3 me baat de", "900 / 3 = 300"),
        ("ek baat bata 2+2", "2 + 2 = 4"),
        ("split 900 into 4", "900 / 4 = 225"),
        ("subtract 5 from 12", "12 - 5 = 7"),
        ("square root of 144", "√144 = 12"),
        ("1100 ko gyarah log me baant", "1,100 / 11 = 100"),
        ("dedh hazar + ₹250 jod do", "1,500 + 250 = 1,750"),
        ("9^9^9^9", None),
        ("2 3 4", None),
        ("500 + 200 ka half", None),
    ],
)
def test_sums(text, answer):
    assert solve(text) == answer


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


@pytest.mark.parametrize(
    ("text", "answer"),
    [("320 each 6 tickets total batao", "320 × 6 = 1,920"), ("450 per head 7 log batao", "450 × 7 = 3,150")],
)
def test_batao_does_not_ask_for_a_share(text, answer):
    assert solve(text) == answer
