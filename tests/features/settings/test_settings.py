import pytest

from gb.messages import Person
from gb.store.members import Members
from tests.support.group import RAVI, text_of


def test_only_admins_change_settings(group):
    assert "sirf admins" in group.say("/settings", RAVI)
    group.say("/settings")
    [notice] = group.press("Corrections", RAVI)
    assert notice.press and "sirf admins" in notice.text
    assert group.chat.settings.corrections


def test_an_anonymous_admin_is_an_admin_and_a_channel_is_not(group):
    assert "Settings" in group.say("/settings", Person(group.id, "Dost", anonymous=True))
    assert "sirf admins" in group.say("/settings", Person(-5, "News", anonymous=True))


def test_buttons_set_each_setting_for_good(world, group, other):
    group.say("/settings")
    for label in ("Corrections", "Tue", "Post time", "21:00", "Zone", "London"):
        notice, menu = group.press(label)
        assert notice.press and menu.edits
    world.restart()
    settings = group.chat.settings
    assert (settings.corrections, settings.post_hour, settings.zone) == (False, 21, "Europe/London")
    assert settings.posts == (True, False, True, True, True, True, True)
    other.say("hi")
    assert other.chat.settings.corrections


def test_any_zone_can_be_typed(group):
    assert "Africa/Nairobi" in group.say("/settings zone nairobi")
    assert "nahi mila" in group.say("/settings zone ../../etc/passwd")
    assert group.chat.settings.zone == "Africa/Nairobi"


@pytest.mark.parametrize("data", ["set:post_hour:24", "set:posts:7:1", "set:zone:-1", "set:key:1", "set"])
def test_forged_data_changes_nothing(group, data):
    group.say("hi")
    before = group.chat.settings
    assert "purana" in text_of(group.press_data(data))
    assert group.chat.settings == before


def test_a_zone_is_asked_for_and_undone(group):
    assert "Kaun sa time zone" in group.say("/settings zone")
    assert "America/New_York" in group.say("new york")
    group.say("GB undo")
    assert group.chat.settings.zone == "Asia/Kolkata"


def ravi(group):
    return Members(group.chat).by_user_id(RAVI.id)


def test_gender_is_asked_for_and_undone(group):
    group.say("/gender", RAVI)
    group.press("ladka", RAVI)
    group.say("GB ladka nahi, main ladki hu", RAVI)
    assert ravi(group).gender == "f"
    group.say("GB undo", RAVI)
    assert ravi(group).gender == "m"


def test_only_its_owner_undoes_a_chup(group):
    group.say("/chup spelling", RAVI)
    group.say("/chup", RAVI)
    assert "sirf apne liye" in group.say("GB undo", to=group.gb_last)
    assert ravi(group).quiet
    group.say("GB undo", RAVI)
    assert ravi(group).uncorrected and not ravi(group).quiet


def test_the_buttons_of_earlier_releases_work(group):
    for data in ("set:posts:1:0", "set:corrections:1", "set:post_hour:21", "set:zone", "set:menu"):
        assert "purana" not in text_of(group.press_data(data))
    settings = group.chat.settings
    assert (settings.posts[1], settings.corrections, settings.post_hour) == (False, False, 21)
