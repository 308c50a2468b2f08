import pytest

from gb.core.encyclopedia import Article, Unreachable
from gb.store.words import Words


class Shelf:
    def article(self, term, whole=False):
        assert whole
        if term == "zorbadown":
            raise Unreachable
        return Article("Zorblax", "The zorblax is the quindle. Zorblax!") if term == "zorblax" else None


@pytest.fixture(autouse=True)
def shelf(world):
    world.services.encyclopedia = Shelf()


def test_an_article_is_learned_by_this_chat(world, group, other):
    assert group.say("/new zorblax").endswith("Total shabd: 6\nNaye: 2\nAlag-alag: 4")
    assert "Naye: 0" in group.say("/new zorblax")
    assert world.db.execute("SELECT total, new, distinct_words FROM lessons").fetchall() == [
        (6, 2, 4),
        (6, 0, 4),
    ]
    other.say("hi")
    assert Words(group.chat).knows("quindle") and not Words(other.chat).knows("quindle")


def test_without_an_article_the_term_is_learned(group):
    assert "article nahi" in group.say("/new zorbanone")
    assert Words(group.chat).knows("zorbanone")


def test_nothing_is_learned_while_wikipedia_is_down(group):
    assert "jawab nahi" in group.say("/new zorbadown")
    assert not Words(group.chat).knows("zorbadown")


def test_a_learned_word_that_is_a_secret_is_not_listed(group):
    group.say("/shabd add zorbalily jugaadu")
    group.say("wifi password zorbalily hai")
    listing = group.say("/shabd")
    assert "jugaadu" in listing and "zorbalily" not in listing


def test_a_bare_new_takes_the_whole_answer(group):
    assert "Kya seekhun" in group.say("/new")
    assert "sirf history of the roman empire seekh" in group.say("history of the roman empire")


def test_undo_unlearns_only_the_words_that_were_new(group):
    group.say("/shabd add jugaadu")
    group.say("/shabd add")
    assert group.say("jugaadu chomu") == "Seekh liya: jugaadu, chomu"
    assert group.say("GB undo") == "Bhool gaya: chomu"
