import re
from pathlib import Path

import pytest

from gb.core.import_hint import HOW_TO_IMPORT
from gb.features.help.feature import EXAMPLES, MENDINGS
from gb.messages import Membership
from gb.registry import AREAS, REGISTRY
from tests.support.group import ASHA, RAVI, text_of


def test_help_is_one_screen_however_it_is_asked_for(group):
    (front,), (spoken,) = group.send("/help"), group.send("GB tu kya kar sakta hai?")
    assert (front.text, front.buttons) == (spoken.text, spoken.buttons)
    assert front.text.count("• GB") == 8 and len(front.text) < 600 and len(front.buttons) <= 5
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


def test_the_examples_work_in_turn(world, group):
    group.say("chutiya hai kya", RAVI)
    note, reminder, bill, poll, items, missed, gaalis, roast = (
        group.send(f"GB {example}") for example in EXAMPLES
    )
    assert "wifi password" in text_of(note) and "hunter2" in group.say("/yd wifi password")
    assert "3 Mar" in text_of(reminder) and "chai" in group.say("/reminders")
    assert list(poll[0].poll.options) == ["Goa", "Manali"]
    assert "₹2,400" in text_of(bill) and "charger" in text_of(items)
    assert "se ab tak" in text_of(missed)
    assert "🥇 Ravi" in text_of(gaalis)
    assert "Asha" in text_of(roast)


def test_the_mendings_work_on_the_bill(group):
    group.say("hello", RAVI)
    group.say(f"GB {EXAMPLES[2]}")
    amend, undo = MENDINGS
    assert "₹2,700" in group.say(amend, to=group.gb_last) and "₹1,350" in group.say("/hisaab")
    group.say(undo, to=group.gb_last)
    assert "₹1,350" not in group.say("/hisaab")


def test_the_screen_to_pin_is_the_front_page(group):
    page = (Path(__file__).parents[3] / "docs/using/start.md").read_text(encoding="utf-8")
    assert group.say("/help").rpartition("\n")[0] in page


@pytest.mark.parametrize("example", [example for area in AREAS for example in area.examples])
def test_an_areas_example_is_understood_at_once(group, example):
    group.say("goa trip pakka hai", RAVI)
    replies = group.send(f"GB {example}")
    assert replies and all(reply.source != "puzzled" for reply in replies)


@pytest.mark.parametrize(
    "asked",
    [
        *["/start", "/kisne", "/r", "/mimic", "/asli", "/stats", "/wrapped", "/topics", "/summary"],
        "/dhoond goa",
        "GB goa trip kab thi?",
    ],
)
def test_a_new_group_is_told_how_to_bring_history(group, asked):
    assert group.say(asked).count(HOW_TO_IMPORT) == 1


def test_a_group_with_history_is_not_told(group):
    for n in range(500):
        group.say(str(n), RAVI)
    assert "/import" not in group.say("/dhoond goa") + group.say("/start")


def test_a_group_that_was_never_greeted_hears_who_gb_is_before_a_correction(group):
    first, second = group.say("I will definately come"), group.say("did you recieve it", RAVI)
    assert first.startswith("Namaste") and first.endswith("definitely") and second.startswith("✏️")


def test_no_correction_overtakes_a_greeting_that_waits(world, group):
    world.group(ASHA.id).say(f"/start {world.bot.access.code}")
    new = world.group(-(10**12) - 5)
    assert not world.handle(Membership(new.id, ASHA, 1, True)) + new.send("I will definately come")
    assert "Namaste" in text_of(world.wait(10))
    assert new.say("did you recieve it").startswith("✏️")
