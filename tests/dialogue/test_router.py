"""How the router acts on the model's guesses, and what a follow-up changes."""

import pytest

from gb.language.intents.model import Guess
from gb.understanding import heard
from tests.support.group import MEERA, RAVI, mentioned, text_of


@pytest.fixture
def guessing(monkeypatch):
    """Fixes the guesses, which any retraining would move."""

    def guess(**chances):
        guesses = [Guess(intent, probability) for intent, probability in chances.items()]
        monkeypatch.setattr(heard, "guess_intents", lambda *_: guesses)

    return guess


def test_torn_between_two_readings_gb_offers_both_to_the_asker(group, guessing):
    group.say("shit", RAVI)
    guessing(leaderboard=0.45, search=0.4)
    (reply,) = group.send("gb woh wala scene")
    assert [row[0].label for row in reply.buttons] == ["Gaali leaderboard", "Chat mein dhoondo", "Kuch nahi"]
    assert "tumhare liye nahi" in text_of(group.press("leaderboard", MEERA))
    assert mentioned(group.press("leaderboard")) == [RAVI.id]
    assert "purana" in text_of(group.press("leaderboard"))


def test_the_press_teaches_that_chat_alone_until_the_message_is_erased(group, other, guessing, monkeypatch):
    guessing(leaderboard=0.45, search=0.4)
    group.say("gb zorblat ka sikandar gaali")
    lesson = group.last
    group.press("leaderboard")
    monkeypatch.undo()
    assert "sanskari" in group.say("gb zorblat ka sikandar", RAVI)
    assert "sanskari" not in other.say("gb zorblat ka sikandar")
    group.say("/mita", to=lesson)
    assert "sanskari" not in group.say("gb zorblat ka sikandar", RAVI)


def test_a_guess_that_costs_something_waits_for_a_press(group, guessing):
    guessing(remind=0.5, talk=0.4)
    assert "Yeh karun?" in group.say("gb kal shaam 6 baje chai yaad dilana")
    assert "Koi reminder nahi" in group.say("/reminders")
    group.press("Reminder")
    assert "6:00 pm: chai" in group.say("/reminders")


def test_a_follow_up_changes_one_slot_of_the_request(world, group):
    group.say("goa chalte hain", RAVI)
    group.say("manali mehenga hai", MEERA)
    assert "chalte" in group.say("gb goa dhoond")
    assert "mehenga" in group.say("aur manali?", to=group.gb_last)
    assert "mehenga" in group.say("gb ek aur")
    assert "shuru se" in group.say("gb sabse zyada gaali kisne di")
    assert "(aaj)" in group.say("aur aaj?", to=group.gb_last)


def test_a_command_is_followed_up_too_but_never_one_that_changes_something(group):
    group.say("hi", RAVI)
    group.say("hi", MEERA)
    group.say("/g Ravi")
    assert mentioned(group.send("ek aur", to=group.gb_last)) == [RAVI.id]
    assert mentioned(group.send("aur Meera?", to=group.gb_last)) == [MEERA.id]
    group.say("/chup", RAVI)
    group.say("gb ek aur", RAVI)
    assert "/chup" in group.say("/g Ravi")
