from gb.features.banter.lines import shipped
from tests.support.group import MEERA, RAVI, mentioned


def test_a_jibe_at_a_gaali_gets_a_fresh_comeback(group):
    group.say("/g")
    gaali = group.gb_last
    said = {group.say("chup kar", RAVI, to=gaali) for _ in range(5)}
    assert len(said) == 5 and said <= {line.format(name=RAVI.name) for line in shipped("tease", "hush")}


def test_it_takes_a_side_but_not_on_looks_or_against_chup(group):
    group.say("hi", RAVI)
    group.say("hi", MEERA)
    assert "Meera" in group.say("gb Ravi sahi hai ya Meera")
    assert group.say("gb sabse mota kaun hai") in shipped("side", "personal")
    group.say("/chup", RAVI)
    for text in ("gb Ravi kanjoos hai na?", "gb Ravi ko roast kar", "gb Ravi ko gaali de"):
        assert "/chup" in group.say(text)
    assert not any("Ravi" in group.say("gb group me sabse bada kanjoos kaun hai") for _ in range(8))


def test_a_roast_has_true_figures(group):
    group.say("hi", RAVI)
    assert group.say("gb Ravi ko roast kar") in [
        s.format(name=RAVI.name) for s in shipped("roast", "stranger")
    ]
    for _ in range(11):
        group.say("haan theek hai", RAVI)
    assert "12 messages" in group.say("gb Ravi ko roast kar")


def test_wishes_and_gaalis_reach_their_member(group):
    group.say("hi", RAVI)
    hello = group.last
    assert "Ravi" in group.say("gb Ravi ko birthday wish kar")
    assert mentioned(group.send("gb isko gaali de", to=hello)) == [RAVI.id]
    assert mentioned(group.send("gb Ravi ko gaali de")) == [RAVI.id]


def test_g_leans_to_the_gaalis_that_the_chat_uses(group):
    def count():
        return sum("chutiya" in group.say("/g").lower() for _ in range(100))

    before = count()
    group.say("tu chutiya hai", RAVI)
    assert count() > before


def test_an_own_gaali_is_removed_in_words(group):
    group.say("/g add sadi hui bhindi")
    assert "nahi bolunga: sadi hui bhindi" in group.say("gb gaali hata sadi hui bhindi")


def test_a_roast_asks_whom(group):
    group.say("hi", RAVI)
    assert "naam bata" in group.say("gb roast kar")
    assert "Ravi" in group.say("Ravi")
