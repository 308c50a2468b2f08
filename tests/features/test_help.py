import re

from gb.features.registry import AREAS, REGISTRY
from tests.support.group import RAVI, text_of


def test_help_is_one_screen_however_it_is_asked_for(group):
    (front,), (spoken,) = group.send("/help"), group.send("GB tu kya kar sakta hai?")
    assert (front.text, front.buttons) == (spoken.text, spoken.buttons)
    assert front.text.count("• GB") == 6 and len(front.text) < 350 and len(front.buttons) <= 5
    assert "/r del 3" in group.say("/help r") == group.say("/help /random")


def test_the_areas_name_every_command_and_lead_back(group):
    front, message, named = group.say("/help"), group.gb_last, set()
    for area in AREAS:
        _, page = group.press(area.title, RAVI)
        assert page.edits == message.id and len(page.text) < 800
        named |= set(re.findall(r"/(\w+)", page.text))
        assert text_of(group.press("Wapas")) == front
    assert REGISTRY.by_name.keys() <= named
    assert "purana" in text_of(group.press_data("help:gone"))
