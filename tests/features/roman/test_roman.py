from unittest.mock import patch

from gb.messages import Entity
from gb.store.database import MIGRATIONS
from gb.store.search import chat_terms


def test_text_and_replies_are_romanised_and_no_copy_is_logged(world, group):
    assert group.say("/roman क्या बात है, Ravi!") == "kya baat hai, Ravi!"
    group.say("घर चलो")
    assert group.say("/roman", to=group.last) == "ghar chalo"
    assert not world.on_disk("ghar chalo")
    assert "Devanagari toh do" in group.say("/roman hello")


def test_other_indian_scripts_are_romanised_found_and_counted(group):
    assert group.say("/roman ਕੀ ਹਾਲ ਹੈ, আমি ভালো, நன்றி!") == "ki haal hai, ami bhalo, nandri!"
    assert group.say("GB roman mein likh કેમ છો") == "kem chho"
    group.say("ਓਏ ਭੈਣਚੋਦ ਲੱਸੀ ਕਿੱਥੇ ਹੈ")
    group.say("কাল কলকাতা যাব")
    assert all("ਲੱਸੀ" in group.say(f"/dhoond {word}") for word in ("lassi", "लस्सी", "ਲੱਸੀ"))
    assert "কলকাতা" in group.say("/dhoond kolkata")
    assert group.counts("gaalis") == {"Asha": 1}


def test_an_upgrade_indexes_those_scripts_again(world, group):
    group.say("কাল কলকাতা যাব train se")
    group.say("ছবি রহস্য", entities=(Entity(4, 9, "spoiler"),))
    group.say("kal milte hain")
    indexed = world.db.execute("SELECT rowid, terms FROM search").fetchall()
    released_keys = chat_terms(group.chat.key, ["kl", "klkt", "yb", "train", "se"])
    world.db.execute("UPDATE search SET terms = ? WHERE rowid <= ?", (released_keys, indexed[1][0]))
    assert world.db.execute("SELECT rowid, terms FROM search").fetchall() != indexed
    world.db.execute("PRAGMA user_version = 1")
    upgrade = next(path for path in MIGRATIONS if "indian_scripts" in path.name)
    with patch("gb.store.database.MIGRATIONS", [MIGRATIONS[0], upgrade]):
        world.restart()
    assert world.db.execute("SELECT rowid, terms FROM search").fetchall() == indexed
    assert all("কলকাতা" in group.say(f"/dhoond {word}") for word in ("কলকাতা", "kolkata", "train"))


def test_a_bare_command_asks_for_the_text(group):
    assert "Kya likhun" in group.say("/roman")
    assert group.say("घर चलो") == "ghar chalo"
