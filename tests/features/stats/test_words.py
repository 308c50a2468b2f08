import pytest

from gb.messages import Mention, Person
from gb.store.members import Members, Nickname
from tests.support.group import ASHA, MEERA, RAVI


@pytest.fixture
def drawn(world):
    return lambda: world.subprocesses.figures[-1]


def test_the_crown_names_the_right_rahul(group, drawn):
    group.say("shit", Person(11, "Rahul"))
    group.say("shit " * 9, Person(12, "Rahul"))
    for command in ("/a", "/stats gaali"):
        [reply] = group.send(command)
        assert Mention("Rahul (2)", 12) in reply.parts
    assert drawn().rows[0] == ("Rahul (2)", 9)


def test_an_emojis_variants_count_as_one(group, drawn):
    for _ in range(2):
        group.say("❤ ❤️❤️ 👍🏽 👍 🇮🇳")
    group.say("/stats emoji")
    assert drawn().rows == [("❤️", 6), ("👍", 4), ("🇮🇳", 2)]


def test_a_cloud_has_no_names_gaalis_or_stop_words(world, group, drawn):
    for person in (RAVI, MEERA, Person(11, "Madhusudan"), Person(12, "Madhurima"), Person(13, "Chaitanya")):
        group.say("hi", person)
    members = Members(group.chat)
    with world.db.transaction():
        members.add_nickname(Nickname("Topper", members.by_user_id(RAVI.id).key, None), world.now)
    group.say("ravi raviii kumar meera's मीरा madhu topper")
    group.say("chutiya chutiyaaa bsdk fuck चूतिया")
    group.say("nehi nhii kerna")
    for _ in range(2):
        group.say("chai naan kaam momos paneer")
    group.say("/stats cloud")
    assert set(drawn().counts) == {"chai", "naan", "kaam", "momos", "paneer"}


def test_spellings_of_one_word_are_merged_and_english_words_are_not(group, drawn):
    group.say("biryani biryani biriyani biryaniii बिरयानी shaadi shaadi shadi party party partyyy feet fit")
    group.say("/stats cloud")
    assert drawn().counts == {"biryani": 5, "shaadi": 3, "party": 3, "feet": 1, "fit": 1}


def test_wrapped_leaves_out_grief_and_illness(world, group, drawn):
    for text in ("dadi hospital mein hai", "dadi ka dialysis hai", "dadi guzar gayi", "om shanti"):
        group.say(text, RAVI)
    for text in ("biryani party", "cricket aur biryani", "cricket chalein"):
        world.now += 86400
        group.say(text, MEERA)
    group.say("/wrapped")
    card, *others = world.subprocesses.figures
    shown = {*card.words, *(word for figure in others for word in getattr(figure, "counts", ()))}
    assert {"biryani", "cricket"} <= shown
    assert shown.isdisjoint({"dadi", "hospital", "dialysis", "guzar", "shanti"})
    group.say("/stats cloud")
    assert "dadi" in drawn().counts


def test_cards_and_awards_have_plain_labels(world, group, drawn):
    group.say("chutiya https://example.com", ASHA)
    assert "Sabse tagda din: 2 Mar 2026," in group.say("/wrapped")
    facts = world.subprocesses.figures[0].facts
    assert {("1", "link"), ("1", "gaali"), ("c*****a", "pasandida gaali")} <= set(facts)
    assert {"1 link", "1 gaali"} <= {why for _, _, why in drawn().rows}
