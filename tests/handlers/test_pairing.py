from gb.messages import Membership, Migration, Person
from tests.support.group import ASHA, RAVI, text_of


def own(world):
    assert "Namaste" in world.group(ASHA.id).say(f"/start {world.bot.access.code}")


def test_of_other_chats_nothing_is_stored(world):
    stranger = world.group(-9)
    assert not stranger.say("zebra shit") and not stranger.say("/start WRONG") and not stranger.say("/help")
    assert not stranger.press_data("vote:1:word")
    assert not world.handle(Membership(-9, RAVI, 1, True, "zebra"))
    assert not world.handle(Migration(-9, -1009))
    for table in ("chats", "members", "messages", "seen"):
        assert world.db.value(f"SELECT count(*) FROM {table}") == 0


def test_the_code_works_once_and_is_new_at_each_start(world):
    code = world.bot.access.code
    world.restart()
    assert not world.group(-9).say(f"/start {code}")
    own(world)
    assert not world.group(-9).say(f"/start {world.bot.access.code}", RAVI)


def test_an_anonymous_admin_cannot_become_the_owner(world):
    answer = world.group(-9).say(f"/start {world.bot.access.code}", Person(-9, "Dost", anonymous=True))
    assert "apne naam se" in answer
    assert world.bot.access.wants_owner()


def test_the_owner_pairs_groups_and_removal_unpairs(world):
    own(world)
    assert not world.group(-8).say("/start", RAVI)
    assert "Namaste" in world.group(-8).say("/start")
    group, added = world.group(-9), Membership(-9, ASHA, 1, True)
    assert "Namaste" in text_of(world.handle(added))
    assert not world.handle(added)
    group.say("/yk wifi hunter2", RAVI)
    world.handle(Membership(-9, RAVI, 2, False))
    assert not world.handle(Membership(-9, RAVI, 3, True))
    assert not group.say("/yd wifi")
    assert not [reply for reply in world.wait(days=1) if reply.chat_id == -9]
    world.handle(Membership(-9, ASHA, 4, True))
    assert "hunter2" in group.say("/yd wifi")


def test_privacy_mode_is_explained(world, group):
    world.services.privacy_mode = True
    assert "/setprivacy" in group.say("/start")


def test_a_supergroup_keeps_its_groups_data(world, group):
    own(world)
    group.say("/yk wifi hunter2")
    group.say("shit", RAVI)
    upgraded = world.group(-1000)
    world.handle(Membership(-1000, ASHA, 1, True))
    upgraded.say("shit", RAVI)
    for _ in range(2):
        world.handle(Migration(-100, -1000))
    world.handle(Membership(-100, ASHA, 2, False))
    world.restart()
    assert "hunter2" in upgraded.say("/yd wifi")
    assert upgraded.counts("gaalis") == {"Ravi Kumar": 2}


def test_a_listed_group_stays_listed_under_its_new_id(world, group):
    world.handle(Migration(-100, -1000))
    assert "/yk" in world.group(-1000).say("/help")
