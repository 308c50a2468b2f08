import pytest

from gb.messages import Migration
from tests.support.group import MEERA, RAVI, mentioned


@pytest.mark.parametrize("query", ["nhi", "NAHI", "नहीं", "nahiii"])
def test_every_spelling_finds_the_others(group, query):
    for text in ("aaj nahi aaunga", "मैं नहीं आऊँगा", "kal nhi", "naya phone"):
        group.say(text, RAVI)
    answer = group.say(f"/dhoond {query}")
    assert answer.count("Ravi Kumar, 2 Mar 2026") == 3 and "naya" not in answer


def test_all_words_must_match_and_nobody_is_notified(group):
    group.say("goa trip @ravi_k ke saath, room 100", MEERA)
    group.say("goa mehenga hai, room 10", RAVI)
    replies = group.send('/dhoond "trip* GOA')
    assert "@ravi_k" in replies[0].text and "mehenga" not in replies[0].text and not mentioned(replies)
    assert "trip" not in group.say("/dhoond room 10")
    assert "Kuch nahi" in group.say("/dhoond goa OR NOT")


def test_a_long_message_shows_the_part_that_matched(group):
    group.say("bla bla " * 100 + "samosa party " + "bla " * 100)
    assert "samosa party" in group.say("/dhoond samosa")


def test_secrets_other_chats_and_old_versions_are_not_found(group, other):
    other.say("zebra")
    group.say("/yk wifi zebra")
    group.say("/yd wifi")
    group.say("zebra hi hai", to=group.gb_last)
    group.say("GB zebra")
    group.say("pin zebra hai")
    group.say("/yk pin", to=group.last)
    group.say("zebra crossing")
    group.edit(group.last, "pelican crossing")
    assert "Kuch nahi" in group.say("/dhoond zebra")
    assert "pelican" in group.say("/dhoond crossing")


def test_history_is_still_found_after_two_chats_become_one(world, group, other):
    group.say("samosa one")
    other.say("samosa two")
    world.handle(Migration(group.id, other.id))
    assert other.say("/dhoond samosa").count("samosa") == 2


def test_a_name_or_a_period_filters_and_is_still_a_word(world, group):
    group.say("samosa purana", RAVI)
    world.wait(days=40)
    group.say("samosa naya", RAVI)
    group.say("samosa mera", MEERA)
    group.say("Ravi samosa la", MEERA)
    by_ravi = group.say("/dhoond samosa Ravi")
    assert "purana" in by_ravi and "samosa la" in by_ravi and "samosa mera" not in by_ravi
    assert "purana" not in (lately := group.say("/dhoond samosa Ravi 30d")) and "naya" in lately


def test_pages_and_synonyms(group):
    for number in range(10):
        group.say(f"rent {number}000 hai", RAVI)
    assert "rent 1000" not in group.say("/dhoond kiraya")
    (page,) = [reply for reply in group.press("Aur dikhao", MEERA) if not reply.press]
    assert "rent 1000" in page.text and "9000" not in page.text
    assert not any("Aur" in button.label for row in page.buttons for button in row)


def test_a_bare_command_asks_for_the_words(group):
    group.say("goa trip pakka", RAVI)
    group.say("goa mehenga hai", MEERA)
    assert group.say("/dhoond") == "Kya dhoondun?"
    found = group.say("goa trip", to=group.gb_last)
    assert "pakka" in found and "mehenga" not in found
