import pytest

from gb.features.gaalis import counting_rules
from gb.messages import Entity
from gb.store.gaalis import Gaalis
from gb.store.log import Log
from tests.support.group import RAVI


def test_a_reply_shows_what_was_counted_and_why(group):
    group.say("shiiiit, yeh toh chutiya hai", RAVI)
    answer = group.say("/a", to=group.last)
    assert "Gini: 2\n• shiiiit → shit (stretched)\n• chutiya → chutiya (seedhi gaali)" in answer
    group.say("a Philip K. Dick novel")
    assert "ek bhi gaali nahi" in group.say("/a", to=group.last)


def test_past_and_future_counts_follow_an_admins_rule(group, other):
    for chat in (group, other):
        chat.say("shit, shiiit, what a bastard, tu bhindi hai", RAVI)
    group.say("bhindi", entities=(Entity(0, 6, "code"),))
    assert "sirf admins" in group.say("/a innocent shit", RAVI)
    assert "“shit” ab gaali nahi hai. Purana hisaab: -2" in group.say("/a innocent Shit")
    assert "+1" in group.say("/a add bhindi")
    group.say("shit bhindiiii", RAVI)
    assert "group ka niyam" in group.say("/a", to=group.last)
    assert group.counts("gaalis") == other.counts("gaalis") == {"Ravi Kumar": 3}
    assert group.say("/a rules") == "Is group mein gaali: bhindi\nMaaf: shit"
    assert "+3" in group.say("/a reset shit")


def test_an_innocent_phrase_spares_only_itself(group):
    group.say("holy shit yaar, shit", RAVI)
    group.say('/a innocent "holy shit"')
    assert group.counts("gaalis") == {"Ravi Kumar": 1}


def test_a_spoiler_or_a_quiet_member_is_not_quoted(group):
    group.say("shiiiit yaar", entities=(Entity(0, 7, "spoiler"),))
    assert "Gini: 1\n• shit (stretched)" in group.say("/a", to=group.last)
    group.say("/chup", RAVI)
    group.say("shiiiit yaar", RAVI)
    assert "Gini: 1\n• shit (stretched)" in group.say("/a", to=group.last)


def test_a_recount_killed_midway_announces_the_whole_change(world, group, monkeypatch):
    for _ in range(5):
        group.say("tu bhindi hai", RAVI)
    countable = Gaalis.countable

    def dies_after_one_chunk(self, after, limit):
        if after:
            raise KeyboardInterrupt
        return countable(self, after, limit)

    monkeypatch.setattr(counting_rules, "_CHUNK", 2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Gaalis, "countable", dies_after_one_chunk)
        group.say("/a add bhindi")
    world.restart()
    assert group.counts("gaalis") == {"Ravi Kumar": 2}
    assert "+5 gaaliyan" in world.wait()[0].text


def test_a_rule_needs_a_word(group):
    assert "Kaun sa shabd" in group.say("/a add ...")
    assert "niyam hai hi nahi" in group.say("/a reset bhindi")


def test_an_upgrade_recounts_in_silence_and_outlasts_a_kill(world, group):
    for _ in range(2):
        group.say("tu chutiya hai", RAVI)
    with world.db.transaction():
        first, second = world.db.column("SELECT message FROM gaalis")
        Log(group.chat).blank([first])
        world.db.execute("DELETE FROM gaalis WHERE message = ?", (second,))
    world.wait(1)
    assert group.counts("gaalis") == {"Ravi Kumar": 1}
    with world.db.transaction():
        group.chat.update(gaali_digest="older")
        world.bot.tick()
    world.restart()
    assert not world.wait(1)
    assert group.counts("gaalis") == {"Ravi Kumar": 2}


def test_a_bare_rule_asks_and_undo_brings_back_the_earlier_one(group):
    group.say("/a innocent dhakkan")
    group.say("/a add")
    assert "“dhakkan” ab gaali hai" in group.say("dhakkan")
    assert "sirf admins" in group.say("GB undo", RAVI, to=group.gb_last)
    group.say("GB undo")
    assert group.say("/a rules") == "Is group mein gaali: kuch nahi\nMaaf: dhakkan"
