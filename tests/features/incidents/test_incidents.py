from itertools import pairwise

from tests.support.group import MEERA, RAVI, mentioned


def story(group, command="/r"):
    return group.say(command).partition("\n")[2]


def test_an_empty_list_explains_how_to_add(group, other):
    other.say("/r add kuch hua tha")
    assert "/r add" in group.say("/random")


def test_none_repeats_until_all_are_told(world, group):
    stories = {f"kaand {n}" for n in range(4)}
    for text in stories:
        group.say(f"/r add {text}")
    told = [story(group) for _ in range(2)]
    world.restart()
    told += [story(group) for _ in range(18)]
    assert all(set(told[at : at + 4]) == stories for at in range(0, 20, 4))
    assert all(a != b for a, b in pairwise(told))


def test_a_name_picks_one_about_that_person(group):
    group.say("maine @ravi_k ka phone giraya", MEERA)
    group.say("/r add", to=group.last)
    group.say("hi", RAVI)
    group.say("/r add Ravi's chappal Goa mein reh gayi")
    group.say("/r add Ravindra late aaya")
    replies = group.send("/r meera")
    assert "Meera: “maine @ravi_k ka phone giraya”" in replies[0].text
    assert not mentioned(replies)
    assert not any("Ravindra" in story(group, "/r ravi") for _ in range(5))
    assert "record saaf" in group.say("/r Kabir")


def test_list_and_delete(group):
    for n in range(30):
        group.say(f"/r add kaand number {n}")
    assert "/r list 2" in group.say("/r list")
    assert "kaand number 25" in group.say("/r del 26")
    assert group.say("/r list 2").startswith("27. kaand number 26")
    assert "Kaun sa" in group.say("/r del 26")


def test_a_note_cannot_become_an_incident(group):
    group.say("/yk wifi hunter2")
    group.say("/r add", to=group.last)
    group.say("/yd wifi")
    group.say("/r add", to=group.gb_last)
    assert "hunter2" not in group.say("/r")
