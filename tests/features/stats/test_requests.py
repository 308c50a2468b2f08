from typing import get_args

from gb.features.stats.requests import Statistic
from gb.messages import Person
from gb.statistics.views import VIEWS
from tests.support.group import RAVI, text_of


def test_every_view_can_be_requested():
    assert set(get_args(Statistic)) == {*VIEWS, "favourite"}


def test_the_speaker_can_be_only_the_audience(group):
    group.say("chalo", RAVI)
    assert group.say("gb mujhe stats dikha").startswith("Messages, pichhle 7 din")
    assert group.say("gb mujhe Ravi ke stats dikha").startswith("Ravi Kumar")


def test_an_old_button_with_empty_fields_still_works(group):
    group.say("chalo", RAVI)
    assert text_of(group.press_data("stats:messages::")).startswith("Messages, pichhle 7 din")


def test_namesakes_are_asked_about(group):
    group.say("chalo", Person(8, "Amit Shah"))
    group.say("haan", Person(9, "Amit Rao"))
    assert "Amit Shah, Amit Rao" in group.say("/topics amit")
    assert "Kaun sa" in group.say("/me amit")
    assert "Amit Rao" in text_of(group.press("Rao"))
