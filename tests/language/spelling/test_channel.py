import math

import pytest

from gb.language.sounds import english_sound
from gb.language.spelling import edits_between
from gb.language.spelling.channel import cost, slip_cost
from tools.spelling.edits import learn_rules


@pytest.mark.parametrize(
    ("typo", "fix", "edits"),
    [
        ("recieve", "receive", ("ei>ie",)),
        ("Adres", "address", ("d>", "s>")),
        ("usje", "uske", ("k>j",)),
        ("fone", "phone", ("ph>f",)),
        ("cant", "can't", ("'>",)),
        ("same", "same", ()),
    ],
)
def test_edits_between(typo, fix, edits):
    assert edits_between(typo, fix) == edits


def test_cost_takes_the_cheapest_rules_within_the_limit():
    rules = {"p": {"f": 5.0}, "h": {"": 4.0}, "ph": {"f": 3.0}, "e$": {"$": 2.5}}
    assert cost(rules, "phone", "phone") == 0
    assert cost(rules, "fon", "phone") == 5.5
    assert cost(rules, "fon", "phone", limit=5) == math.inf
    assert cost(rules, "zone", "phone") == math.inf


def test_learning_makes_a_seen_edit_cheap_in_other_words():
    before, after = learn_rules([]), learn_rules([("foto", "photo"), ("graf", "graph")] * 5)
    assert cost(after, "fase", "phase") < 3 < 10 < cost(before, "fase", "phase")


def test_a_neighbouring_key_costs_less_than_a_far_one():
    rules = learn_rules([])
    assert cost(rules, "usje", "uske") + 3 < cost(rules, "usqe", "uske")


def test_sounds_tell_words_apart():
    assert english_sound("reciet") == english_sound("receipt") != english_sound("recent")


@pytest.mark.parametrize(
    ("typo", "fix", "price"),
    [("adress", "address", 2.5), ("teh", "the", 3.0), ("phon", "phone", 2.5), ("hte", "the", 9.0)],
)
def test_the_shortcut_for_one_slip_agrees_with_the_search(typo, fix, price):
    rules = {"d": {"": 6.0}, "add": {"ad": 2.5}, "he": {"eh": 3.0}, "e$": {"$": 2.5}}
    rules |= {"t": {"h": 4.0}, "h": {"t": 5.0}}
    assert slip_cost(rules, typo, fix) == cost(rules, typo, fix) == price
    assert slip_cost(rules, typo, fix, limit=2) == math.inf
