from tools.spelling.edits import learn_rules
from tools.spelling.mining import mine_typos


def test_mines_only_unknown_words_with_one_clear_fix():
    shares = {"about": 1e-3, "hand": 1e-4, "band": 1e-4, "cool": 1e-4, "abacus": 1e-8}
    written = ["about", "aboyt", "qand", "coool", "abacud", "zzyzx"]
    assert mine_typos(written, shares, shares, learn_rules([])) == [("aboyt", "about")]
