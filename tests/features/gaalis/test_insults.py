import pytest

from gb.features.gaalis import insults
from gb.language.tokens import tokenise
from tests.support.group import ASHA, MEERA, RAVI, mentioned


def test_it_is_aimed_by_name_username_or_reply(group):
    group.say("hi", RAVI)
    hello = group.last
    assert mentioned(group.send("/g ravi")) == mentioned(group.send("/gaali @RAVI_K")) == [RAVI.id]
    assert mentioned(group.send("/g", to=hello)) == [RAVI.id]
    assert group.say("/g mera boss").startswith("mera boss, ")


@pytest.mark.parametrize("name", ["GB", "@gb_bot", "gb bhai", "isko", ""])
def test_aimed_at_gb_it_comes_back(group, name):
    group.say("/help")
    assert mentioned(group.send(f"/g {name}", RAVI, to=group.gb_last)) == [RAVI.id]


def test_chup_protects_a_member(group):
    group.say("/chup", RAVI)
    command = group.last
    for text in ("/g Ravi", "/g ravi bhai", "/g Ravi's"):
        assert "/chup" in group.say(text)
    for text in ("/g", "/g isko", "/g yeh wala banda"):
        assert "/chup" in group.say(text, to=command)
    assert "sirf apne liye" in group.say("/chup Ravi")
    group.say("/chup", RAVI)
    assert mentioned(group.send("/g Ravi")) == [RAVI.id]


def test_no_quick_repeats_and_nothing_harsh_by_default(group):
    said = [group.say("/g").lower().rstrip("!") for _ in range(150)]
    assert all(len(set(said[at : at + 10])) == 10 for at in range(140))
    assert not {"madarchod", "behenchod", "motherfucker"} & set(said)
    group.chat.configure(severity=3)
    assert "Madarchod!" in {group.say("/g") for _ in range(200)}


def test_the_sentence_agrees_with_its_target(group):
    def words(command):
        return {token.word for _ in range(120) for token in tokenise(group.say(command))}

    group.say("hi", MEERA)
    assert not words("/g Meera") & {"gadha", "gadhi", "rahega", "rahegi"}
    group.say("/gender ladki", MEERA)
    said = words("/g Meera")
    assert "gadhi" in said and not said & {"gadha", "kameena", "rahega"}
    assert "tu" not in words("/g Meera aur Asha")


def test_a_group_adds_and_removes_its_own(group, other):
    group.say("/g add Sadi hui bhindi")
    group.say("/g del idiot")
    said = {group.say("/g") for _ in range(100)}
    assert "Sadi hui bhindi!" in said and "Idiot!" not in said
    assert "Sadi hui bhindi!" not in {other.say("/g") for _ in range(60)}
    group.say("/g del sadi hui bhindi", ASHA)
    assert "koi gaali nahi" in group.say("/g list")


def test_slurs_are_neither_shipped_nor_accepted(group, engine):
    assert "nahi chalegi" in group.say("/g add faggot")
    shipped = [insult.text for gender in "mf" for insult in insults._built_in(3, gender)]
    assert [text for text in shipped if engine.gaali.has_slur(text, tokenise(text))] == []


def test_a_bare_add_asks_and_both_changes_can_be_undone(group):
    assert "Kaun si gaali" in group.say("/g add")
    assert group.say("sadi hui bhindi") == "Seekh li: sadi hui bhindi"
    group.say("/g del sadi hui bhindi")
    group.say("GB undo")
    assert "sadi hui bhindi" in group.say("/g list")
    group.say("GB undo")
    assert "koi gaali nahi" in group.say("/g list")


@pytest.mark.parametrize(
    ("said", "targets"),
    [
        ("meri taraf se Ravi ko gaali de", [RAVI.id]),
        ("mujhe gaali de", [ASHA.id]),
        ("mere boss ko gaali de", []),
    ],
)
def test_the_speaker_is_the_target_only_when_meant(group, said, targets):
    group.say("hi", RAVI)
    assert mentioned(group.send(f"GB {said}")) == targets
