import pytest

from gb.features.notes import saving as notes
from gb.features.notes import showing
from tests.support.group import RAVI, text_of


@pytest.mark.parametrize(
    ("save", "ask", "value"),
    [
        ("/yk wifi hunter2", "/yd WIFI", "hunter2"),
        ('/yaadkar "Ghar ka Pata" Gali 4', "/yaaddila ghar  ka pata", "Gali 4"),
        ("/yk “ghar ka pata” Gali 4", '/yd "ghar ka pata"', "Gali 4"),
        ("/yk list\n  1. chai\n\n  2.   <b>samosa</b>", "/yd list", "  1. chai\n\n  2.   <b>samosa</b>"),
        ("/YK@GB_bot पता 😂 गली 4", "/yd पता", "😂 गली 4"),
        ("/yk ravi's 5' 11\"", "/yd Ravi's", "5' 11\""),
    ],
)
def test_a_value_comes_back_as_typed(group, save, ask, value):
    group.say(save)
    assert group.say(ask, RAVI).endswith(f":\n{value}")


def test_a_reply_saves_the_quoted_text(group):
    group.say("platform 4 pe milna", RAVI)
    group.say("/yk plan", to=group.last)
    assert "platform 4 pe milna" in group.say("/yd plan")


def test_keys_are_listed_and_a_near_miss_is_suggested(group):
    group.say("/yk netflix secret1")
    group.say("/yk wifi secret2")
    assert group.say("/yd") == "Mujhe yaad hai: netflix, wifi"
    assert "Kahin netflix" in group.say("/yd netflx")
    assert "Kahin netflix" in group.say("/bj netflx")
    assert "Kahin" not in group.say("/yd biryani")


@pytest.mark.parametrize("text", ["/yk", "/yk wifi", '/yk "ghar ka pata', '/yk "" x', f"/yk {'k' * 65} v"])
def test_bad_input_saves_nothing(group, text):
    assert group.say(text)
    assert "Abhi kuch yaad nahi" in group.say("/yd")


def test_a_refused_value_is_not_kept(world, group):
    group.say('/yk "wifi pass zebra42')
    assert not world.on_disk("zebra42")


def test_each_undo_goes_one_step_further_back(world, group):
    for text in ("/yk a: 1", "/yk b 1", "/yk a 2", "/yk b 2", "/undo", "/undo"):
        group.say(text)
        world.now += 1
    assert (group.say("/yd a"), group.say("/yd b")) == ("a:\n1", "b:\n1")


def test_the_limit_still_allows_overwriting(group, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 1)
    group.say("/yk a 1")
    assert "full" in group.say("/yk b 2")
    assert "badal diya" in group.say("/yk a 3")


@pytest.mark.parametrize("change", ["/yk wifi newer", "/bj wifi"])
def test_undo_works_after_a_restart(world, group, change):
    group.say("/yk wifi hunter2")
    group.say(change)
    world.wait(minutes=4)
    world.restart()
    group.press("Undo", RAVI)
    world.wait(minutes=10)
    assert group.say("/yd wifi") == "wifi:\nhunter2"


@pytest.mark.parametrize("change", ["/yk wifi newer", "/bj wifi"])
def test_an_old_value_leaves_the_disk(world, group, change):
    group.say("pass is hunter2 at https://x.in/hunter2", RAVI)
    source = group.last
    group.say("/yk wifi", RAVI, to=source)
    group.say("/yd wifi")
    group.say(change, RAVI)
    assert world.on_disk("hunter2")
    world.wait(minutes=6)
    group.edit(source, "pass is hunter2!")
    assert not world.on_disk("hunter2")
    assert "kuch nahi" in text_of(group.press("Undo"))
    assert group.counts("messages")["Ravi Kumar"] == 3


def test_notes_stay_in_their_chat(group, other):
    group.say("/yk wifi hunter2")
    group.say("/bj wifi")
    assert "kuch nahi" in text_of(other.press_data("undo:1"))
    assert "wapas" in group.say("/undo")
    assert "wifi" not in other.say("/yd wifi").replace(showing.USAGE, "")
