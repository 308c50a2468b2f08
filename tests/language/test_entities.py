import random

import pytest

from gb.language.entities import find_entities
from gb.language.tokens import tokenise


def names(text):
    return [(text[start:end], kind) for start, end, kind in find_entities(text, tokenise(text))]


@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("😂 Ravi bol raha tha Goa sasta padega", [("Ravi", "person"), ("Goa", "place")]),
        ("kal Navi Mumbai jaana padega", [("Navi Mumbai", "place")]),
        ("aaj Zomato pe offer hai", [("Zomato", "org")]),
        ("Chinmayi ne bola Palolem chalte hain", [("Chinmayi", "person"), ("Palolem", "place")]),
        ("this is Priya's idea", [("Priya", "person")]),
    ],
)
def test_finds_names_in_any_case(text, wanted, case):
    assert names(case(text)) == [(case(name), kind) for name, kind in wanted]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "😂",
        "arey yaar kya hua",
        "Arey sun na",
        "aap kaise ho",
        "kal office mein milte hain",
        "@ravi #goa `delhi`",
    ],
)
def test_everyday_words_handles_and_code_are_not_names(text):
    assert names(text) == []


def test_names_are_in_order_apart_and_on_one_line():
    draw = random.Random(0)
    pieces = ["Rahul", "Gandhi", "new", "delhi", "ne", "\n", ",", "😂", "नहीं", "İ", "@amit", "3", "x's"]
    for _ in range(200):
        text = " ".join(draw.choices(pieces, k=8))
        at = 0
        for start, end, _ in find_entities(text, tokenise(text)):
            assert at <= start < end <= len(text)
            assert not {"\n", "@"} & set(text[start:end])
            at = end
