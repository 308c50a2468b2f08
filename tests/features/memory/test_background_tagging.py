"""Messages are read for mood and names in the background, and the readings go with them."""

from gb.messages import Entity
from tests.support.group import RAVI


def names(world):
    return sorted(world.db.column("SELECT name FROM name_mentions"))


def read(world):
    return world.db.value("SELECT count(*) FROM readings")


def test_public_messages_are_read_by_the_clock_and_an_idle_tick_writes_nothing(world, group):
    group.say("We are going to Mumbai tomorrow")
    group.say("GB I live in London")
    assert not read(world)
    world.wait(1)
    assert (read(world), names(world)) == (1, ["Mumbai"])
    changes = world.db.value("SELECT total_changes()")
    world.wait(1)
    assert world.db.value("SELECT total_changes()") == changes and not world.bot.busy


def test_a_backlog_is_read_in_slices_across_a_restart(world, group):
    for number in range(100):
        group.say(f"chalo {number}")
    world.wait(1)
    assert 0 < read(world) < 100 and world.bot.busy
    world.restart()
    world.wait(1)
    while world.bot.busy:
        world.wait()
    assert read(world) == 100


def test_an_edit_is_read_again(world, group):
    group.say("We are going to Mumbai tomorrow")
    world.wait(1)
    group.edit(group.last, "We are going to London tomorrow")
    assert not names(world)
    world.wait(1)
    assert names(world) == ["London"]


def test_spoilers_secrets_and_forwards_give_no_names(world, group):
    group.say("We are going to Mumbai tomorrow", entities=(Entity(16, 22, "spoiler"),))
    group.say("We are going to London tomorrow", forwarded=True)
    group.say("wifi password is Chennai")
    world.wait(1)
    assert (read(world), names(world)) == (3, [])


def test_readings_go_with_their_text(world, group):
    group.say("We are going to Mumbai tomorrow", RAVI)
    first = group.last
    group.say("We are going to London tomorrow")
    world.wait(1)
    group.say("/mita", RAVI, to=first)
    assert (read(world), names(world)) == (1, ["London"])
    with world.db.transaction():
        group.chat.configure(keep_days=7)
    world.wait(days=8)
    assert (read(world), names(world)) == (0, [])
