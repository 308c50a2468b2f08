import pytest

from gb.store.export import rows
from tests.support.group import ASHA, KABIR, MEERA, RAVI, text_of


@pytest.mark.parametrize("removal", ["/bj wifi", "/yk wifi junk"])
@pytest.mark.parametrize("rescuer", [RAVI, ASHA])
def test_a_note_taken_from_its_author_comes_back_for_30_days(world, group, removal, rescuer):
    group.say("/yk wifi hunter2", RAVI)
    group.say(removal, MEERA)
    world.wait(days=29)
    assert "sirf admins" in group.say("/undo", KABIR)
    assert "wapas" in group.say("/undo", rescuer)
    assert "hunter2" in group.say("/yd wifi")


def test_overwriting_again_and_again_loses_nothing(group):
    group.say("/yk wifi hunter2", RAVI)
    for junk in ("a", "b", "c"):
        group.say(f"/yk wifi {junk}", MEERA)
    group.say("/undo wifi")
    assert "hunter2" in group.say("/yd wifi")


def test_after_30_days_it_is_erased(world, group):
    group.say("/yk wifi hunter2", RAVI)
    group.say("/r add zebra ne kaata", RAVI)
    group.say("/bj wifi", MEERA)
    group.say("/r del 1", MEERA)
    world.wait(days=30, seconds=1)
    assert "kuch nahi" in group.say("/undo", RAVI) and not world.on_disk("hunter2")
    assert not world.db.value("SELECT count(*) FROM incidents")


def test_its_author_can_let_it_go_sooner(world, group):
    group.say("/yk wifi hunter2", RAVI)
    group.say("/bj wifi", MEERA)
    group.say("/bj wifi", RAVI)
    world.wait(minutes=6)
    assert not world.on_disk("hunter2")


def test_an_incident_comes_back_under_its_number(world, group):
    group.say("/r add chappal kho di", RAVI)
    group.say("/r del 1", MEERA)
    group.say("/r add bus chhoot gayi", MEERA)
    world.wait(days=10)
    assert "chappal" not in group.say("/r list")
    assert "sirf admins" in text_of(group.press("Undo", MEERA))
    group.press("Undo", RAVI)
    assert "1. chappal kho di\n2. bus chhoot gayi" in group.say("/r list")


def test_forgetting_a_note_leaves_the_message_that_someone_else_wrote(world, group):
    group.say("zebra crossing pe milte hain", RAVI)
    group.say("/yk t", MEERA, to=group.last)
    group.say("/bj t", MEERA)
    world.wait(minutes=6)
    assert "zebra crossing" in group.say("/dhoond milte")
    assert any(row.get("text") == "zebra crossing pe milte hain" for row in rows(group.chat))
