import json

import pytest

from gb.messages import Person
from gb.store import export
from gb.store.members import Members
from tests.support.cli import Shell
from tests.support.group import ASHA, KABIR, MEERA, RAVI, mentioned


@pytest.fixture(autouse=True)
def everyone(group):
    for person in (ASHA, RAVI, MEERA, KABIR):
        group.say("hi", person)


def test_a_nickname_is_taught_used_listed_and_removed(group):
    assert "Chintu matlab Ravi" in group.say("/naam Ravi = Chintu", MEERA)
    assert mentioned(group.send("/g chintu")) == [RAVI.id]
    assert group.say("/naam") == "Ravi Kumar: Chintu"
    assert "admins" in group.say("/naam del chintu", KABIR)
    assert "bhool gaya" in group.say("/naam del chintu", RAVI)
    assert not mentioned(group.send("/g chintu"))


@pytest.mark.parametrize("name", ["Meera", "@asha", "GB", "madarchod", "hai", "me", "x" * 30, "a.com/x", ""])
def test_some_nicknames_are_refused(group, name):
    assert group.say(f"/naam Ravi = {name}")
    assert not Members(group.chat).nicknames()


def test_a_nickname_belongs_to_one_member_of_one_chat(world, group):
    group.say("/naam Ravi = Chintu")
    assert "koi aur" in group.say("/naam Kabir = chintu")
    assert "Chintu" not in world.group(-200).say("/naam").partition("Aise")[0]


def test_nicknames_and_clippings_are_not_corrected(group):
    group.say("hi", Person(9, "Meenakshi"))
    group.say("/naam Ravi = Definately")
    assert not group.say("I will definately tell meenu about it", KABIR)


@pytest.mark.parametrize("who", [RAVI, MEERA])
def test_it_goes_with_its_owner_or_its_teacher(world, group, who):
    group.say("/naam Ravi = Chintu", MEERA)
    group.say("/forgetme", who)
    button = world.sent[-1][1].buttons[0][0]
    group.press_data(button.data, who, group.gb_last.id)
    world.wait(1)
    assert not Members(group.chat).named("chintu")


def test_it_follows_a_merge(world, group):
    with world.db.transaction():
        Members(group.chat).meet_in_file("Bunty", None, saved=False)
    group.say("/naam Bunty = Chintu")
    group.say("/merge Kabir = Bunty")
    assert group.say("/naam") == "Kabir: Chintu"


def test_it_is_exported_and_loaded(group, tmp_path):
    group.say("/naam Ravi = Chintu")
    [row] = [row for row in export.rows(group.chat) if row["type"] == "nickname"]
    file, gb = tmp_path / "rows.jsonl", Shell(tmp_path / "other")
    file.write_text("\n".join(map(json.dumps, [row, row, row | {"about": "Kabir", "about_user_id": 4}])))
    said = gb("load", file, "--chat=-5")
    assert "Nicknames added: 1." in said and "Line 3 was left out" in said
    assert gb.rows("export", "--chat=-5", "-o", "-") == [row]


def test_two_nicknames_are_taught_at_once_and_explained(group):
    assert "Naam no. 3: Is naam se" in group.say("/naam Ravi = Chintu, Golu aur Meera")
    assert "urf Chintu urf Golu" in group.say("gb ye golu kaun hai")


def test_a_pet_form_may_end_in_i(group):
    group.say("hi", Person(77, "Gurpreet"))
    assert mentioned(group.send("/g guri")) == [77]
